//! Schemas that packs write: kinds, and behaviours' settings.

use serde_json::json;

use super::Schema;
use crate::json::{Data, Node};
use crate::{BehaviourDecl, Code, Diagnostic, Json, Span, did_you_mean, ids};

const ONE_SCHEMA: [&str; 10] = [
    "additionalProperties",
    "propertyNames",
    "items",
    "contains",
    "not",
    "if",
    "then",
    "else",
    "unevaluatedProperties",
    "unevaluatedItems",
];
const SCHEMA_LISTS: [&str; 4] = ["allOf", "anyOf", "oneOf", "prefixItems"];
const SCHEMA_MAPS: [&str; 5] = ["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];
const OTHER_KEYWORDS: &str = "type enum const default description title examples required minimum maximum \
    exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern format minItems maxItems uniqueItems \
    minContains maxContains minProperties maxProperties dependentRequired deprecated readOnly $ref $comment id_of";
/// Where a schema describes only a part of a value, so that keys which it does not list may still be right.
const PARTIAL: [&str; 6] = ["allOf", "not", "if", "then", "else", "dependentSchemas"];

impl Schema {
    pub fn authored(mut node: Node, problems: &mut Vec<Diagnostic>) -> Option<Schema> {
        let before = problems.len();
        let combines = node.to_json().to_string().contains("\"allOf\"");
        prepare(&mut node, true, combines, problems);
        let sound = !problems[before..].iter().any(Diagnostic::is_error);
        sound.then(|| Schema::compile(&node).map_err(|problem| problems.push(*problem)).ok())?
    }

    pub fn of_settings(behaviour: &BehaviourDecl, problems: &mut Vec<Diagnostic>) -> Option<Schema> {
        let mut required = Vec::new();
        let mut root = Node::from_json(&json!({ "type": "object" }), &Span::of_line(&behaviour.file, 1));
        let mut properties = Node::empty(root.span.clone());
        for (name, setting) in &behaviour.settings {
            let mut schema = match setting {
                Json::Bool(_) => json!({ "type": "boolean", "default": setting }),
                Json::Number(_) => json!({ "type": "number", "default": setting }),
                Json::String(_) => json!({ "type": "string", "default": setting }),
                schema => schema.clone(),
            };
            if let Some(keywords) =
                schema.as_object_mut().filter(|keywords| keywords.get("required").is_some_and(Json::is_boolean))
                && keywords.shift_remove("required") == Some(true.into())
            {
                required.push(name);
            }
            let span = Span::of_lua_field(&behaviour.file, "settings", name);
            if schema.as_object().is_some_and(|all| !all.is_empty() && !keywords().any(|known| all.contains_key(known)))
            {
                let problem = Diagnostic::error(
                    Code::BadSchema,
                    format!("a table in `settings` is a schema, and `{name}` is not one"),
                );
                problems.push(
                    problem
                        .at(span)
                        .with_help(r#"to make it the default, write `{ type = "object", default = { … } }`"#),
                );
                return None;
            }
            properties.set(name, Node::from_json(&schema, &span));
        }
        root.set("required", Node::from_json(&json!(required), &root.span));
        root.set("properties", properties);
        Schema::authored(root, problems)
    }
}

/// Makes kinds' names whole, refuses unknown keys where nothing says otherwise, and finds misspelt keywords.
fn prepare(node: &mut Node, close: bool, combines: bool, problems: &mut Vec<Diagnostic>) {
    node.empty_table_to_map();
    let Data::Map(keywords) = &mut node.data else {
        if !matches!(node.data, Data::Bool(_)) {
            let problem = Diagnostic::error(Code::BadSchema, format!("{} is not a schema", node.summary()));
            let help = "describe the value, with a `type` such as `array` and a `default`";
            problems.push(problem.at(node.span.clone()).with_help(help));
        }
        return;
    };
    // These would let a `$ref` mean something outside the file.
    keywords.retain(|keyword, _| !["$schema", "$id", "$dynamicRef", "$anchor"].contains(&keyword));
    for (keyword, value) in keywords.iter_mut() {
        let keyword = keyword.as_str();
        let close = !(PARTIAL.contains(&keyword) || combines && ["$defs", "definitions"].contains(&keyword));
        if SCHEMA_MAPS.contains(&keyword) {
            value.empty_table_to_map();
        }
        match &mut value.data {
            _ if ONE_SCHEMA.contains(&keyword) => prepare(value, close, combines, problems),
            Data::List(items) if SCHEMA_LISTS.contains(&keyword) => {
                items
                    .iter_mut()
                    .for_each(|item| prepare(item, close && item.get("type").is_some(), combines, problems));
            }
            Data::Map(fields) if SCHEMA_MAPS.contains(&keyword) => {
                fields.values_mut().for_each(|field| prepare(field, close, combines, problems));
            }
            Data::Text(kind) if keyword == "id_of" => *kind = ids::whole_kind(kind, &value.span.file.pack).into(),
            _ => problems.extend(misspelt(keyword, value)),
        }
    }
    let opens = ["additionalProperties", "patternProperties", "unevaluatedProperties", "allOf", "$ref", "if"];
    let branches = ["anyOf", "oneOf"].into_iter().filter_map(|keyword| node.get(keyword)).flat_map(Node::items);
    let is_open = opens.iter().any(|keyword| node.get(keyword).is_some())
        || branches.into_iter().any(|branch| branch.get("properties").is_some() || branch.get("$ref").is_some());
    if close && !is_open && node.get("properties").is_some() {
        node.set("additionalProperties", Node::new(Data::Bool(false), node.span.clone()));
    }
}

/// Schemas may carry keywords of their own, so only one that is nearly a known one is reported.
fn misspelt(keyword: &str, value: &Node) -> Option<Diagnostic> {
    let help = match keyword {
        _ if keywords().any(|known| known == keyword) => return None,
        "min" | "max" => format!("did you mean `{keyword}imum`?"),
        _ => did_you_mean(keyword, keywords())?,
    };
    let problem = Diagnostic::warning(Code::BadSchema, format!("`{keyword}` means nothing in a schema"));
    Some(problem.at(value.key_span().clone()).with_help(help))
}

fn keywords<'a>() -> impl Iterator<Item = &'a str> {
    OTHER_KEYWORDS.split(' ').chain(ONE_SCHEMA).chain(SCHEMA_LISTS).chain(SCHEMA_MAPS)
}
