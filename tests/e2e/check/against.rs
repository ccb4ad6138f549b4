//! `check --against`.

use super::*;

fn versions() -> Scratch {
    let scratch = Scratch::new();
    for folder in ["old", "new"] {
        scratch.pack(
            folder,
            &[
                ("pack.json", &manifest("p", r#""depends": { "flat": "*" }"#)),
                ("blocks/ore.json", r#"{ "renamed_from": ["rock"] }"#),
                ("items/gem.json", "{}"),
                ("behaviours/grow.lua", "return {\n\tstate = { age = 0, home = { x = 0 } },\n}"),
            ],
        );
    }
    scratch
}

#[test]
fn what_would_hurt_worlds_is_reported() {
    let scratch = versions();
    scratch.run(&["check", "flat", "new", "--against", "old", "--deny-warnings"]).exits(0);
    std::fs::rename(scratch.path("new/items/gem.json"), scratch.path("new/items/gems.json")).unwrap();
    scratch.write("new/blocks/ore.json", "{}");
    scratch.write(
        "new/behaviours/grow.lua",
        "return {\n\tstate = { age = \"young\", home = { x = false }, more = 1 },\n}",
    );
    snapshot("against", &scratch, &["flat", "new", "--against", "old"]);
}

#[test]
fn a_rename_with_a_higher_version_is_fine() {
    let scratch = versions();
    std::fs::remove_file(scratch.path("new/items/gem.json")).unwrap();
    scratch.write("new/items/jewel.json", r#"{ "renamed_from": ["gem"] }"#);
    scratch.write("new/pack.json", r#"{ "id": "p", "version": "1.1.0", "depends": { "flat": "*" } }"#);
    scratch.run(&["check", "flat", "new", "--against", "old", "--deny-warnings"]).exits(0);
    scratch.run(&["check", "flat", "new", "--against", "nowhere"]).exits(2).says("no earlier version");
}
