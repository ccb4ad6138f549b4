//! The files of a pack, wherever it is kept.

mod archive;
mod file;
mod folder;
mod text;
mod tree;

pub(crate) use file::File;
pub(crate) use tree::{Location, MemoryFiles, Tree};

pub(crate) const MANIFEST: &str = "pack.json";
pub(crate) const GAME: &str = "game.json";

/// Whether a file or folder is something that a system or an editor left behind.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name == "__MACOSX" || name == "node_modules"
}

/// Whether a file's name ends as one that packs hold does, or as an editor may save one.
fn is_known_type(name: &str) -> bool {
    const OURS: [&str; 8] = [".json", ".lua", ".luau", ".png", ".ogg", ".wav", ".json.txt", ".lua.txt"];
    const FOREIGN: [&str; 8] = [".aseprite", ".ase", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj"];
    OURS.iter().chain(&FOREIGN).chain(&[".jsonc", ".json5"]).any(|ending| has_ending(name, ending))
}

pub(crate) fn has_ending(name: &str, ending: &str) -> bool {
    let start = name.len().checked_sub(ending.len());
    start.is_some_and(|start| name.as_bytes()[start..].eq_ignore_ascii_case(ending.as_bytes()))
}
