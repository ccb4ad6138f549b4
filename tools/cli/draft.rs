//! The files of a new or imported pack, which are all made before any is written.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use tilewright_content::formats::snake_case;
use tilewright_content::{Image, Json, Library, Loader, limits};

use crate::outcome::{Failure, Outcome};

pub struct Draft {
    folder: PathBuf,
    pub id: String,
    /// Whether the pack is being started, and not added to.
    pub is_new: bool,
    pub warnings: Vec<String>,
    files: BTreeMap<String, Vec<u8>>,
}

impl Draft {
    pub fn new(folder: &Path) -> Outcome<Draft> {
        let whole = std::path::absolute(folder).map_err(|error| Failure::cannot("write", folder, error))?;
        let name = snake_case(&whole.file_name().unwrap_or_default().to_string_lossy());
        let mut id: String = name.chars().filter(char::is_ascii).collect();
        if !id.starts_with(|first: char| first.is_ascii_lowercase()) {
            id.insert_str(0, "pack_");
        }
        let (is_new, warnings, files) = (!folder.join("pack.json").exists(), Vec::new(), BTreeMap::new());
        let mut draft = Draft { folder: folder.into(), id, is_new, warnings, files };
        if !is_new && let Some(id) = Loader::new(Library::default(), [draft.argument()]).given().first() {
            draft.id = id.to_string();
        }
        Ok(draft)
    }

    /// The pack, as the other commands take it.
    pub fn argument(&self) -> String {
        self.folder.to_string_lossy().into_owned()
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.folder.join(path).exists()
    }

    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), bytes.into());
    }

    pub fn add_json(&mut self, path: impl Into<String>, json: &Json) {
        self.add(path, format!("{json:#}\n"));
    }

    pub fn add_image(&mut self, path: &str, image: &Image) -> Result<(), String> {
        self.add(path, image.to_png().map_err(|error| error.to_string())?);
        Ok(())
    }

    /// Writes `pack.json` if the pack is new.
    pub fn add_manifest(&mut self, depends: BTreeSet<&str>) {
        if self.is_new {
            let depends: Json = depends.into_iter().filter(|&id| id != self.id).map(|id| (id, "*")).collect();
            self.add_json("pack.json", &json!({ "id": self.id, "version": "0.1.0", "depends": depends }));
        }
    }

    pub fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Writes the files that are not there yet and says how many, unless any is there with other contents.
    pub fn write(&self) -> Outcome<usize> {
        let mut new = Vec::new();
        for (path, bytes) in self.files.iter().map(|(path, bytes)| (self.folder.join(path), bytes)) {
            match std::fs::read(&path) {
                Ok(old) if old == *bytes => {}
                Ok(_) => return Err(Failure::cannot("write", &path, "it exists already, so nothing was written")),
                Err(error) if error.kind() == ErrorKind::NotFound => new.push((path, bytes)),
                Err(error) => return Err(Failure::cannot("write", &path, error)),
            }
        }
        for (path, bytes) in &new {
            let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            let written = folder.and_then(|()| std::fs::File::create_new(path)?.write_all(bytes));
            written.map_err(|error| Failure::cannot("write", path, error))?;
        }
        Ok(new.len())
    }
}

/// Reads an ordinary file that a pack could hold.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    let unreadable = |why: &dyn std::fmt::Display| format!("cannot read {}: {why}", path.display());
    let facts = path.metadata().map_err(|error| unreadable(&error))?;
    if !facts.is_file() || facts.len() > limits::ASSET_BYTES {
        return Err(unreadable(&format_args!("it is not a file of at most {} MiB", limits::ASSET_BYTES >> 20)));
    }
    std::fs::read(path).map_err(|error| unreadable(&error))
}

/// A bright colour that belongs to a name, for what has no picture yet.
pub fn color_of(name: &str) -> [u8; 4] {
    let [red, green, blue, ..] =
        xxhash_rust::xxh3::xxh3_64(name.as_bytes()).to_le_bytes().map(|level| 64 + level / 4 * 3);
    [red, green, blue, 255]
}

pub fn hex([red, green, blue, _]: [u8; 4]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
