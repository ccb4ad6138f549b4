//! Doing what the shell asks.

use std::path::{Path, PathBuf};

use serde_json::json;
use tilewright_script::ShellRequest;
use tilewright_ui::Menus;

use super::{App, worlds};
use crate::SaveError;

/// A request may lead to events that lead to requests. What is left after so many rounds waits for the next frame.
const MOST_ROUNDS: usize = 8;

impl App {
    pub(super) fn settle(&mut self) {
        for _ in 0..MOST_ROUNDS {
            let requests = std::mem::take(&mut self.shell.game.stage().shell_requests);
            requests.into_iter().for_each(|request| self.perform(request));
        }
    }

    fn perform(&mut self, request: ShellRequest) {
        match request {
            ShellRequest::Refresh { check } => {
                self.catalog.list();
                if check && self.session.is_none() {
                    self.catalog.check();
                }
                self.catalog.take_news();
                self.list_worlds();
            }
            ShellRequest::Review(plan) => self.review(&plan),
            ShellRequest::Play(plan) => self.begin_playing(plan),
            ShellRequest::Leave => {
                self.quitting = false;
                self.leave();
            }
            ShellRequest::Quit => {
                self.quitting = true;
                self.leave();
            }
            ShellRequest::Abandon => self.close_world(),
            ShellRequest::Pause(paused) => self.pause(paused),
            ShellRequest::ShowTitle(shown) => self.show_title(shown),
            ShellRequest::RenameWorld { file, name } => {
                self.changed_world(tilewright_save::rename_world(&worlds::path_of(&self.home, &file), &name));
            }
            ShellRequest::CopyWorld { file, name } => self.queue("copying", 0.5, move |app| {
                app.changed_world(worlds::copy(&app.home, &worlds::path_of(&app.home, &file), &name));
            }),
            ShellRequest::DeleteWorld { file } => {
                self.changed_world(worlds::delete(&worlds::path_of(&self.home, &file)))
            }
            ShellRequest::RemovePack { id } => match self.home.remove(&id) {
                Ok(kept_aside) => self.changed_packs(&kept_aside),
                Err(error) => self.fail("cannot_remove", error),
            },
            ShellRequest::ChangeSettings(changes) => self.change_settings(&changes.to_json()),
            ShellRequest::Rebind { action, keep_others } => {
                self.controls.awaiting = Some((action, keep_others));
                self.tell_settings();
            }
            ShellRequest::ResetKeys { action } => {
                self.settings.keys.remove(&action);
                self.settings_changed();
            }
            ShellRequest::Zoom(notches) => self.zoom(notches),
            ShellRequest::Console(line) => self.run_console(line),
            ShellRequest::Watch { inspect, profile } => {
                self.session.iter_mut().for_each(|session| session.watch(inspect, profile));
            }
            ShellRequest::Regenerate(on) => self.set_regenerating(on),
            ShellRequest::Report => self.write_report(),
        }
    }

    pub(super) fn list_worlds(&mut self) {
        self.worlds = worlds::list(&self.home);
        self.tell_library();
    }

    pub(super) fn tell_library(&mut self) {
        let mut pictures = self.worlds.thumbnails.clone();
        let mut library = self.catalog.describe(&mut pictures);
        library["worlds"] = self.worlds.rows.clone().into();
        self.shell.set_pictures(pictures);
        self.shell.tell("library", &library);
    }

    fn changed_world(&mut self, outcome: Result<(), SaveError>) {
        if let Err(error) = outcome {
            self.fail("cannot_change_world", error.problem);
        }
        self.list_worlds();
    }

    pub(super) fn install_now(&mut self, path: &Path) {
        let packs = match self.home.install(path, &self.shell.id) {
            Ok(packs) => packs,
            Err(error) => return self.fail("cannot_install", error),
        };
        for pack in &packs {
            self.shell.tell(
                "notice",
                &json!({ "key": "installed", "name": pack.manifest.name, "version": pack.manifest.version }),
            );
        }
        self.changed_packs(&packs.into_iter().flat_map(|pack| pack.kept_aside).collect::<Vec<_>>());
        self.shell.tell("installed", &json!({}));
    }

    fn changed_packs(&mut self, kept_aside: &[PathBuf]) {
        for path in kept_aside.iter().filter(|path| path.is_dir()) {
            self.shell.tell("notice", &json!({ "key": "kept_aside", "path": path.to_string_lossy() }));
        }
        self.perform(ShellRequest::Refresh { check: true });
    }

    pub(super) fn show_title(&mut self, shown: bool) {
        // The packs that were last tried may be broken, and the title must show all the same.
        self.titled = self.packs.as_ref().and_then(|packs| packs.content.clone()).or(self.titled.take());
        let content = self.titled.as_ref().filter(|_| shown);
        let Some((content, menu)) = content.and_then(|content| Some((content, content.game.title_menu.as_ref()?)))
        else {
            self.dirty |= self.title.take().is_some();
            return;
        };
        let title = self.title.get_or_insert_with(|| Menus::new(content.clone()));
        title.set_content(content.clone());
        title.set_language(&self.settings.language);
        // The loader has checked that there is such a menu.
        _ = title.open(menu, Default::default());
        self.dirty = true;
    }
}
