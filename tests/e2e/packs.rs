//! The Lua tests of the packs in this repository, and of the shared examples.

use crate::support::{Scratch, repository, shared};

fn passes(packs: &[std::path::PathBuf]) {
    let packs: Vec<_> = packs.iter().map(|path| path.to_str().unwrap()).collect();
    let scratch = Scratch::empty();
    scratch.run(&[&["check", "--deny-warnings"], &packs[..]].concat()).exits(0);
    scratch.run(&[&["test"], &packs[..]].concat()).exits(0).says("... ok");
}

#[test]
fn the_api_passes_its_own_tests() {
    passes(&[repository("tests/packs")]);
}

#[test]
fn island_passes_its_own_tests() {
    passes(&[repository("mods/island")]);
    passes(&[repository("mods/examples/wildlife")]);
}

#[test]
#[ignore = "reads ../shared"]
fn the_shared_examples_pass_unchanged() {
    let [flatland, ruby] = ["examples/flatland", "examples/ruby"].map(|path| shared(path).display().to_string());
    let scratch = Scratch::empty();
    scratch.run(&["check", "--deny-warnings", &flatland, &ruby]).exits(0);
    scratch.run(&["test", &ruby]).exits(0).says("4 passed; 0 failed");
    assert_eq!(scratch.eval(&[&flatland], "return world.get(3, 7)"), "flatland:ground");
}

#[test]
fn the_sandbox_passes_its_own_tests() {
    passes(&[repository("mods/core"), repository("mods/sandbox")]);
}

#[test]
fn skirmish_passes_its_own_tests() {
    passes(&[repository("mods/skirmish")]);
}

#[test]
fn the_example_packs_pass_together() {
    passes(&[repository("mods/examples")]);
}
