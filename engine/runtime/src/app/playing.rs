//! Opening a world, running it, reloading its packs and leaving it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tilewright_content::defs::OptionDef;
use tilewright_content::{Choices, Content, Json, Loader};
use tilewright_script::{LuaCode, WorldPlan};

use super::session::{Session, Source};
use super::{App, links, problems_error, worlds};
use crate::home::unused_path;
use crate::recording::{Playback, Recorder, Report, ReportError, Step, Verdict};
use crate::{LivePacks, Start, StartError};

/// The options of a plan that the loaded packs have, since a world remembers those of packs that have gone.
fn choices_of(plan: &WorldPlan, content: &Content) -> Choices {
    let mut choices = Choices::new();
    for (pack, name, _) in content.each_option() {
        if let Some(value) = plan.options.get(&**pack).and_then(|values| values.get(name)) {
            choices.entry(pack.to_string()).or_default().insert(name.clone(), value.clone());
        }
    }
    choices
}

/// What the shell draws a form from. What shaped the land of an old world cannot change under it.
fn describe_options(content: &Content, choices: &Choices, is_new: bool) -> Vec<Json> {
    let open = content.each_option().filter(|(.., option)| is_new || !option.is_fixed());
    let describe = |(pack, name, option): (&Arc<str>, &String, &OptionDef)| {
        let value = choices.get(&**pack).and_then(|values| values.get(name)).unwrap_or(&option.default);
        let schema = OptionDef { kind: Some(option.value_type()), ..option.clone() };
        json!({ "pack": pack, "name": name, "schema": schema, "value": value })
    };
    open.map(describe).collect()
}

impl App {
    /// Makes these packs, and what they need, the loaded ones.
    fn load(&mut self, ids: &[String]) -> Result<Arc<Content>, StartError> {
        let needed = links::with_needs(&self.catalog.manifests, ids.iter().map(String::as_str));
        let wanted: BTreeSet<_> = needed.iter().map(|pack| &*pack.id).chain(ids.iter().map(String::as_str)).collect();
        let is_wanted = |packs: &mut LivePacks| wanted == packs.loader.order().0.iter().map(|pack| &*pack.id).collect();
        let packs = match self.packs.take_if(is_wanted) {
            Some(mut packs) => {
                packs.refresh();
                packs
            }
            None => LivePacks::load(Loader::of_ids(self.catalog.library.clone(), ids), LuaCode::default()),
        };
        let packs = self.packs.insert(packs);
        packs.content.clone().filter(|_| !packs.has_errors()).ok_or_else(|| problems_error(packs))
    }

    /// Tells the shell what a plan would load, which options it has, and what stands in its way.
    pub(super) fn review(&mut self, plan: &WorldPlan) {
        if self.session.is_some() {
            return;
        }
        let needed = links::with_needs(&self.catalog.manifests, plan.packs.iter().map(String::as_str));
        let (ids, mut obstacles) =
            (Vec::from_iter(needed.iter().map(|pack| pack.id.clone())), links::obstacles(&needed));
        let absent = plan.packs.iter().filter(|id| !self.catalog.manifests.contains_key(id.as_str()));
        obstacles.extend(absent.map(|id| json!({ "kind": "absent", "pack": id })));
        let mut options = Vec::new();
        match obstacles.is_empty().then(|| self.load(&plan.packs)) {
            Some(Ok(content)) => {
                let choices = choices_of(plan, &content);
                options = describe_options(&content, &choices, plan.file.is_none());
                let refusal = content.choose(&choices).err();
                obstacles.extend(refusal.map(|detail| json!({ "kind": "option", "pack": "", "detail": detail })));
            }
            Some(Err(_)) => obstacles.extend(self.packs.as_ref().and_then(|packs| links::broken(&packs.problems))),
            None => {}
        }
        self.shell.tell("reviewed", &json!({ "packs": ids, "options": options, "obstacles": obstacles }));
    }

    pub(super) fn begin_playing(&mut self, plan: WorldPlan) {
        if self.session.is_some() || !self.tasks.is_empty() {
            return;
        }
        self.catalog.stop_checking();
        self.queue("loading_packs", 0.25, move |app| {
            let choices = match app.load(&plan.packs) {
                Ok(content) => choices_of(&plan, &content),
                Err(error) => return app.fail("cannot_play", error),
            };
            app.queue("opening_world", 0.65, move |app| {
                let path = plan
                    .file
                    .map_or_else(|| worlds::new_path(&app.home, &plan.name), |file| worlds::path_of(&app.home, &file));
                if let Err(error) = app.open_world(path, plan.name, worlds::seed_of(&plan.seed), choices) {
                    app.fail("cannot_play", error);
                }
            });
        });
    }

    fn loaded(&self) -> Result<(&LivePacks, &Arc<Content>), StartError> {
        let packs = self.packs.as_ref().ok_or(StartError::Packs(Vec::new()))?;
        Ok((packs, packs.content.as_ref().ok_or_else(|| problems_error(packs))?))
    }

    pub(super) fn open_world(
        &mut self,
        path: PathBuf,
        name: String,
        seed: u64,
        choices: Choices,
    ) -> Result<(), StartError> {
        let ((packs, content), listed) =
            (self.loaded()?, Some(path.clone()).filter(|path| path.starts_with(self.home.worlds())));
        let start =
            Start { world: Some(path), name, seed, choices, echo: true, stop: self.stop.clone(), ..Start::default() };
        let (game, recorder) = Recorder::start(content, packs, start)?;
        self.enter(Source::Player { game: game.into(), recorder: recorder.into(), listed });
        Ok(())
    }

    pub(super) fn open_replay(&mut self, report: &Rc<Report>) -> Result<(), ReportError> {
        let (packs, content) = self.loaded()?;
        self.enter(Source::Replay {
            playback: Playback::start(report, content, &packs.code, true)?.into(),
            over: false,
        });
        Ok(())
    }

    fn enter(&mut self, source: Source) {
        self.session = Some(Session::new(source));
        self.shell.tell("world", &json!({ "open": true }));
        self.tell_settings();
        self.aim();
    }

    /// Saves and closes the world. If it cannot be saved, the player decides.
    pub(super) fn leave(&mut self) {
        if self.session.is_none() {
            return self.close_world();
        }
        self.queue("saving", 0.5, |app| {
            match app.session.as_mut().map_or(Ok(()), |session| session.save(&mut app.renderer)) {
                Ok(()) => app.close_world(),
                Err(error) => app.shell.tell("unsaved", &json!({ "detail": error.to_string() })),
            }
        });
    }

    pub(super) fn close_world(&mut self) {
        (self.session, self.quit, self.dirty) = (None, self.quitting, true);
        self.mixer.stop_all();
        if !self.quit {
            self.shell.tell("problems", &json!({ "problems": [], "total": 0 }));
            self.list_worlds();
            self.shell.tell("world", &json!({ "open": false }));
        }
    }

    /// A player who pauses may walk away, so the world is saved.
    pub(super) fn pause(&mut self, paused: bool) {
        let was_paused = std::mem::replace(&mut self.paused, paused);
        if let Some(Session { source: Source::Player { game, .. }, .. }) =
            self.session.as_mut().filter(|_| paused && !was_paused)
        {
            game.begin_save();
        }
    }

    pub(super) fn play(&mut self, elapsed: Duration) {
        let Some(session) = &mut self.session else { return };
        let runs = !self.paused && !self.hidden && self.tasks.is_empty() && !session.is_over();
        match session.advance(if runs { elapsed } else { Duration::ZERO }) {
            Ok(None) => {}
            Ok(Some(Verdict::Same { .. })) => self.shell.tell("failed", &json!({ "key": "replay_same" })),
            Ok(Some(Verdict::Differs { tick, .. })) => {
                self.shell.tell("failed", &json!({ "key": "replay_differs", "tick": tick }))
            }
            Err(error) => self.shell.tell("failed", &json!({ "key": "cannot_play", "detail": error.to_string() })),
        }
        self.dirty |= runs;
        let (game, listener) = (session.game(), session.view.map_or([0.0; 2], |view| view.centre()));
        self.mixer.update(&mut game.stage().scene.sounds, game.content(), listener);
        for (name, event) in session.news(elapsed, self.packs.as_ref()) {
            self.shell.tell(name, &event);
        }
    }

    /// Swaps to the packs as they now are on disk, if they have changed and are sound.
    pub(super) fn take_edits(&mut self) {
        let Some(packs) = self.packs.as_mut().filter(|_| self.session.is_some() || self.title.is_some()) else {
            return;
        };
        let Some(session) = &mut self.session else {
            if packs.poll().is_some() {
                self.show_title(true);
            }
            return;
        };
        let (Source::Player { game, recorder, .. }, loads) = (&mut session.source, packs.loads) else { return };
        let reloaded = packs.poll().map(|content| recorder.reload(game, &content, packs));
        if packs.loads == loads {
            return;
        }
        packs.problems.extend(reloaded.and_then(Result::err).into_iter().flatten());
        packs.problems.iter().for_each(|problem| eprintln!("{problem}"));
        if !packs.has_errors() {
            let regenerates = session.regenerates;
            session.after_reload();
            self.dirty = true;
            self.shell.tell("notice", &json!({ "key": "reloaded" }));
            self.tell_settings();
            if regenerates {
                self.step_aside(Step::Regenerate);
            }
        }
    }

    /// Takes a step that is no tick, and shows its outcome in the console.
    fn step_aside(&mut self, step: Step) {
        let Some(Session { source: Source::Player { game, recorder, .. }, .. }) = &mut self.session else { return };
        let (kind, text) = recorder.step(game, step).map_or_else(|error| ("error", error), |value| ("value", value));
        self.play(Duration::ZERO);
        if !text.is_empty() && text != "null" {
            self.shell.tell("console", &json!({ "kind": kind, "text": text }));
        }
        self.dirty = true;
    }

    pub(super) fn run_console(&mut self, line: String) {
        self.step_aside(Step::Console(line));
    }

    pub(super) fn set_regenerating(&mut self, on: bool) {
        let Some(session) = &mut self.session else { return };
        session.regenerates = on;
        self.shell.tell("regenerating", &json!({ "on": on }));
        if on {
            self.step_aside(Step::Regenerate);
        }
    }

    pub(super) fn write_report(&mut self) {
        self.queue("reporting", 0.5, |app| {
            let Some(Session { source: Source::Player { game, recorder, .. }, .. }) = &mut app.session else { return };
            let path = unused_path(&app.home.reports(), "report", "zip");
            match recorder.report(game).and_then(|report| report.write(&path)) {
                Ok(()) => app
                    .shell
                    .tell("notice", &json!({ "key": "reported", "path": path.to_string_lossy(), "long": true })),
                Err(error) => app.fail("cannot_report", error),
            }
        });
    }
}
