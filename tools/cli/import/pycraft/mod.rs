//! Converts Pycraft's blocks, biomes, structures and menus to a pack for the sandbox.

mod assets;
mod biome;
mod block;
mod fields;
mod menu;
mod structure;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use tilewright_content::formats::{Result, snake_case};
use tilewright_content::{AIR, Json, limits};

use self::fields::Fields;
use crate::draft::{self, Draft};

const GAME: &str = "sandbox";
const MAX_FILES: usize = 50_000;

struct Importer<'a> {
    folder: &'a Path,
    draft: &'a mut Draft,
    /// Each block that is named, and whether it is ground.
    named_blocks: BTreeMap<String, bool>,
    named_structures: BTreeSet<String>,
    /// Each definition's path in the pack, and the file that it came from.
    defined: BTreeMap<String, String>,
    /// The file that is being converted.
    file: String,
}

pub fn convert(folder: &Path, draft: &mut Draft) -> Result<()> {
    if draft.id == GAME {
        return Err(format!("the new pack cannot be called `{GAME}`, which is the game that it is for"));
    }
    let mut files = Vec::new();
    list(folder, limits::FOLDER_DEPTH, &mut files)?;
    let (named_blocks, named_structures, defined, file) = Default::default();
    let mut importer = Importer { folder, draft, named_blocks, named_structures, defined, file };
    for path in files.iter().filter(|path| path.extension().is_some_and(|ending| ending == "json" || ending == "txt")) {
        importer.file = path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/");
        importer.convert_file(path).map_err(|why| format!("{}: {why}", importer.file))?;
    }
    if importer.defined.is_empty() {
        return Err("it holds no block, biome, structure or menu of Pycraft's; to import a map, name its file".into());
    }
    importer.add_missing_structures();
    importer.add_missing_blocks()?;
    draft.add_manifest([GAME].into());
    Ok(())
}

/// In the same order on every system. Links to folders are not followed.
fn list(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<()> {
    let unreadable = |error| format!("cannot read {}: {error}", folder.display());
    let mut entries = folder.read_dir().and_then(Iterator::collect::<std::io::Result<Vec<_>>>).map_err(unreadable)?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        match entry.file_type().map_err(unreadable)?.is_dir() {
            _ if depth == 0 || files.len() == MAX_FILES => return Err("it holds too many files or folders".into()),
            true => list(&entry.path(), depth - 1, files)?,
            false => files.push(entry.path()),
        }
    }
    Ok(())
}

/// The name that an id of Pycraft's has in the pack.
fn name_of(id: &str) -> String {
    snake_case(id.rsplit(':').next().unwrap_or(id))
}

impl Importer<'_> {
    /// Pycraft gave its folders no fixed names, so a file is known by what it holds.
    fn convert_file(&mut self, path: &Path) -> Result<()> {
        let bytes = draft::read(path)?;
        let is_unicode = std::str::from_utf8(&bytes).is_ok();
        let (text, ..) = if is_unicode { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 }.decode(&bytes);
        if path.extension().is_some_and(|ending| ending == "txt") {
            let is_structure = text.lines().next().is_some_and(|line| line.matches(';').count() >= 2);
            return if is_structure { self.structure(&text) } else { Ok(()) };
        }
        let json: Json = serde_json::from_str(&text).map_err(|error| error.to_string())?;
        let mut fields = Fields::of(&json);
        let has = |key| json.get(key).is_some();
        let id = fields.text("id")?.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into());
        match () {
            () if has("elements") => self.menu(&name_of(&id), &mut fields)?,
            () if has("generation") || has("tiles") => self.biome(&name_of(&id), &mut fields)?,
            () if matches!(&*name_of(&id), AIR | structure::VOID) => return Ok(()),
            () if has("sprites") || has("block_type") => self.block(&name_of(&id), &mut fields)?,
            () => {
                self.warn("it is not a block, a biome or a menu, and is left out".into());
                return Ok(());
            }
        }
        self.warn_of_unread(fields);
        Ok(())
    }

    fn define(&mut self, folder: &str, name: &str, definition: &Json) -> Result<()> {
        let path = format!("{folder}/{name}.json");
        self.draft.add_json(&path, definition);
        self.defined
            .insert(path, self.file.clone())
            .map_or(Ok(()), |first| Err(format!("{first} defines `{name}` too")))
    }

    fn use_block(&mut self, id: &str, is_ground: bool) -> String {
        let name = name_of(id);
        if name != AIR {
            *self.named_blocks.entry(name.clone()).or_default() |= is_ground;
        }
        name
    }

    fn warn(&mut self, message: String) {
        self.draft.warn(format!("{}: {message}", self.file));
    }

    fn warn_of_unread(&mut self, fields: Fields) {
        fields.unread().for_each(|key| self.warn(format!("`{key}` is not a field of Pycraft's, and is left out")));
    }
}
