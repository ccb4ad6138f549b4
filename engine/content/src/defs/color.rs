//! Colours as packs write them.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// Straight RGBA, written `#rgb`, `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Color = Color([255; 4]);

    pub fn parse(text: &str) -> Option<Color> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        let doubled = |shift: u32| (number >> shift & 15) as u8 * 17;
        match digits.len() {
            3 => Some(Color([doubled(8), doubled(4), doubled(0), 255])),
            6 => Some(Color((number << 8 | 255).to_be_bytes())),
            8 => Some(Color(number.to_be_bytes())),
            _ => None,
        }
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Color, String> {
        Color::parse(&text).ok_or_else(|| format!("`{text}` is not a colour such as `#ff8040`"))
    }
}

impl From<Color> for String {
    fn from(Color(channels): Color) -> String {
        let rgba = u32::from_be_bytes(channels);
        if channels[3] == 255 { format!("#{:06x}", rgba >> 8) } else { format!("#{rgba:08x}") }
    }
}

impl JsonSchema for Color {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$" })
    }
}
