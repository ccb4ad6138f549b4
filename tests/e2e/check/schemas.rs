//! The published schemas, and the pages of the book that come from the same declarations.

use tilewright_content::{Code, published_schemas};

use super::*;
use crate::support::repository;

#[test]
fn the_schemas_are_current() {
    for (name, schema) in published_schemas() {
        assert_current(&format!("schemas/{name}.schema.json"), &format!("{schema:#}\n"));
    }
}

#[test]
fn the_list_of_codes_is_current() {
    let mut codes = Code::ALL.to_vec();
    codes.sort_by_key(|code| code.name());
    let entries: String =
        codes.iter().map(|code| format!("\n## {}\n\n{}\n", code.name(), code.explanation())).collect();
    let page = format!(
        "<!-- Generated from the engine's declarations. -->\n# Problem codes\n\nEvery error and warning has one of these codes.\n{entries}"
    );
    assert_current("book/src/reference/codes.md", &page);
}

/// Each object of a schema that has fields, with its name.
fn objects<'a>(name: &str, schema: &'a Json, found: &mut Vec<(String, &'a Json)>) {
    found.extend(schema.get("properties").map(|_| (name.to_owned(), schema)));
    for form in schema["anyOf"].as_array().into_iter().flatten() {
        let tag = form["properties"]["type"]["anyOf"][0]["const"].as_str();
        objects(&tag.map_or(name.to_owned(), |tag| format!("{name}: {tag}")), form, found);
    }
    schema["$defs"].as_object().into_iter().flatten().for_each(|(name, inner)| objects(name, inner, found));
}

/// What a field holds, in a few words.
fn holds(schema: &Json) -> String {
    let inner = [&schema["anyOf"], &schema["prefixItems"]].into_iter().filter_map(Json::as_array).flatten();
    let forms: Vec<_> = inner.chain(schema.get("else")).map(holds).filter(|form| !form.is_empty()).collect();
    let types = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
    let words: Vec<_> =
        schema["enum"].as_array().into_iter().flatten().chain(schema.get("const")).filter_map(Json::as_str).collect();
    let describe = |name: &str| match name {
        "null" => None,
        "array" if schema["items"].is_object() => Some(format!("list of {}", holds(&schema["items"]))),
        "object" if schema["additionalProperties"].is_object() => {
            Some(format!("map to {}", holds(&schema["additionalProperties"])))
        }
        name => Some(name.to_owned()),
    };
    match schema["$ref"].as_str().and_then(|target| target.rsplit('/').next()) {
        Some(name) => format!("[{name}](#{})", name.to_lowercase()),
        None if (1..=12).contains(&words.len()) => format!("`{}`", words.join("`, `")),
        None if !forms.is_empty() && schema["type"].is_null() => forms.join(" or "),
        None => types.iter().filter_map(Json::as_str).filter_map(describe).collect::<Vec<_>>().join(" or "),
    }
}

#[test]
fn every_field_is_described_and_in_the_reference() {
    let one_line = |text: &Json| text.as_str().unwrap_or_default().replace('\n', " ").replace('|', "\\|");
    let mut index = String::new();
    for (kind, schema) in published_schemas().iter().filter(|(kind, _)| kind != "lang") {
        let mut found = Vec::new();
        objects(kind, schema, &mut found);
        let mut page = format!("<!-- Generated from the engine's declarations. -->\n# `{kind}`\n");
        for (name, object) in &found {
            let heading = if name == kind { String::new() } else { format!("\n## {name}\n") };
            page += &format!(
                "{heading}\n{}\n\n| field | holds | default | meaning |\n| --- | --- | --- | --- |\n",
                one_line(&object["description"])
            );
            for (key, field) in object["properties"].as_object().unwrap().iter().filter(|(key, _)| *key != "$schema") {
                assert!(field["description"].is_string(), "`{key}` of {name} has no doc comment");
                let default =
                    field.get("default").filter(|default| !default.is_null() && !default.is_object() && *default != "");
                let default = default.map_or(String::new(), |default| format!("`{default}`"));
                page += &format!("| `{key}` | {} | {default} | {} |\n", holds(field), one_line(&field["description"]));
            }
        }
        for (name, choice) in schema["$defs"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, _)| found.iter().all(|(other, _)| other != *name))
        {
            page += &format!("\n## {name}\n\n{}\n\n", one_line(&choice["description"]));
            for word in choice["anyOf"].as_array().into_iter().flatten().filter(|word| word["const"].is_string()) {
                page += &format!("- {}: {}\n", holds(word), one_line(&word["description"]));
            }
        }
        assert_current(&format!("book/src/reference/json/{kind}.md"), &format!("{}\n", page.trim_end()));
        index += &format!("| [{kind}](json/{kind}.md) | {} |\n", one_line(&schema["description"]));
    }
    let page = format!(
        "<!-- Generated from the engine's declarations. -->\n# JSON files\n\n| file | describes |\n| --- | --- |\n{index}"
    );
    assert_current("book/src/reference/json.md", &page);
}

#[test]
fn the_schemas_accept_the_bundled_files_as_authored_and_refuse_mistakes() {
    let validators: Vec<_> = published_schemas()
        .into_iter()
        .map(|(name, schema)| (name, jsonschema::validator_for(&schema).unwrap()))
        .collect();
    let of = |part: &str| {
        let kind = part.replace("entities", "entity").replace("patches", "patch");
        validators
            .iter()
            .find(|(name, _)| name == kind.trim_end_matches(".json").trim_end_matches('s'))
            .map(|(_, validator)| validator)
    };
    let mut checked = 0;
    for (path, bytes) in tilewright_mods::files().filter(|(path, _)| path.ends_with(".json")) {
        let Some(validator) = path.split('/').nth(1).and_then(of) else { continue };
        // Other validators cannot read comments either.
        let Ok(json) = serde_json::from_slice::<Json>(bytes) else { continue };
        validator.validate(&json).unwrap_or_else(|error| panic!("{}: {error}", repository(path).display()));
        checked += 1;
    }
    assert!(checked > 100);
    let accepts = |folder, text| of(folder).unwrap().is_valid(&serde_json::from_str(text).unwrap());
    assert!(accepts(
        "biomes",
        r#"{ "extends": "a:b", "structures": { "a:tree": null }, "lakes": { "chance": 0.1 }, "height": null }"#
    ));
    assert!(!accepts("blocks", r#"{ "light": { "emits": 16 } }"#) && !accepts("blocks", r#"{ "nmae": "A" }"#));
    assert!(!accepts("patches", r#"[{ "kind": "block" }]"#));
}
