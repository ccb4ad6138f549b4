//! The kind `action`.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// Something that the player can do with a key or a mouse button.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ActionDef {
    /// What players see it called.
    pub name: String,
    /// Its default keys, by position: `KeyW`, `Space`, `Digit1`, `MouseLeft`, `WheelUp` and so on.
    pub keys: Vec<Key>,
}

macro_rules! keys {
    ($($name:ident)+) => {
        /// A key by its place on a US keyboard, as the web's `KeyboardEvent.code` names it, or a mouse button, or a
        /// notch of the wheel.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Key {
            $($name,)+
        }

        impl Key {
            pub const ALL: &[Key] = &[$(Key::$name),+];

            pub fn name(self) -> &'static str {
                match self { $(Key::$name => stringify!($name),)+ }
            }
        }
    };
}

keys! {
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
    KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    ArrowUp ArrowDown ArrowLeft ArrowRight Home End PageUp PageDown Insert Delete
    Space Enter Tab Backspace Escape CapsLock Pause
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
    Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash IntlBackslash
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
    MouseLeft MouseRight MouseMiddle MouseBack MouseForward WheelUp WheelDown
}

impl Key {
    pub fn from_name(name: &str) -> Option<Key> {
        Key::ALL.iter().copied().find(|key| key.name() == name)
    }
}

impl JsonSchema for Key {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Key".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": Key::ALL })
    }
}
