use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use super::*;
use crate::{Format, Json, SourceFile, Span, Value, render};

fn any_json() -> impl Strategy<Value = Json> {
    let leaf = prop_oneof![
        Just(Json::Null),
        any::<bool>().prop_map(Json::from),
        (-9..9).prop_map(Json::from),
        ".{0,3}".prop_map(Json::from)
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        let fields = prop::collection::vec(("[ab0]", inner.clone()), 0..4);
        prop_oneof![prop::collection::vec(inner, 0..4).prop_map(Json::from), fields.prop_map(Json::from_iter)]
    })
}

fn file(text: String) -> Arc<SourceFile> {
    Arc::new(SourceFile { name: "a.json".into(), text, ..SourceFile::default() })
}

fn node(json: &Json) -> Node {
    Node::from_json(json, &Span::nowhere())
}

fn spans_hold_their_values(node: &Node) -> bool {
    let written = serde_json::from_str::<Json>(&node.span.file.text[node.span.range.clone()]);
    let mut children = node.items().iter().chain(node.fields().map(|(_, field)| field));
    written.is_ok_and(|written| written == node.to_json()) && children.all(spans_hold_their_values)
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_value_is_read_with_its_own_span(json in any_json()) {
        let node = parse(&file(format!("{json:#}")), &mut Vec::new()).unwrap();
        prop_assert!(node.to_json() == json && spans_hold_their_values(&node));
    }

    #[test]
    fn any_text_gives_a_value_or_a_problem_that_can_be_shown(text in r#"([\[\]{}:,"\\/*“” \n\r\t\x00é😀'.e-]|true|1|u00|"a"){0,16}"#) {
        let mut problems = Vec::new();
        prop_assert!(parse(&file(text), &mut problems).is_some() || !problems.is_empty());
        for format in [Format::Human, Format::Json, Format::Github, Format::Sarif] {
            prop_assert!(problems.is_empty() || render(&problems, format).contains("a.json"));
        }
    }

    #[test]
    fn serde_and_lua_read_a_tree_as_they_read_json(json in any_json()) {
        prop_assert_eq!(&<Json as serde::Deserialize>::deserialize(node(&json).view()).unwrap(), &json);
        let value = Value::from(&json);
        prop_assert_eq!(Node::from_lua(&value, &Span::nowhere()).to_json(), value.to_json());
    }

    #[test]
    fn fields_of_any_number_keep_their_order_and_are_found(steps in prop::collection::vec((0..20, 0..30u8), 0..80)) {
        let (mut ours, mut theirs) = (Fields::default(), indexmap::IndexMap::new());
        for (step, (action, key)) in steps.into_iter().enumerate() {
            let key = key.to_string();
            match action {
                0 => {
                    ours.retain(|own, _| !own.ends_with(&key));
                    theirs.retain(|own: &String, _| !own.ends_with(&key));
                }
                1..5 => prop_assert_eq!(ours.remove(&key).map(|old| old.to_json()), theirs.shift_remove(&key)),
                _ => {
                    ours.insert(key.as_str().into(), node(&step.into()));
                    theirs.insert(key, Json::from(step));
                }
            }
            prop_assert!(ours.entries().iter().map(|(key, _)| key.as_str()).eq(theirs.keys()));
            prop_assert!(theirs.iter().all(|(key, value)| ours.get(key).map(Node::to_json).as_ref() == Some(value)));
        }
    }

    #[test]
    fn merging_agrees_with_another_implementation(mut json in any_json(), patch in any_json()) {
        let mut ours = node(&json);
        ours.merge(node(&patch));
        json_patch::merge(&mut json, &patch);
        prop_assert_eq!(ours.to_json(), json);
    }

    #[test]
    fn operations_agree_with_another_implementation(
        mut json in any_json(),
        value in any_json(),
        op in "add|remove|replace|move|copy|test",
        (path, from) in ("(/[ab01-]){1,2}", "(/[ab01]){1,2}"),
    ) {
        let (operation, mut ours) = (json!({ "op": op, "path": path, "from": from, "value": value }), node(&json));
        let applied = Operation::read(&node(&operation)).unwrap().apply(&mut ours, &mut 1000);
        let expected = json_patch::patch(&mut json, &[serde_json::from_value(operation).unwrap()]);
        prop_assert_eq!(applied.ok().map(|()| ours.to_json()), expected.ok().map(|()| json));
    }
}
