//! Inheritance, patches, new kinds, the load-time stage and translations.

use serde_json::json;

use super::*;
use crate::support::shared;

const HEALTH: (&str, &str) = ("behaviours/health.lua", "return { settings = { max = 10, regen = 0 } }");

fn on_base(id: &str) -> String {
    manifest(id, r#""depends": { "base": "*" }"#)
}

#[test]
fn patches_go_by_id_tag_and_behaviour_and_children_inherit_them_once() {
    let scratch = Scratch::new();
    let base = [
        HEALTH,
        ("blocks/ore.json", r#"{ "abstract": true, "tags": ["ore"], "light": { "emits": 1 }, "falls": true }"#),
        ("blocks/tin.json", r#"{ "extends": "ore", "walk_cost": 2, "falls": null, "behaviours": { "health": {} } }"#),
        ("blocks/late.json", "{}"),
    ];
    let patches = r##"[
        { "kind": "block", "target": "#base:ore", "merge": { "walk_cost": 9, "light": { "emits": 5 } } },
        { "kind": "block", "target": { "behaviour": "base:health" }, "merge": { "behaviours": { "base:health": { "max": 3 } } } },
        { "kind": "block", "target": "base:late", "ops": [{ "op": "add", "path": "/tags/base:ore", "value": true }] },
        { "kind": "item", "target": "#base:ore", "merge": { "stack": 5 } },
        { "kind": "game", "target": "flat", "merge": { "gravity": 5 } }
    ]"##;
    scratch.pack("base", &base).pack("tweak", &[("pack.json", &on_base("tweak")), ("patches/all.json", patches)]);
    let packs = ["flat", "base", "tweak"];
    let tin = definition(&scratch, "block", "base:tin", &packs);
    assert_eq!([&tin["walk_cost"], &tin["light"]["emits"], &tin["falls"]], [&json!(2), &json!(5), &json!(false)]);
    assert_eq!(tin["behaviours"], json!({ "base:health": { "max": 3, "regen": 0 } }));
    assert_eq!(definition(&scratch, "block", "base:late", &packs)["walk_cost"], 9);
    assert_eq!(definition(&scratch, "item", "base:tin", &packs)["stack"], 5);
    assert_eq!(definition(&scratch, "game", "flat", &packs)["gravity"], 5);
    let ran = scratch.run(&[&["explain", "block", "base:tin"], &packs[..]].concat()).exits(0);
    let written: String =
        ran.stdout.lines().filter(|line| !line.ends_with("default")).map(|line| format!("{line}\n")).collect();
    assert_current("tests/e2e/check/snapshots/explain.txt", &written);
}

#[test]
fn a_tag_stands_for_all_that_carry_it() {
    let scratch = Scratch::new();
    let files = [
        ("blocks/rose.json", r#"{ "tags": ["flower"] }"#),
        ("blocks/daisy.json", r#"{ "tags": ["flower"] }"#),
        ("biomes/meadow.json", r##"{ "plants": { "#flower": 0.1, "rose": 0.5 } }"##),
    ];
    let meadow = definition(scratch.pack("p", &files), "biome", "meadow", &["flat", "p"]);
    assert_eq!(meadow["plants"], json!({ "p:rose": 0.5, "p:daisy": 0.1 }));
}

#[test]
fn menu_elements_are_inserted_moved_and_removed_by_id() {
    let scratch = Scratch::new();
    let menu =
        r#"{ "root": { "children": [{ "id": "a" }, { "id": "box", "children": [{ "id": "b" }, { "id": "c" }] }] } }"#;
    let patch = r##"{ "kind": "menu", "target": "base:hud", "ops": [
        { "op": "add", "path": "#b+", "value": { "id": "new", "type": "image", "sprite": "icon.png" } },
        { "op": "move", "from": "#a", "path": "#c" },
        { "op": "remove", "path": "#b" },
        { "op": "add", "path": "#c/text", "value": "Hi" }
    ] }"##;
    scratch.pack("base", &[("menus/hud.json", menu)]);
    scratch.pack("tweak", &[("pack.json", &on_base("tweak")), ("patches/hud.json", patch)]);
    scratch.write("tweak/icon.png", png([1, 2, 3]));
    let inside = json!([{ "id": "new", "type": "image", "sprite": "tweak:icon.png" }, { "id": "a" }, { "id": "c", "text": "Hi" }]);
    let hud = definition(&scratch, "menu", "hud", &["flat", "base", "tweak"]);
    assert_eq!(hud["root"]["children"], json!([{ "id": "box", "children": inside }]));
}

#[test]
fn a_patch_replaces_a_texture_and_a_behaviour() {
    let scratch = Scratch::new();
    let says = |word: &str| format!(r#"return {{ ["base:ask"] = function(_, event) event.answer = "{word}" end }}"#);
    let cover = r#"{ "kind": "block", "target": "flat:ground", "merge": { "sprite": "old.png" } }"#;
    let parrot = r#"{ "behaviours": { "speak": {} } }"#;
    scratch.pack(
        "base",
        &[("behaviours/speak.lua", &says("old")), ("entities/parrot.json", parrot), ("patches/a.json", cover)],
    );
    let patches = r#"[{ "kind": "behaviour", "target": "base:speak", "replace": "shout" },
        { "kind": "image", "target": "base:old.png", "replace": "new.png" }]"#;
    scratch.pack(
        "tweak",
        &[("pack.json", &on_base("tweak")), ("behaviours/shout.lua", &says("new")), ("patches/a.json", patches)],
    );
    scratch.write("base/old.png", png([255, 0, 0]));
    scratch.write("tweak/new.png", png([0, 255, 0]));
    let ask = r#"return entity.send(entity.spawn("base:parrot", 5, 20), "base:ask", {}).answer"#;
    assert_eq!(scratch.eval(&["flat", "base", "tweak"], ask), "new");

    let picture = |packs: &[&str]| {
        scratch.run(&[&["run", "--screenshot", "shot.png", "--size", "320x180"], packs].concat()).exits(0);
        std::fs::read(scratch.path("shot.png")).unwrap()
    };
    let (original, replaced) = (picture(&["flat", "base"]), picture(&["flat", "base", "tweak"]));
    scratch.write("base/old.png", png([0, 255, 0]));
    assert!(replaced != original && replaced == picture(&["flat", "base"]));
}

#[test]
fn strangers_that_disagree_get_a_warning_until_a_pack_settles_it() {
    let scratch = Scratch::new();
    let set = |cost: u32| {
        format!(r#"{{ "kind": "block", "target": "flat:ground", "merge": {{ "falls": true, "walk_cost": {cost} }} }}"#)
    };
    let by_ops = r#"{ "kind": "block", "target": "flat:ground", "ops": [{ "op": "replace", "path": "/walk_cost", "value": 3 }] }"#;
    scratch
        .pack("mud", &[("patches/a.json", &set(2))])
        .pack("tar", &[("patches/a.json", by_ops)])
        .pack("wet", &[("patches/a.json", &set(2))]);
    snapshot("clash", &scratch, &["flat", "mud", "tar"]);
    scratch.run(&["check", "flat", "mud", "tar", "--deny-warnings"]).exits(1);
    assert!(codes(&scratch, &["flat", "mud", "wet"]).is_empty());
    let both = manifest("peace", r#""depends": { "mud": "*", "tar": "*" }"#);
    scratch.pack("peace", &[("pack.json", &both), ("patches/a.json", &set(4))]);
    assert!(codes(&scratch, &["flat", "mud", "tar", "peace"]).is_empty());
}

const SPELL: &str = r#"{
  "folder": "spells",
  "type": "object",
  "required": ["summons"],
  "properties": {
    "summons": { "type": "string", "id_of": "entity" },
    "after": { "type": "string", "id_of": "spell" },
    "cost": { "type": "object", "propertyNames": { "id_of": "item" }, "default": { "dust": 1 } },
    "power": { "type": "integer", "default": 1 }
  }
}"#;

#[test]
fn a_new_kind_gets_all_that_built_in_ones_do() {
    let scratch = Scratch::new();
    let base = [
        ("kinds/spell.json", SPELL),
        ("items/dust.json", "{}"),
        ("spells/crate.json", r#"{ "summons": "flat:crate" }"#),
    ];
    let patch = r#"{ "kind": "base:spell", "target": "base:crate", "merge": { "power": 4 } }"#;
    let more = r#"{ "extends": "base:crate", "after": "base:crate" }"#;
    scratch
        .pack("base", &base)
        .pack("more", &[("pack.json", &on_base("more")), ("spells/more.json", more), ("patches/a.json", patch)]);
    let packs = ["flat", "base", "more"];
    let expected =
        json!({ "summons": "flat:crate", "power": 4, "after": "base:crate", "cost": { "base:dust": 1 }, "tags": {} });
    assert_eq!(definition(&scratch, "spell", "more:more", &packs), expected);

    let mut game = scratch.console(&packs);
    scratch.write("base/kinds/spell.json", SPELL.replace(r#""dust": 1"#, r#""dust": 7"#));
    assert_eq!(game.eval(r#"return content.get("base:spell", "more:more").cost["base:dust"]"#), 7);

    scratch.write("more/spells/bad.json", r#"{ "after": "base:crat", "powr": 2 }"#);
    scratch.write("base/kinds/far.json", r#"{ "properties": { "a": { "$ref": "other.json" } } }"#);
    scratch.write("base/kinds/loop.json", r##"{ "$ref": "#" }"##);
    scratch.write("base/kinds/odd.json", r#"{ "properties": { "a": { "id_of": "blok", "defualt": "x" } } }"#);
    scratch.write("base/kinds/typo.json", r#"{ "folder": "blocks", "type": "strng" }"#);
    snapshot("kinds", &scratch, &packs);
}

#[test]
fn the_load_time_stage_sees_every_pack_and_is_traced_to_its_line() {
    let scratch = Scratch::new();
    let data = r#"for _, id in content.list("block", "all:ore") do
	local ore = content.get("block", id)
	content.define("item", id:gsub(":", "_") .. "_dust", { name = ore.name .. " dust", stack = ore.walk_cost, behaviours = {} })
	content.patch({ kind = "block", target = id, merge = { falls = true } })
end"#;
    scratch
        .pack("dust", &[("scripts/data.lua", data)])
        .pack("zinc", &[("blocks/ore.json", r#"{ "tags": ["all:ore"] }"#)]);
    let packs = ["flat", "dust", "zinc"];
    assert_eq!(definition(&scratch, "item", "dust:zinc_ore_dust", &packs)["name"], "Ore dust");
    assert_eq!(definition(&scratch, "block", "zinc:ore", &packs)["falls"], true);
    scratch.run(&["explain", "item", "zinc_ore_dust", "flat", "dust", "zinc"]).says("dust/scripts/data.lua:3:2");
    scratch.write("zinc/blocks/ore.json", r#"{ "tags": ["all:ore"], "walk_cost": 0.5 }"#);
    snapshot("load_time_stage", &scratch, &packs);
}

#[test]
#[ignore = "reads ../shared"]
fn every_case_of_the_json_patch_suite_passes() {
    let read = |name| serde_json::from_slice::<Vec<Json>>(&std::fs::read(shared(name)).unwrap()).unwrap();
    let mut cases = [read("outside/json-patch/tests.json"), read("outside/json-patch/spec_tests.json")].concat();
    cases.retain(|case| case["disabled"] != true);
    assert_eq!(cases.len(), 108);
    for mut case in cases {
        // A definition is an object in which `null` removes, so each document goes inside a list in one.
        for operation in case["patch"].as_array_mut().unwrap() {
            for key in ["path", "from"] {
                if let Some(path) = operation[key].as_str().filter(|path| path.is_empty() || path.starts_with('/')) {
                    operation[key] = format!("/around/0/doc{path}").into();
                }
            }
        }
        let scratch = Scratch::new();
        let (document, patch) = (
            json!({ "around": [{ "doc": case["doc"] }] }),
            json!({ "kind": "doc", "target": "it", "ops": case["patch"] }),
        );
        scratch.pack(
            "p",
            &[
                ("kinds/doc.json", "{}"),
                ("docs/it.json", &document.to_string()),
                ("patches/it.json", &patch.to_string()),
            ],
        );
        match case.get("expected") {
            Some(expected) => {
                assert_eq!(&definition(&scratch, "doc", "it", &["flat", "p"])["around"][0]["doc"], expected, "{case}")
            }
            None => assert_eq!(codes(&scratch, &["flat", "p"]).len(), 1, "{case}"),
        }
    }
}
