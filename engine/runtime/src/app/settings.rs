//! The player's settings, and the file that keeps them.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use tilewright_content::Json;
use tilewright_content::defs::Key;

use crate::home::unused_path;

/// The letters that AZERTY and QWERTZ keyboards have in other places than a US one.
const LAYOUTS: [&[(Key, &str)]; 2] = [
    &[(Key::KeyQ, "A"), (Key::KeyW, "Z"), (Key::KeyA, "Q"), (Key::KeyZ, "W"), (Key::Semicolon, "M"), (Key::KeyM, ",")],
    &[(Key::KeyY, "Z"), (Key::KeyZ, "Y")],
];

/// How frames reach the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presenting {
    /// Through a real GPU if there is one.
    #[default]
    Auto,
    /// Through any GPU driver, even an emulator.
    Gpu,
    Software,
}

/// What the window is asked to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Display {
    pub fullscreen: bool,
    pub vsync: bool,
    pub presenting: Presenting,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub fullscreen: bool,
    pub vsync: bool,
    pub presenting: Presenting,
    /// Pixels to an interface unit, or 0 to follow the window.
    pub interface_scale: u32,
    /// Each from 0 to 1.
    pub volume: f64,
    pub effects_volume: f64,
    pub music_volume: f64,
    pub mute: bool,
    pub language: String,
    /// The keys of the actions that the player has rebound.
    pub keys: BTreeMap<String, Vec<Key>>,
    /// What the player's keyboard has on the keys that they have pressed, where that is not what a US one has.
    pub key_labels: BTreeMap<Key, String>,
    /// What the last new world was of, and each game's options then.
    pub last_game: String,
    pub last_options: BTreeMap<String, Json>,
    /// What another release wrote, kept for it.
    #[serde(flatten)]
    unknown: serde_json::Map<String, Json>,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            fullscreen: false,
            vsync: true,
            presenting: Presenting::Auto,
            interface_scale: 0,
            volume: 0.8,
            effects_volume: 1.0,
            music_volume: 1.0,
            mute: false,
            language: "en".into(),
            keys: BTreeMap::new(),
            key_labels: BTreeMap::new(),
            last_game: String::new(),
            last_options: BTreeMap::new(),
            unknown: serde_json::Map::new(),
        }
    }
}

impl Settings {
    /// The settings in a file, or the defaults and what is wrong with it. A damaged file is first copied aside.
    pub fn load(path: &Path) -> (Settings, Option<String>) {
        let parsed = match std::fs::read(path) {
            Ok(bytes) => serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => return (Settings::default(), None),
            Err(error) => return (Settings::default(), Some(format!("cannot read {}: {error}", path.display()))),
        };
        let error = match parsed {
            Ok(settings) => return (settings, None),
            Err(error) => error,
        };
        let aside = unused_path(path.parent().unwrap_or(path), "settings-damaged", "json");
        let outcome = match std::fs::rename(path, &aside) {
            Ok(()) => format!("it is kept as {}", aside.display()),
            Err(error) => format!("it could not be moved aside: {error}"),
        };
        (Settings::default(), Some(format!("the settings file is damaged ({error}); {outcome}")))
    }

    /// Replaces the file whole or not at all.
    pub fn save(&self, path: &Path) -> std::io::Result<()> {
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        let draft = path.with_extension("json.new");
        let mut file = std::fs::File::create(&draft)?;
        file.write_all(&serde_json::to_vec_pretty(self)?)?;
        file.sync_all()?;
        std::fs::rename(draft, path)
    }

    /// These settings with some fields replaced.
    pub fn with(&self, changes: serde_json::Map<String, Json>) -> Result<Settings, serde_json::Error> {
        let mut fields: serde_json::Map<_, _> = serde_json::from_value(serde_json::to_value(self)?)?;
        if let Some(name) = changes.keys().find(|name| !fields.contains_key(*name)) {
            return Err(serde::de::Error::custom(format!("there is no setting `{name}`")));
        }
        // Lua cannot tell an empty map from an empty list.
        let as_meant = |value: Json| if value == serde_json::json!([]) { serde_json::json!({}) } else { value };
        fields.extend(changes.into_iter().map(|(name, value)| (name, as_meant(value))));
        serde_json::from_value(fields.into())
    }

    pub fn display(&self) -> Display {
        Display { fullscreen: self.fullscreen, vsync: self.vsync, presenting: self.presenting }
    }

    /// The keys of an action that has these by default.
    pub fn keys_of<'a>(&'a self, action: &str, defaults: &'a [Key]) -> &'a [Key] {
        self.keys.get(action).map_or(defaults, Vec::as_slice)
    }

    /// What to call a key in front of the player.
    pub fn label(&self, key: Key) -> String {
        self.key_labels.get(&key).cloned().unwrap_or_else(|| us_label(key))
    }

    /// Notes what a key typed, which is the only way to learn the keyboard's layout. Tells whether that is news.
    pub fn learn_label(&mut self, key: Key, letter: &str) -> bool {
        // The digits keep their names, since a keyboard shows them even where they need Shift.
        let is_named_by_letter = us_label(key).chars().count() == 1 && !key.name().starts_with("Digit");
        let is_news = is_named_by_letter && self.label(key) != letter;
        if is_news {
            // Where one letter is tells which of the common layouts it is, and so where the others are.
            let layout = LAYOUTS.iter().find(|moved| moved.contains(&(key, letter))).copied().unwrap_or_default();
            self.key_labels.extend(layout.iter().chain([&(key, letter)]).map(|&(key, letter)| (key, letter.into())));
        }
        is_news
    }
}

fn us_label(key: Key) -> String {
    let symbol = match key {
        Key::ArrowUp => "Up",
        Key::ArrowDown => "Down",
        Key::ArrowLeft => "Left",
        Key::ArrowRight => "Right",
        Key::Backquote => "`",
        Key::Minus => "-",
        Key::Equal => "=",
        Key::BracketLeft => "[",
        Key::BracketRight => "]",
        Key::Backslash => "\\",
        Key::Semicolon => ";",
        Key::Quote => "'",
        Key::Comma => ",",
        Key::Period => ".",
        Key::Slash => "/",
        _ => key.name().trim_start_matches("Key").trim_start_matches("Digit"),
    };
    let spaced = symbol.char_indices().flat_map(|(at, letter)| {
        let starts_word = at > 0 && letter.is_ascii_uppercase();
        starts_word.then_some(' ').into_iter().chain([letter])
    });
    spaced.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_file_is_reported_and_kept() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("settings.json");
        std::fs::write(&path, "{ \"vsync\": maybe").unwrap();
        let (settings, problem) = Settings::load(&path);
        assert!(problem.unwrap().contains("settings-damaged.json"));
        settings.save(&path).unwrap();
        assert_eq!(std::fs::read_to_string(home.path().join("settings-damaged.json")).unwrap(), "{ \"vsync\": maybe");
        assert_eq!(Settings::load(&path), (Settings::default(), None));
    }

    #[test]
    fn one_key_of_an_azerty_keyboard_labels_the_others() {
        let mut settings = Settings::default();
        assert!(!settings.learn_label(Key::KeyD, "D") && !settings.learn_label(Key::Digit1, "&"));
        assert!(settings.learn_label(Key::KeyA, "Q"));
        assert_eq!([Key::KeyW, Key::KeyA, Key::KeyS, Key::KeyD].map(|key| settings.label(key)), ["Z", "Q", "S", "D"]);
    }

    #[test]
    fn what_a_later_release_wrote_is_kept() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("settings.json");
        std::fs::write(&path, "\u{feff}{ \"later\": [1], \"key_labels\": { \"KeyW\": \"Z\" } }").unwrap();
        let (settings, _) = Settings::load(&path);
        assert_eq!([Key::KeyW, Key::KeyS, Key::MouseLeft].map(|key| settings.label(key)), ["Z", "S", "Mouse Left"]);
        settings.save(&path).unwrap();
        assert!(std::fs::read_to_string(path).unwrap().contains("later"));
    }
}
