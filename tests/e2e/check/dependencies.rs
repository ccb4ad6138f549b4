//! Which packs load, and in what order.

use super::*;

fn packs(manifests: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::empty();
    manifests.iter().for_each(|(id, more)| scratch.write(&format!("packs/{id}/pack.json"), manifest(id, more)));
    scratch
}

#[test]
fn a_missing_pack_and_a_wrong_version_name_the_chain_and_nothing_that_follows() {
    let scratch = packs(&[
        ("top", r#""depends": { "middle": "^1" }"#),
        ("middle", r#""depends": { "nowhere": "^2", "bottom": ">=1.5" }"#),
        ("bottom", ""),
    ]);
    scratch.write("packs/top/blocks/a.json", r#"{ "extends": "nowhere:thing", "sprite": "bottom:textures/new.png" }"#);
    scratch.write("packs/middle/scripts/main.lua", r#"require("@nowhere/tools")"#);
    snapshot("missing_dependency", &scratch, &["top", "--packs", "packs"]);
}

#[test]
fn cycles_copies_conflicts_and_bad_manifests_are_reported() {
    let scratch = packs(&[
        ("a", r#""depends": { "b": "*" }"#),
        ("b", r#""depends": { "c": "*" }"#),
        ("c", r#""depends": { "a": "*" }"#),
        ("d", r#""conflicts": { "e": "<2", "a": ">=2" }"#),
        ("e", r#""conflicts": { "d": "*" }"#),
    ]);
    scratch.write("packs/e copy/pack.json", r#"{ "id": "e", "version": "1.1.0" }"#);
    scratch
        .write("packs/f/pack.json", r#"{ "id": "F f", "version": "1.0", "depend": {}, "optional": { "a": "one" } }"#);
    snapshot("tangled_packs", &scratch, &["packs"]);
}

#[test]
fn the_order_is_fixed_whatever_the_arguments_and_optional_cycles_load() {
    let scratch = Scratch::new();
    let links = [
        ("a", r#""optional": { "b": "*" }"#),
        ("b", r#""optional": { "a": "*" }"#),
        ("c", r#""optional": { "d": "*" }"#),
        ("d", ""),
    ];
    for (id, optional) in links {
        let patch = format!(r#"{{ "kind": "block", "target": "flat:ground", "merge": {{ "tags": ["{id}"] }} }}"#);
        let manifest = manifest(id, &format!(r#""depends": {{ "flat": "*" }}, {optional}"#));
        scratch.pack(id, &[("pack.json", &manifest), ("patches/tag.json", &patch)]);
    }
    for packs in [["flat", "a", "b", "c", "d"], ["d", "c", "b", "a", "flat"]] {
        let ground = definition(&scratch, "block", "flat:ground", &packs);
        assert_eq!(ground["tags"].as_object().unwrap().keys().collect::<Vec<_>>(), ["d:d", "c:c", "a:a", "b:b"]);
    }
}

#[test]
fn when_makes_definitions_and_patches_wait_for_an_optional_pack() {
    let scratch = packs(&[("main", r#""optional": { "extra": "^1" }"#), ("extra", "")]);
    scratch.write("packs/extra/blocks/gem.json", r#"{ "walk_cost": 3 }"#);
    scratch.write("packs/main/blocks/plain.json", "{}");
    scratch.write("packs/main/blocks/fancy.json", r#"{ "when": ["extra"], "extends": "extra:gem" }"#);
    let patch = r#"{ "when": ["extra"], "kind": "block", "target": "plain", "merge": { "falls": true } }"#;
    scratch.write("packs/main/patches/both.json", patch);
    assert_eq!(definition(&scratch, "block", "plain", &["packs/main"])["falls"], false);
    scratch.run(&["explain", "block", "main:fancy", "packs/main"]).exits(2).says("no block is called `main:fancy`");
    assert_eq!(definition(&scratch, "block", "plain", &["packs"])["falls"], true);
    assert_eq!(definition(&scratch, "block", "fancy", &["packs"])["walk_cost"], 3);

    scratch.write("packs/main/blocks/eager.json", r#"{ "extends": "extra:gem" }"#);
    scratch.write("packs/main/blocks/follower.json", r#"{ "extends": "fancy" }"#);
    scratch.write("packs/main/blocks/lost.json", r#"{ "when": ["extar"] }"#);
    snapshot("optional_packs", &scratch, &["packs/main"]);
}

#[test]
fn each_game_is_checked_with_its_own_mods_and_two_cannot_be_played() {
    let scratch = Scratch::new();
    scratch.pack("other", &[("pack.json", &manifest("other", "")), ("game.json", "{}")]);
    scratch.pack("anywhere", &[("pack.json", &manifest("anywhere", "")), ("blocks/a.json", r#"{ "falls": 1 }"#)]);
    assert_eq!(codes(&scratch, &["flat", "other", "anywhere"]), ["wrong-type"]);
    scratch.run(&["run", "flat", "other"]).exits(1).says("error[two-games]");
    scratch.run(&["check", "flta", "--packs", "."]).exits(2).says("did you mean `flat`?");
}
