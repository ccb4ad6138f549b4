//! Copies of a world from before its packs changed.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use crate::lock::beside;
use crate::{Problem, database};

pub const FOLDER_SUFFIX: &str = ".backups";
const KEPT: usize = 5;

/// A world's backups, oldest first. Each is a world file of its own.
pub fn backups(world: &Path) -> Vec<PathBuf> {
    numbered(world).into_iter().map(|(_, path)| path).collect()
}

fn folder(world: &Path) -> PathBuf {
    beside(world, FOLDER_SUFFIX)
}

fn numbered(world: &Path) -> Vec<(u32, PathBuf)> {
    let paths = fs::read_dir(folder(world)).into_iter().flatten().flatten().map(|entry| entry.path());
    let number = |path: &Path| path.file_name()?.to_str()?.strip_suffix(".world")?.parse().ok();
    let mut found: Vec<_> = paths.filter_map(|path| Some((number(&path)?, path))).collect();
    found.sort();
    found
}

/// Copies the last commit to a new backup, and only then drops the oldest.
pub fn back_up(connection: &Connection, world: &Path) -> Result<PathBuf, Problem> {
    let earlier = numbered(world);
    let number = earlier.last().map_or(1, |(last, _)| last.saturating_add(1));
    let path = folder(world).join(format!("{number}.world"));
    fs::create_dir_all(folder(world))?;
    database::build(&path, |draft| database::copy(connection, draft))?;
    for (_, old) in earlier.iter().rev().skip(KEPT - 1) {
        let _ = fs::remove_file(old);
    }
    Ok(path)
}
