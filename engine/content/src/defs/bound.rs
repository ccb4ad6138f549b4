//! Properties of menus that may show the menu's data.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Json;

/// A value as written, or a text with `{name}` in it that gives one.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Bound<T> {
    Fixed(T),
    Template(String),
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Bound<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Json::deserialize(deserializer)? {
            Json::String(text) if text.contains('{') => Ok(Bound::Template(text)),
            other => T::deserialize(other).map(Bound::Fixed).map_err(D::Error::custom),
        }
    }
}

impl<T: JsonSchema> JsonSchema for Bound<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Bound{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut fixed = T::json_schema(generator);
        if fixed.get("id_of").is_some() {
            // Tells the pipeline to leave an id alone if it holds a brace.
            fixed.insert("templated".into(), true.into());
            return fixed;
        }
        // Unlike `anyOf`, this reports exactly what is wrong with a fixed value.
        json_schema!({ "if": { "type": "string", "pattern": "\\{" }, "else": fixed })
    }
}
