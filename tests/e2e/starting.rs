//! From an empty folder to a published pack: `new`, `editor`, `bundle` and the tutorial.

use std::fs;

use serde_json::{Value as Json, json};

use crate::support::{Scratch, repository};

fn read_json(scratch: &Scratch, path: &str) -> Json {
    serde_json::from_slice(&fs::read(scratch.path(path)).unwrap()).unwrap()
}

#[test]
fn every_new_pack_passes_check_and_test_at_once() {
    let games: Vec<_> = fs::read_dir(repository("mods")).unwrap().map(|entry| entry.unwrap().path()).collect();
    let games = games.iter().filter(|path| path.join("game.json").exists());
    let mods = games.map(|game| vec!["--for", game.file_name().unwrap().to_str().unwrap()]);
    for options in mods.chain([vec![], vec!["--game", "side"], vec!["--game", "top"]]) {
        let scratch = Scratch::empty();
        scratch.run(&[&["new", "My Pack"], &options[..]].concat()).exits(0).says("`my_pack`");
        scratch.run(&["check", "My Pack", "--deny-warnings"]).exits(0);
        scratch.run(&["test", "My Pack"]).exits(0).says("1 passed; 0 failed");
        assert!(
            fs::read_to_string(scratch.path("My Pack/.github/workflows/check.yml"))
                .unwrap()
                .contains("tilewright test")
        );
    }
}

#[test]
fn new_overwrites_nothing_and_refuses_what_cannot_work() {
    let scratch = Scratch::new();
    scratch.write("mine/blocks/beacon.json", "{}");
    scratch.run(&["new", "mine", "--for", "flat"]).exits(2).says("beacon.json");
    assert_eq!(fs::read_dir(scratch.path("mine")).unwrap().count(), 1);
    scratch.run(&["new", "flat"]).exits(2).says("holds one already");
    scratch.run(&["new", "other", "--for", "sandbx"]).exits(2).says("sandbox");
    scratch.run(&["new", "core", "--for", "sandbox"]).exits(2).says("is taken");
    assert!(!scratch.path("other").exists() && !scratch.path("core").exists());
}

#[test]
fn the_editor_gets_a_schema_for_each_folder_and_keeps_the_users_settings() {
    let scratch = Scratch::empty();
    let theirs = json!({ "fileMatch": ["/notes.json"], "url": "./notes.schema.json" });
    scratch.write("mine/.vscode/settings.json", json!({ "editor.tabSize": 3, "json.schemas": [theirs] }).to_string());
    scratch.run(&["new", "mine", "--for", "sandbox"]).exits(0);
    let spell =
        r#"{ "folder": "spells", "properties": { "mana": { "type": "number", "description": "What it costs." } } }"#;
    scratch.write("mine/kinds/spell.json", spell);
    scratch.run(&["editor", "mine"]).exits(0);

    let settings = read_json(&scratch, "mine/.vscode/settings.json");
    assert_eq!((&settings["editor.tabSize"], &settings["json.schemas"][0]), (&json!(3), &theirs));
    let schema_for = |glob: &str| {
        let entries = settings["json.schemas"].as_array().unwrap().iter().filter(|entry| entry["fileMatch"][0] == glob);
        let [entry] = entries.collect::<Vec<_>>()[..] else { panic!("{glob} is not listed once") };
        read_json(&scratch, &format!("mine/{}", entry["url"].as_str().unwrap()))
    };
    assert_eq!(schema_for("/spells/**/*.json")["properties"]["mana"]["description"], "What it costs.");
    let recipes = jsonschema::validator_for(&schema_for("/recipes/**/*.json")).unwrap();
    assert!(recipes.is_valid(&json!({ "extends": "other" })) && !recipes.is_valid(&json!({ "no_such_key": 1 })));
    assert!(jsonschema::is_valid(
        &schema_for("/blocks/**/*.json"),
        &read_json(&scratch, "mine/blocks/beacon_lit.json")
    ));

    scratch.write("mine/.vscode/settings.json", "// mine\n{}");
    scratch.run(&["editor", "mine"]).exits(0).says("left as it is");
    assert_eq!(fs::read_to_string(scratch.path("mine/.vscode/settings.json")).unwrap(), "// mine\n{}");
}

#[test]
fn a_bundle_is_checked_reproducible_and_free_of_litter() {
    let bundle = |litter: &[&str]| {
        let scratch = Scratch::empty();
        scratch.run(&["new", "mine", "--game", "top"]).exits(0);
        litter.iter().chain(&["LICENSE"]).for_each(|name| scratch.write(&format!("mine/{name}"), "text"));
        scratch.run(&["bundle", "mine"]).exits(0).says("mine-0.1.0.zip");
        scratch.run(&["test", "mine-0.1.0.zip"]).exits(0).says("1 passed");
        (fs::read(scratch.path("mine-0.1.0.zip")).unwrap(), scratch)
    };
    let ((first, scratch), (second, _)) = (bundle(&[]), bundle(&[".env", "old.zip", "blocks/ground.json~"]));
    assert!(first == second);
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(first)).unwrap();
    assert_eq!(zip.by_name("LICENSE").unwrap().last_modified(), Some(zip::DateTime::default()));

    scratch.write("mine/blocks/bad.json", r#"{ "colour": 1 }"#);
    scratch.run(&["bundle", "mine", "--out", "bad.zip"]).exits(1).says("colour");
    assert!(!scratch.path("bad.zip").exists());
}

#[test]
fn completions_know_the_commands() {
    Scratch::empty().run(&["completions", "bash"]).exits(0).says("--deny-warnings");
}

/// Runs each `sh` block, and saves each included file where the text before it says.
#[test]
fn the_tutorial_works_command_by_command() {
    let (scratch, folder) = (Scratch::empty(), repository("book/src/modders"));
    let (mut in_commands, mut save_as, mut output) = (false, "", String::new());
    let page = fs::read_to_string(folder.join("first-mod.md")).unwrap();
    for line in page.lines() {
        if line.starts_with("```") {
            in_commands = line == "```sh";
        } else if in_commands {
            let arguments: Vec<_> = line.strip_prefix("tilewright ").unwrap().split(' ').collect();
            output += &scratch.run(&arguments).exits(0).stdout;
        } else if let Some(rest) = line.strip_prefix("Save this as `") {
            save_as = rest.split('`').next().unwrap();
        } else if let Some(path) = line.strip_prefix("{{#include ") {
            scratch.write(save_as, fs::read(folder.join(path.trim_end_matches('}'))).unwrap());
        }
    }
    assert!(output.contains("2 passed; 0 failed"), "{output}");
    fs::remove_dir_all(scratch.path("springs")).unwrap();
    let lua = "local game = require('@sandbox') game.give(game.player(), { item = 'springs:spring', count = 5 }) return inventory.count(game.player(), 'springs:spring')";
    assert_eq!(scratch.eval(&["springs"], lua), 5);
}
