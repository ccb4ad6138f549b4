//! Everything in a window but the window: the shell, the world that is being played, and the player's own files.
//!
//! The shell is a pack, run as a game of its own. It makes requests through its `shell` table, and is told what came
//! of them by events. No other pack is loaded with it, so none can make those requests.

mod bindings;
mod catalog;
mod clock;
mod controls;
mod input;
mod links;
mod overlays;
mod playing;
mod requests;
mod session;
mod settings;
mod shell;
mod worlds;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::json;
use tilewright_content::{Choices, Content, Library};
use tilewright_render::{Frame, Renderer};
use tilewright_ui::Menus;
pub use tilewright_ui::{Input, Viewport};

pub use self::settings::{Display, Presenting};
use self::{catalog::Catalog, controls::Controls, input::Routing, session::Session, settings::Settings, shell::Shell};
use crate::recording::Report;
use crate::{Game, Home, LivePacks, Mixer, SaveError, SoundOutput, StartError};
pub use tilewright_content::defs::Key;

/// What the command asks for.
pub struct Launch {
    pub home: Home,
    /// The id of the shell, and a library that holds only bundled packs, so that no other can take its place.
    pub shell: (String, Library),
    /// Every pack that can be played.
    pub library: Library,
    /// The game and mods that the command named. Without any, the player chooses.
    pub packs: Option<LivePacks>,
    pub seed: Option<u64>,
    /// The options that the command set.
    pub choices: Choices,
    pub opening: Opening,
    /// Raised from outside, as by Ctrl-C, to save and quit.
    pub stop: Arc<AtomicBool>,
}

/// What the window shows first.
pub enum Opening {
    Title,
    /// A world file, to be created or continued.
    World(PathBuf),
    Replay(Rc<Report>),
}

/// A piece of long work. A frame that names it is shown before it is done.
struct Task {
    /// The shell's translation that names it.
    key: &'static str,
    share: f64,
    announced: bool,
    work: Box<dyn FnOnce(&mut App)>,
}

pub struct App {
    home: Home,
    shell: Shell,
    settings: Settings,
    catalog: Catalog,
    worlds: worlds::Listing,
    controls: Controls,
    /// The packs that were last loaded, which are those of the session if there is one.
    packs: Option<LivePacks>,
    /// The game's own title menu, while it is shown. None of the game's code runs behind it.
    title: Option<Menus>,
    /// The last sound content, from which that title comes.
    titled: Option<Arc<Content>>,
    session: Option<Session>,
    routing: Routing,
    tasks: VecDeque<Task>,
    renderer: Renderer,
    mixer: Mixer,
    sound: Option<SoundOutput>,
    viewport: Viewport,
    stop: Arc<AtomicBool>,
    paused: bool,
    hidden: bool,
    /// Whether something other than the shell's menus has changed since the last frame.
    dirty: bool,
    /// Whether the settings differ from their file.
    unsaved_settings: bool,
    /// Whether to quit once the world has been left.
    quitting: bool,
    quit: bool,
}

impl App {
    pub fn new(launch: Launch) -> Result<App, Box<dyn std::error::Error>> {
        let (settings, settings_problem) = Settings::load(&launch.home.settings());
        let given = launch.packs.as_ref().map(|packs| packs.loader.given()).unwrap_or_default();
        let (mixer, sound) = Mixer::new();
        let threads = std::thread::available_parallelism().map_or(1, |count| count.get().min(4));
        let mut app = App {
            shell: Shell::start(&launch.shell.0, launch.shell.1)?,
            catalog: Catalog::new(launch.library, &launch.home, &launch.shell.0),
            home: launch.home,
            settings,
            worlds: worlds::Listing::default(),
            controls: Controls::default(),
            packs: launch.packs,
            title: None,
            titled: None,
            session: None,
            routing: Routing::default(),
            tasks: VecDeque::new(),
            renderer: Renderer::new(threads),
            mixer,
            sound: Some(sound),
            viewport: Viewport::default(),
            stop: launch.stop,
            paused: false,
            hidden: false,
            dirty: true,
            unsaved_settings: false,
            quitting: false,
            quit: false,
        };
        app.tell_settings();
        app.list_worlds();
        let content = app.packs.as_ref().and_then(|packs| packs.content.as_ref());
        let launched = json!({
            "game": content.and_then(|content| content.game_pack.as_ref()),
            "has_title": content.is_some_and(|content| content.game.title_menu.is_some()),
            "given": given,
            "seed": launch.seed.map(|seed| seed.to_string()),
            "options": launch.choices,
            "replaying": matches!(launch.opening, Opening::Replay(_)),
            "version": env!("CARGO_PKG_VERSION"),
        });
        app.shell.tell("launched", &launched);
        if let Some(detail) = settings_problem {
            app.shell.tell("notice", &json!({ "key": "settings_problem", "detail": detail, "bad": true }));
        }
        match launch.opening {
            Opening::Title => {}
            Opening::World(path) => {
                let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
                app.open_world(path, name, launch.seed.unwrap_or_else(worlds::random_seed), launch.choices)?;
            }
            Opening::Replay(report) => app.open_replay(&report)?,
        }
        app.settle();
        Ok(app)
    }

    /// Moves everything on by some real time, and says whether there is a new frame to draw.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        if self.stop.load(Ordering::Relaxed) {
            self.quit = true;
            return false;
        }
        self.work();
        self.take_edits();
        self.play(elapsed);
        if self.session.is_none() {
            self.catalog.notice_changes(elapsed);
        }
        if self.catalog.take_news() {
            self.tell_library();
            self.tell_settings();
        }
        self.shell.advance(elapsed);
        self.settle();
        if self.unsaved_settings && !self.routing.is_dragging() {
            self.save_settings();
        }
        self.shell.take_changed() | std::mem::take(&mut self.dirty) | !self.tasks.is_empty()
    }

    /// Fills a frame of RGBA pixels as large as the viewport.
    pub fn draw(&mut self, pixels: &mut [u8]) {
        let (viewport, renderer) = (self.viewport, &mut self.renderer);
        let mut frame = Frame { pixels, width: viewport.width, height: viewport.height };
        match &mut self.session {
            Some(session) => session.draw(renderer, &mut frame, viewport),
            None => frame.clear([11, 14, 23]),
        }
        if let Some(title) = &mut self.title {
            renderer.draw_menus(&mut frame, &title.draw(viewport), title.content(), 0.0);
        }
        self.shell.draw(renderer, &mut frame, viewport);
    }

    pub fn set_viewport(&mut self, viewport: Viewport) {
        let viewport = Viewport { scale: Some(self.settings.interface_scale).filter(|&scale| scale > 0), ..viewport };
        self.dirty |= viewport != self.viewport;
        self.viewport = viewport;
    }

    /// A world stands still while its window cannot be seen.
    pub fn set_hidden(&mut self, hidden: bool) {
        self.dirty |= hidden != self.hidden;
        self.hidden = hidden;
    }

    pub fn title(&self) -> String {
        let content = self.game().map(Game::content);
        let game = content.and_then(|content| content.pack(content.game_pack.as_ref()?));
        game.map_or("Tilewright".into(), |game| format!("{} - Tilewright", game.name))
    }

    pub fn display(&self) -> Display {
        self.settings.display()
    }

    /// What to give to a sound device. There is only one.
    pub fn take_sound(&mut self) -> Option<SoundOutput> {
        self.sound.take()
    }

    /// Installs a zip or a folder that was dropped on the window.
    pub fn install(&mut self, path: &Path) {
        let path = path.to_owned();
        self.queue("installing", 0.5, move |app| app.install_now(&path));
    }

    /// Saves and quits, unless the world cannot be saved and the player would rather stay.
    pub fn ask_to_quit(&mut self) {
        self.quitting = true;
        self.leave();
        self.settle();
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// Saves what has not been saved.
    pub fn close(mut self) -> Result<(), SaveError> {
        if self.unsaved_settings {
            self.save_settings();
        }
        self.session.map_or(Ok(()), |mut session| session.save(&mut self.renderer))
    }

    /// The game that is being played.
    pub fn game(&self) -> Option<&Game> {
        self.session.as_ref().map(Session::game)
    }

    /// The game that runs the shell.
    pub fn shell(&self) -> &Game {
        &self.shell.game
    }

    fn queue(&mut self, key: &'static str, share: f64, work: impl FnOnce(&mut App) + 'static) {
        self.tasks.push_back(Task { key, share, announced: false, work: Box::new(work) });
    }

    fn work(&mut self) {
        if let Some(task) = self.tasks.pop_front_if(|task| task.announced) {
            (task.work)(self);
            if self.tasks.is_empty() {
                self.shell.tell("progress", &json!({}));
            }
        }
        if let Some(task) = self.tasks.front_mut() {
            task.announced = true;
            self.shell.tell("progress", &json!({ "key": task.key, "share": task.share }));
        }
    }

    /// Tells the player that what they asked for was not done. `key` is the shell's translation.
    fn fail(&mut self, key: &str, reason: impl ToString) {
        self.shell.tell("failed", &json!({ "key": key, "detail": reason.to_string().trim_end() }));
    }
}

fn problems_error(packs: &LivePacks) -> StartError {
    StartError::Packs(packs.problems.iter().filter(|problem| problem.is_error()).cloned().collect())
}
