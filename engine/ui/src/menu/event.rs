//! What goes into menus, and what comes out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tilewright_content::Value;
use tilewright_content::defs::Key;

/// Something that the player did.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// In the window's pixels.
    PointerMoved([i32; 2]),
    /// A key, a mouse button or a notch of the wheel went down, or a held key repeated.
    Pressed(Key),
    Released(Key),
    Typed(String),
    /// The window no longer has the keyboard, so nothing counts as held.
    FocusLost,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Response {
    /// Whether the input was meant for a menu, and so must not reach the world.
    pub consumed: bool,
    pub events: Vec<MenuEvent>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MouseButton {
    #[default]
    Left,
    Right,
    Middle,
}

impl MouseButton {
    pub fn of(key: Key) -> Option<MouseButton> {
        match key {
            Key::MouseLeft => Some(MouseButton::Left),
            Key::MouseRight => Some(MouseButton::Right),
            Key::MouseMiddle => Some(MouseButton::Middle),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            MouseButton::Left => "left",
            MouseButton::Right => "right",
            MouseButton::Middle => "middle",
        }
    }
}

/// How something was clicked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Click {
    pub button: MouseButton,
    pub shift: bool,
    pub ctrl: bool,
    /// On a minimap, the point of the world.
    pub x: Option<f64>,
    pub y: Option<f64>,
}

impl Click {
    pub(super) fn new(button: MouseButton, Modifiers { shift, ctrl }: Modifiers) -> Click {
        Click { button, shift, ctrl, x: None, y: None }
    }
}

/// An element, as scripts know it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub menu: String,
    pub element: Option<String>,
    /// Its place in the innermost list, from 1.
    pub index: Option<usize>,
    /// That list's entry.
    #[serde(with = "exact")]
    pub item: Value,
}

impl Target {
    fn fields(&self) -> [(&'static str, Value); 4] {
        [
            ("menu", self.menu.as_str().into()),
            ("element", self.element.as_deref().map(Value::from).unwrap_or_default()),
            ("index", self.index.map(|index| Value::Number(index as f64)).unwrap_or_default()),
            ("item", self.item.clone()),
        ]
    }
}

/// A message for a menu's behaviours. It holds nothing that depends on the window.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MenuEvent {
    pub message: String,
    pub target: Target,
    pub click: Click,
    /// Where the button went down, for a drag or a release.
    pub from: Option<Target>,
    /// What an input holds.
    pub text: Option<String>,
    /// Where a slider was put.
    pub value: Option<f64>,
    /// What each of the menu's inputs holds, by id.
    pub fields: BTreeMap<String, String>,
    /// Whether [`Menus::accept`](super::Menus::accept) closes the menu.
    pub closes: bool,
}

impl MenuEvent {
    /// The table that a handler gets.
    pub fn to_value(&self) -> Value {
        Value::record(self.target.fields().into_iter().chain([
            ("button", self.click.button.name().into()),
            ("shift", self.click.shift.into()),
            ("ctrl", self.click.ctrl.into()),
            ("x", self.click.x.map(Value::from).unwrap_or_default()),
            ("y", self.click.y.map(Value::from).unwrap_or_default()),
            ("from", self.from.as_ref().map(|from| Value::record(from.fields())).unwrap_or_default()),
            ("text", self.text.as_deref().map(Value::from).unwrap_or_default()),
            ("value", self.value.map(Value::from).unwrap_or_default()),
            ("fields", Value::record(self.fields.iter().map(|(id, text)| (id.as_str(), text.as_str().into())))),
        ]))
    }
}

/// A value that can be written in any format without loss.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExactValue(#[serde(with = "exact")] pub Value);

/// Writes a value so that any format, even JSON, gives back the same bytes, keys and NaNs.
mod exact {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use tilewright_content::Value;

    #[derive(Serialize, Deserialize)]
    enum Exact {
        Nil,
        Bool(bool),
        Number(u64),
        String(Vec<u8>),
        Table(Vec<(Exact, Exact)>),
    }

    fn pack(value: &Value) -> Exact {
        match value {
            Value::Nil => Exact::Nil,
            Value::Bool(value) => Exact::Bool(*value),
            Value::Number(number) => Exact::Number(number.to_bits()),
            Value::String(bytes) => Exact::String(bytes.to_vec()),
            Value::Table(entries) => {
                Exact::Table(entries.iter().map(|(key, value)| (pack(key), pack(value))).collect())
            }
        }
    }

    fn unpack(exact: Exact) -> Value {
        match exact {
            Exact::Nil => Value::Nil,
            Exact::Bool(value) => Value::Bool(value),
            Exact::Number(bits) => Value::Number(f64::from_bits(bits)),
            Exact::String(bytes) => Value::String(bytes.into()),
            Exact::Table(entries) => Value::table(entries.into_iter().map(|(key, value)| (unpack(key), unpack(value)))),
        }
    }

    pub fn serialize<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
        pack(value).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
        Exact::deserialize(deserializer).map(unpack)
    }
}
