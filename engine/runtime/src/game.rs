//! One running game: its start, its reload and its problems.

use std::cell::RefMut;
use std::hash::{Hash, Hasher};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tilewright_content::{Choices, Code, Content, Diagnostic, Value};
use tilewright_save::{SaveError, WorldFile, WorldInfo};
use tilewright_script::{Globals, Guest, LuaCode, Scripts, Stage};
use tilewright_ui::Menus;
use tilewright_world::{Header, Services, World, WorldError};

use crate::options;
use crate::saving::{self, Saving};

/// How to start a game.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// The file to create or continue. With none, nothing is kept.
    pub world: Option<PathBuf>,
    /// Of a new world.
    pub name: String,
    /// Of a new world.
    pub seed: u64,
    /// Options to set. A world that exists keeps those that shaped its terrain, and those that are not given.
    pub choices: Choices,
    /// For a replay: what the game had at this point that its file does not keep.
    pub carried: tilewright_script::Carried,
    /// Whether each problem is written to stderr when it first happens.
    pub echo: bool,
    /// Raised from outside, as by Ctrl-C, to cut short a long `test.step`.
    pub stop: Arc<AtomicBool>,
}

/// Why a game could not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Packs(Vec<Diagnostic>),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    World(#[from] WorldError),
    #[error("{0}")]
    Options(String),
    #[error("{} is a world of the game `{saved}`, not of `{given}`", .path.display())]
    OtherGame { path: PathBuf, saved: String, given: String },
}

pub struct Game {
    pub(crate) content: Arc<Content>,
    pub(crate) code: LuaCode,
    pub(crate) scripts: Scripts,
    pub(crate) file: WorldFile,
    pub(crate) saving: Saving,
    pub(crate) start: Start,
    /// Made for the first line.
    pub(crate) console: Option<Guest>,
    /// Every problem since the start, across reloads, but for those that a test has taken.
    pub(crate) failures: Vec<Diagnostic>,
}

impl Game {
    pub fn start(content: &Arc<Content>, code: &LuaCode, mut start: Start) -> Result<Game, StartError> {
        let kept = start.world.as_ref().and_then(|path| WorldInfo::read(path).ok()).unwrap_or_default().choices;
        start.choices = options::settle(content, kept, &start.choices).map_err(StartError::Options)?;
        let content = &options::apply(content, &start.choices).map_err(StartError::Packs)?;
        let scripts = code.load(content).map_err(StartError::Packs)?;
        let mut file = saving::open_file(content, &start)?;
        file.set_choices(start.choices.clone());
        let mut stage = open_stage(content, code, &mut file)?;
        scripts.restore(&start.carried, &mut stage);
        scripts.attach(stage);
        let (content, code) = (content.clone(), code.clone());
        let mut game = Game {
            content,
            code,
            scripts,
            file,
            saving: Saving::default(),
            start,
            console: None,
            failures: Vec::new(),
        };
        game.collect_problems();
        Ok(game)
    }

    /// Swaps to other content between ticks, whole or not at all.
    pub fn reload(&mut self, content: &Arc<Content>) -> Result<(), Vec<Diagnostic>> {
        let content = &options::apply(content, &self.start.choices)?;
        let scripts = self.code.load(content)?;
        self.save_before(content);
        self.scripts.capture();
        let swapped = self.stage().world.set_content(content.clone());
        swapped.map_err(|error| vec![Diagnostic::error(Code::OverLimit, error.to_string())])?;
        self.collect_problems();
        let mut stage = self.scripts.detach();
        stage.menus.set_content(content.clone());
        self.content = content.clone();
        self.hand_over(scripts, stage);
        Ok(())
    }

    /// Saves, and goes on from what was saved, as a player who quits and comes back with the same keys held.
    pub fn save_and_load(&mut self) -> Result<(), StartError> {
        self.save_and_load_into(|old, mut loaded| {
            (loaded.input, loaded.next_input) = (old.input, old.next_input);
            loaded
        })
    }

    /// `merge` makes the stage to go on with from the old one and the one that was loaded.
    pub(crate) fn save_and_load_into(&mut self, merge: fn(Stage, Stage) -> Stage) -> Result<(), StartError> {
        let scripts = self.code.load(&self.content).map_err(StartError::Packs)?;
        self.save()?;
        let loaded = open_stage(&self.content, &self.code, &mut self.file)?;
        self.hand_over(scripts, merge(self.scripts.detach(), loaded));
        Ok(())
    }

    fn hand_over(&mut self, scripts: Scripts, stage: Stage) {
        self.console.iter().for_each(|console| console.join(&scripts));
        scripts.attach(stage);
        self.scripts = scripts;
        self.collect_problems();
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The running code: its problems, profile and printed lines, and the state of behaviours.
    pub fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    /// The world, menus and scene. Let go of it before calling anything else here.
    pub fn stage(&self) -> RefMut<'_, Stage> {
        self.scripts.stage()
    }

    /// Emits an event between ticks, and gives it as its handlers left it.
    pub fn emit(&mut self, name: &str, event: Value) -> Value {
        let event = self.scripts.emit(name, event);
        self.collect_problems();
        event
    }

    /// Generates afresh the chunks that nothing has changed, and says how many there were.
    pub fn regenerate_untouched(&mut self) -> Result<usize, WorldError> {
        self.scripts.begin_tick();
        self.scripts.change(|stage| stage.world.regenerate_untouched())
    }

    /// A hash of all the state.
    pub fn hash(&mut self) -> Result<u64, WorldError> {
        self.scripts.capture();
        let mut stage = self.stage();
        let mut hasher = xxhash_rust::xxh3::Xxh3::with_seed(stage.world.hash()?);
        stage.globals.hash(&mut hasher);
        Ok(hasher.finish())
    }

    /// Every problem since the start, across reloads.
    pub fn failures(&mut self) -> &[Diagnostic] {
        self.collect_problems();
        &self.failures
    }

    pub fn is_stopped(&self) -> bool {
        self.start.stop.load(Ordering::Relaxed)
    }

    pub(crate) fn collect_problems(&mut self) {
        self.collect_save_notices();
        let oversized = self.stage().menus.take_problems();
        oversized.into_iter().for_each(|problem| self.scripts.report(problem));
        for problem in self.scripts.take_new_problems() {
            if self.start.echo {
                _ = writeln!(std::io::stderr(), "{problem}");
            }
            self.failures.push(problem);
        }
    }
}

fn open_stage(content: &Arc<Content>, code: &LuaCode, file: &mut WorldFile) -> Result<Stage, StartError> {
    let new = (Header { seed: file.info().seed, ..Header::default() }, Globals::new());
    let (header, globals) = file.load()?.map_or(new, |saved| (saved.header, saved.globals));
    let threaded = std::thread::available_parallelism().is_ok_and(|count| count.get() > 1);
    let generator = code.counting(code.generator());
    let services = Services { generator, store: Box::new(file.store()), threaded };
    Ok(Stage::new(World::open(content.clone(), header, services)?, Menus::new(content.clone()), globals))
}
