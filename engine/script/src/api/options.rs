//! A parameter that is a table of named options, read into a Rust type.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use tilewright_content::{Json, Value};

use super::params::Record;
use super::{Cx, Param, Refusal, Result, refuse};
use crate::plain::path_text;

/// Give `T` `#[serde(default, deny_unknown_fields)]`, so that a misspelt option is an error.
pub(crate) struct Options<T>(pub T);

impl<T: Default> Options<T> {
    pub fn or_default(options: Option<Options<T>>) -> T {
        options.map(|options| options.0).unwrap_or_default()
    }
}

impl<T: DeserializeOwned + JsonSchema> Param for Options<T> {
    fn lua_type() -> String {
        let generator =
            schemars::generate::SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
        lua_type_of(generator.into_generator().into_root_schema_for::<T>().as_value())
    }

    fn read(value: mlua::Value, name: &'static str, cx: &Cx) -> Result<Self> {
        let Record(table) = Record::read(value, name, cx)?;
        refuse_non_finite(name, &table)?;
        let json = if table.entries().is_empty() { Json::Object(Default::default()) } else { table.to_json() };
        serde_json::from_value(json).map(Options).map_err(|error| Refusal(format!("in `{name}`: {error}")))
    }
}

/// JSON has no NaN or infinity, and would take either for a missing value.
pub(crate) fn refuse_non_finite(name: &str, table: &Value) -> Result<()> {
    fn find(value: &Value) -> Option<Vec<Value>> {
        if value.as_f64().is_some_and(|number| !number.is_finite()) {
            return Some(Vec::new());
        }
        value.entries().iter().find_map(|(key, inner)| Some([vec![key.clone()], find(inner)?].concat()))
    }
    find(table).map_or(Ok(()), |path| refuse(format!("`{}` must be a finite number", path_text(name, &path))))
}

/// The Luau type of what a schema accepts, leaving nil aside.
fn lua_type_of(schema: &Json) -> String {
    let union = |mut parts: Vec<String>| {
        parts.dedup();
        if parts.len() == 1 { parts.concat() } else { format!("({})", parts.join(" | ")) }
    };
    if let Some(choices) = ["anyOf", "oneOf"].iter().find_map(|key| schema[key].as_array()) {
        return union(choices.iter().filter(|choice| choice["type"] != "null").map(lua_type_of).collect());
    }
    let first_type = schema["type"].as_str().or_else(|| schema["type"][0].as_str());
    match (first_type, schema["properties"].as_object()) {
        (_, Some(properties)) => {
            let is_required =
                |name: &str| schema["required"].as_array().is_some_and(|names| names.contains(&name.into()));
            let field = |(name, inner): (&String, &Json)| {
                format!("{name}: {}{}", lua_type_of(inner), if is_required(name) { "" } else { "?" })
            };
            format!("{{ {} }}", properties.iter().map(field).collect::<Vec<_>>().join(", "))
        }
        (Some("array"), _) => format!("{{ {} }}", lua_type_of(&schema["items"])),
        (Some("object"), _) => format!("{{ [string]: {} }}", lua_type_of(&schema["additionalProperties"])),
        (Some("integer" | "number"), _) => "number".to_owned(),
        (Some(name @ ("string" | "boolean")), _) => name.to_owned(),
        _ => "any".to_owned(),
    }
}
