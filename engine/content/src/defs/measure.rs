//! Sizes as menus write them, in interface units.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::Json;

/// A number of interface units, or a share of the parent such as `"50%"`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Json", into = "Json")]
pub enum Length {
    Units(f32),
    Percent(f32),
}

impl TryFrom<Json> for Length {
    type Error = String;

    fn try_from(json: Json) -> Result<Length, String> {
        let percent = || json.as_str()?.strip_suffix('%')?.parse().ok().map(Length::Percent);
        let units = json.as_f64().map(|units| Length::Units(units as f32));
        units.or_else(percent).ok_or_else(|| format!("{json} is neither a number nor a percentage such as \"50%\""))
    }
}

impl From<Length> for Json {
    fn from(length: Length) -> Json {
        match length {
            Length::Units(units) => units.into(),
            Length::Percent(percent) => format!("{percent}%").into(),
        }
    }
}

impl JsonSchema for Length {
    fn schema_name() -> Cow<'static, str> {
        "Length".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"], "minimum": 0, "pattern": "^[0-9]+(\\.[0-9]+)?%$" })
    }
}

/// Top, right, bottom and left. Written as one number, as `[vertical, horizontal]` or as all four, as in CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Json")]
pub struct Edges(pub [f32; 4]);

impl TryFrom<Json> for Edges {
    type Error = String;

    fn try_from(json: Json) -> Result<Edges, String> {
        let written = json.as_array().map_or(std::slice::from_ref(&json), Vec::as_slice);
        let numbers: Option<Vec<f32>> = written.iter().map(|side| Some(side.as_f64()? as f32)).collect();
        match numbers.as_deref() {
            Some(&[all]) => Ok(Edges([all; 4])),
            Some(&[vertical, horizontal]) => Ok(Edges([vertical, horizontal, vertical, horizontal])),
            Some(&[top, horizontal, bottom]) => Ok(Edges([top, horizontal, bottom, horizontal])),
            Some(&[top, right, bottom, left]) => Ok(Edges([top, right, bottom, left])),
            _ => Err(format!("{json} is neither a number nor a list of up to four")),
        }
    }
}

impl JsonSchema for Edges {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Edges".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "array"], "items": { "type": "number" }, "minItems": 1, "maxItems": 4 })
    }
}
