//! The schemas that editors and other validators use. They describe files as authored, not final definitions.

use std::sync::Arc;

use serde_json::{Map, json};

use super::generate;
use crate::Json;
use crate::load::{Common, Kind, PatchFile, built_in_kinds};
use crate::packs::ManifestFile;

/// Each schema of `schemas/`, with the name of what it describes.
pub fn published_schemas() -> Vec<(String, Json)> {
    let mut schemas: Vec<_> =
        built_in_kinds().iter().map(|kind| (kind.name.to_string(), of_kind(&kind.schema().json))).collect();
    let mut patch = generate::<PatchFile>();
    let defs = patch.as_object_mut().and_then(|root| root.shift_remove("$defs"));
    let mut defs = defs.unwrap_or_else(|| json!({}));
    defs["Patch"] = for_editors(patch);
    let draft = defs["Patch"].as_object_mut().and_then(|patch| patch.shift_remove("$schema"));
    let one = json!({ "$ref": "#/$defs/Patch" });
    let patches = json!({
        "$schema": draft,
        "description": "One patch, or a list of them.",
        "if": { "type": "array" },
        "then": { "type": "array", "items": one },
        "else": one,
        "$defs": defs,
    });
    let lang = json!({
        "$schema": draft,
        "description": "Translations: each key with its text in the language that the file is named after.",
        "type": "object",
        "additionalProperties": { "type": "string" },
    });
    schemas.extend([
        ("pack".into(), for_editors(generate::<ManifestFile>())),
        ("patch".into(), patches),
        ("lang".into(), lang),
    ]);
    for (name, schema) in &mut schemas {
        schema["title"] = format!("Tilewright {name}").into();
    }
    schemas
}

/// The published schemas and those of declared kinds, each with its name and a glob of the files that it describes.
pub(crate) fn editor_schemas(declared: impl Iterator<Item = Arc<Kind>>) -> Vec<(String, String, Json)> {
    let within = |folder: &str| format!("/{folder}/**/*.json");
    let files_of = |name: &str| match (name, built_in_kinds().iter().find(|kind| &*kind.name == name)) {
        ("pack" | "game", _) => format!("/{name}.json"),
        ("patch", _) => within("patches"),
        (_, kind) => within(kind.map_or(name, |kind| &kind.folder)),
    };
    let published = published_schemas().into_iter().map(|(name, schema)| (name.clone(), files_of(&name), schema));
    let declared = declared.filter(|kind| !kind.folder.is_empty() && kind.schema().json.is_object());
    published
        .chain(declared.map(|kind| (kind.name.to_string(), within(&kind.folder), of_kind(&kind.schema().json))))
        .collect()
}

fn for_editors(mut schema: Json) -> Json {
    schema["properties"]["$schema"] = json!({ "description": "Where an editor finds this schema.", "type": "string" });
    schema
}

fn of_kind(schema: &Json) -> Json {
    let mut schema = schema.clone();
    if let (Some(own), Json::Object(common)) =
        (schema["properties"].as_object_mut(), generate::<Common>()["properties"].take())
    {
        own.extend(common);
    }
    loosen(&mut schema);
    for_editors(schema)
}

/// A parent or a patch may supply any key, `null` removes any, and only the engine knows `id_of`.
fn loosen(schema: &mut Json) {
    let Json::Object(keywords) = schema else { return };
    keywords.retain(|keyword, _| !["required", "id_of", "templated"].contains(&keyword.as_str()));
    // Without their required keys, several forms may fit.
    if let Some(forms) = keywords.shift_remove("oneOf") {
        keywords.insert("anyOf".into(), forms);
    }
    for (keyword, value) in keywords {
        match (keyword.as_str(), value) {
            ("properties", Json::Object(fields)) => fields.iter_mut().for_each(|(key, field)| loosen_field(key, field)),
            ("additionalProperties", field @ Json::Object(_)) => loosen_field("", field),
            ("$defs", Json::Object(defs)) => defs.values_mut().for_each(loosen),
            ("anyOf" | "allOf" | "prefixItems", Json::Array(forms)) => forms.iter_mut().for_each(loosen),
            ("items" | "propertyNames" | "then" | "else", inner) => loosen(inner),
            _ => {}
        }
    }
}

fn loosen_field(key: &str, field: &mut Json) {
    loosen(field);
    let Json::Object(keywords) = field else { return };
    if let Some(Json::String(word)) = keywords.get("const") {
        let description = format!("The `{key}` that chooses this form: `{word}`.");
        keywords.entry("description").or_insert(description.into());
    }
    let choices = keywords.get("anyOf").and_then(Json::as_array);
    if choices.is_some_and(|choices| choices.contains(&json!({ "type": "null" }))) {
        return;
    }
    let is_plain = ["enum", "const", "$ref", "anyOf", "if"].iter().all(|keyword| !keywords.contains_key(*keyword));
    match keywords.get_mut("type").filter(|_| is_plain) {
        Some(Json::Array(types)) => types.extend((!types.contains(&"null".into())).then(|| "null".into())),
        Some(only) => *only = json!([only, "null"]),
        None => {
            let (mut notes, rules): (Map<_, _>, Map<_, _>) = std::mem::take(keywords)
                .into_iter()
                .partition(|(keyword, _)| keyword == "description" || keyword == "default");
            notes.insert("anyOf".into(), json!([rules, { "type": "null" }]));
            *keywords = notes;
        }
    }
}
