//! The settings as the shell sees them, and the rebinding of actions.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;
use tilewright_content::defs::{ActionDef, Key};
use tilewright_content::{Content, Def, Json};

use super::{App, links};
use crate::Volumes;

#[derive(Clone)]
pub struct Action {
    def: Arc<Def<ActionDef>>,
    /// By language.
    names: BTreeMap<String, String>,
}

impl Action {
    pub fn all_of(content: &Content) -> impl Iterator<Item = Action> {
        content.actions.iter().map(|def| {
            let texts = &content.translations;
            let name = |language: &str| Some((language.into(), texts.name(language, "action", def.id())?.into()));
            Action { def: def.clone(), names: texts.languages().filter_map(name).collect() }
        })
    }

    pub fn pack(&self) -> &str {
        self.def.id().split(':').next().unwrap_or_default()
    }

    fn name(&self, language: &str) -> &str {
        let name = self.names.get(language).unwrap_or(&self.def.name);
        if name.is_empty() { self.def.id() } else { name }
    }
}

#[derive(Default)]
pub struct Controls {
    /// The action that the next key is for, and whether it keeps its other keys.
    pub awaiting: Option<(String, bool)>,
}

impl App {
    /// Those of the world that is being played or the packs that were loaded, of every other pack, and of the shell.
    fn actions(&self) -> Vec<Action> {
        let loaded = self.packs.iter().flat_map(|packs| &packs.content).flat_map(|content| Action::all_of(content));
        let others = self.catalog.actions().filter(|_| self.session.is_none()).cloned();
        let by_id: BTreeMap<_, _> = others.chain(loaded).map(|action| (action.def.id().clone(), action)).collect();
        by_id.into_values().chain(Action::all_of(self.shell.game.content())).collect()
    }

    /// Puts the settings into effect, and tells the shell of them.
    pub(super) fn tell_settings(&mut self) {
        let (settings, actions) = (&self.settings, self.actions());
        let game_of = |action: &Action| {
            let needs = links::with_needs(&self.catalog.manifests, [action.pack()]);
            needs.into_iter().find(|pack| pack.is_game).map(|game| game.id.clone())
        };
        let bound: Vec<_> = actions
            .iter()
            .map(|action| (action, settings.keys_of(action.def.id(), &action.def.keys), game_of(action)))
            .collect();
        let describe = |(action, keys, game): &(&Action, &[Key], Option<Arc<str>>)| {
            // Two games are never played at once, so they may share keys.
            let clashes = bound.iter().filter(|(other, other_keys, other_game)| {
                let meet = game.is_none() || other_game.is_none() || game == other_game;
                other.def.id() != action.def.id() && meet && keys.iter().any(|key| other_keys.contains(key))
            });
            json!({
                "id": action.def.id(), "pack": action.pack(), "name": action.name(&settings.language),
                "keys": keys.iter().map(|&key| settings.label(key)).collect::<Vec<_>>(),
                "clashes": clashes.map(|(other, ..)| other.name(&settings.language)).collect::<Vec<_>>(),
                "rebound": settings.keys.contains_key(&**action.def.id()),
            })
        };
        let event = json!({
            "settings": settings,
            "actions": bound.iter().map(describe).collect::<Vec<_>>(),
            "languages": self.shell.game.content().translations.languages().collect::<Vec<_>>(),
            "awaiting_key": self.controls.awaiting.as_ref().map(|(action, _)| action),
        });
        let loudness = |volume: f64| if settings.mute { 0.0 } else { (settings.volume * volume).clamp(0.0, 1.0) };
        self.mixer.volumes =
            Volumes { effects: loudness(settings.effects_volume), music: loudness(settings.music_volume) };
        for game in self.game().into_iter().chain([&self.shell.game]) {
            game.stage().menus.set_language(&settings.language);
        }
        self.title.iter_mut().for_each(|title| title.set_language(&settings.language));
        self.set_viewport(self.viewport);
        self.shell.tell("settings", &event);
    }

    pub(super) fn change_settings(&mut self, changes: &Json) {
        match self.settings.with(changes.as_object().cloned().unwrap_or_default()) {
            Ok(settings) => self.settings = settings,
            Err(error) => self.settings_problem(error),
        }
        self.settings_changed();
    }

    pub(super) fn settings_changed(&mut self) {
        (self.unsaved_settings, self.dirty) = (true, true);
        self.tell_settings();
    }

    pub(super) fn save_settings(&mut self) {
        self.unsaved_settings = false;
        let path = self.home.settings();
        if let Err(error) = self.settings.save(&path) {
            self.settings_problem(format!("cannot write {}: {error}", path.display()));
        }
    }

    fn settings_problem(&mut self, detail: impl ToString) {
        self.shell.tell("notice", &json!({ "key": "settings_problem", "detail": detail.to_string(), "bad": true }));
    }

    /// Gives a key to the action that waits for one. Escape leaves the action as it was.
    pub(super) fn bind(&mut self, key: Key) {
        let Some((id, keeps_others)) = self.controls.awaiting.take() else { return };
        let action = self.actions().into_iter().find(|action| **action.def.id() == id);
        if let Some(action) = action.filter(|_| key != Key::Escape) {
            let others = self.settings.keys_of(&id, &action.def.keys).iter().copied();
            let keys = others.filter(|&other| keeps_others && other != key).chain([key]).collect();
            self.settings.keys.insert(id, keys);
        }
        self.settings_changed();
    }

    /// Notes what the player's keyboard has on a key.
    pub fn label_key(&mut self, key: Key, letter: &str) {
        if self.settings.learn_label(key, letter) {
            self.settings_changed();
        }
    }
}
