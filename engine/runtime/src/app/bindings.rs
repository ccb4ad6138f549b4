//! Keys to actions.

use std::collections::BTreeMap;

use tilewright_content::Content;
use tilewright_content::defs::Key;

use super::settings::Settings;

/// The keys that are down, each with the actions that it pressed. Those are what it releases, however the bindings
/// have changed meanwhile.
#[derive(Default)]
pub struct Held {
    keys: BTreeMap<Key, Vec<String>>,
}

/// An action going down (`true`) or coming up.
type Change = (String, bool);

impl Held {
    /// A repeat changes nothing, and nor does a second key of an action that is held.
    pub fn press(&mut self, key: Key, content: &Content, settings: &Settings) -> Vec<Change> {
        if self.keys.contains_key(&key) {
            return Vec::new();
        }
        let bound = content.actions.iter().filter(|action| settings.keys_of(action.id(), &action.keys).contains(&key));
        let actions: Vec<_> = bound.map(|action| action.id().to_string()).collect();
        let changes =
            actions.iter().filter(|action| !self.holds(action)).map(|action| (action.clone(), true)).collect();
        self.keys.insert(key, actions);
        changes
    }

    pub fn release(&mut self, key: Key) -> Vec<Change> {
        let actions = self.keys.remove(&key).unwrap_or_default();
        actions.into_iter().filter(|action| !self.holds(action)).map(|action| (action, false)).collect()
    }

    pub fn release_all(&mut self) -> Vec<Change> {
        let keys: Vec<_> = self.keys.keys().copied().collect();
        keys.into_iter().flat_map(|key| self.release(key)).collect()
    }

    fn holds(&self, action: &str) -> bool {
        self.keys.values().flatten().any(|held| held == action)
    }
}

#[cfg(test)]
mod tests {
    use tilewright_content::testing;

    use super::*;

    #[test]
    fn an_action_is_held_while_any_key_that_pressed_it_is() {
        let content = testing::content(&[("p/actions/jump.json", r#"{ "keys": ["Space", "KeyW"] }"#)]);
        let (mut held, mut settings) = (Held::default(), Settings::default());
        assert_eq!(held.press(Key::Space, &content, &settings), [("p:jump".to_owned(), true)]);
        assert_eq!(held.press(Key::Space, &content, &settings), []);
        assert_eq!(held.press(Key::KeyW, &content, &settings), []);
        settings.keys.insert("p:jump".into(), vec![Key::KeyJ]);
        assert_eq!(held.release(Key::Space), []);
        assert_eq!(held.release_all(), [("p:jump".to_owned(), false)]);
        assert_eq!(held.press(Key::Space, &content, &settings), []);
    }
}
