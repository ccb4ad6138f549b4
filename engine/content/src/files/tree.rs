//! The list of a pack's files, kept across reloads so that only what changed is read again.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::file::{File, Store};
use super::{GAME, MANIFEST, archive, folder, is_known_type, is_litter};
use crate::{Code, Diagnostic};

/// A pack that is in the binary or was made by a test.
#[derive(Debug, PartialEq)]
pub(crate) struct MemoryFiles {
    pub name: String,
    pub files: Vec<(String, Cow<'static, [u8]>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Location {
    Folder(PathBuf),
    Zip(PathBuf),
    Memory(Arc<MemoryFiles>),
}

/// What can be told of a file without reading it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp {
    pub size: u64,
    pub version: u128,
}

pub(super) struct Listed {
    pub path: String,
    pub stamp: Stamp,
    /// Whether it is so new that another write could leave its stamp as it is.
    pub fresh: bool,
    pub store: Store,
}

#[derive(Default)]
pub(super) struct Listing {
    pub files: Vec<Listed>,
    /// Each with the path that it is about.
    pub problems: Vec<(String, Diagnostic)>,
}

impl Location {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Location::Folder(path) | Location::Zip(path) => Some(path),
            Location::Memory(_) => None,
        }
    }

    /// What diagnostics put before the paths of its files, so that editors and CI can find them.
    pub fn prefix(&self) -> Arc<str> {
        let name = match self {
            Location::Memory(pack) => pack.name.clone(),
            Location::Folder(path) | Location::Zip(path) => {
                let here = std::env::current_dir().unwrap_or_default();
                let path = path.strip_prefix(here).or_else(|_| path.strip_prefix(".")).unwrap_or(path);
                path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
            }
        };
        if name.is_empty() { "".into() } else { format!("{}/", name.trim_end_matches('/')).into() }
    }

    fn list(&self, only_top: bool, unchanged: &FxHashMap<&str, Stamp>) -> Listing {
        match self {
            Location::Folder(root) => folder::list(root, only_top, unchanged),
            Location::Zip(path) => archive::list(path),
            Location::Memory(pack) => {
                let files = pack.files.iter().enumerate();
                let files = files.filter(|(_, (path, _))| is_known_type(path) && !path.split('/').any(is_litter));
                let files = files.map(|(index, (path, bytes))| Listed {
                    path: path.clone(),
                    stamp: Stamp { size: bytes.len() as u64, version: bytes.as_ptr().addr() as u128 },
                    fresh: false,
                    store: Store::Memory(pack.clone(), index),
                });
                Listing { files: files.collect(), problems: Vec::new() }
            }
        }
    }

    fn list_top(&self) -> Listing {
        self.list(true, &FxHashMap::default())
    }

    /// Its `pack.json`, as a file of the pack `id`, and whether it has a `game.json`.
    pub fn manifest(&self, id: &Arc<str>) -> (Result<File, Vec<Diagnostic>>, bool) {
        let listing = self.list_top();
        let is_game = listing.files.iter().any(|file| file.path.eq_ignore_ascii_case(GAME));
        (self.manifest_in(listing, id), is_game)
    }

    /// A file in its own folder, found without listing the others.
    pub fn top_file(&self, id: &Arc<str>, name: &str) -> Option<File> {
        let file = self.list_top().files.into_iter().find(|file| file.path.eq_ignore_ascii_case(name))?;
        Some(File::new(id, &self.prefix(), file.path, file.stamp.size, file.store))
    }

    fn manifest_in(&self, mut listing: Listing, id: &Arc<str>) -> Result<File, Vec<Diagnostic>> {
        let prefix = self.prefix();
        listing.files.sort_by(|a, b| b.path.cmp(&a.path));
        let named = |name: &str| listing.files.iter().find(|file| file.path.eq_ignore_ascii_case(name));
        let open = |file: &Listed| File::new(id, &prefix, file.path.clone(), file.stamp.size, file.store.clone());
        if let Some(file) = named(MANIFEST) {
            return Ok(open(file));
        }
        let missing = Diagnostic::error(Code::NoManifest, format!("the pack has no `{MANIFEST}`"));
        if let Some(file) = named("pack.json.txt").or_else(|| named("pack.json.json")) {
            let help = format!("rename `{}` to `{MANIFEST}`; your file manager may be hiding its ending", file.path);
            return Err(vec![missing.at(open(file).span()).with_help(help)]);
        }
        if listing.problems.is_empty() {
            let help = format!(r#"create it, with `{{ "id": "{id}", "version": "1.0.0" }}`"#);
            listing.problems.push((MANIFEST.into(), missing.with_help(help)));
        }
        Err(place(listing.problems, id, &prefix))
    }
}

fn place(mut problems: Vec<(String, Diagnostic)>, pack: &Arc<str>, prefix: &str) -> Vec<Diagnostic> {
    problems.sort_by(|a, b| a.0.cmp(&b.0));
    let at = |(path, problem): (String, Diagnostic)| {
        let name = format!("{prefix}{path}").trim_end_matches('/').to_owned();
        let file = Arc::new(crate::SourceFile { pack: pack.clone(), path, name, text: String::new() });
        problem.at(crate::Span { file, range: 0..0 })
    };
    problems.into_iter().map(at).collect()
}

#[derive(Default)]
pub(crate) struct Tree {
    prefix: Arc<str>,
    /// Sorted by path, each with its stamp and whether it was fresh.
    entries: Vec<(Arc<File>, Stamp, bool)>,
    pub problems: Vec<Diagnostic>,
}

impl Tree {
    pub fn files(&self) -> impl Iterator<Item = &Arc<File>> {
        self.entries.iter().map(|(file, ..)| file)
    }

    /// Lists the files again, keeping those that are as they were, and says whether any differ.
    /// With `touched`, a file that it already had counts as unchanged unless it is at or under one of those paths.
    pub fn rescan(&mut self, location: &Location, pack: &Arc<str>, touched: Option<&[String]>) -> bool {
        let prefix = location.prefix();
        let is_untouched = |file: &File| touched.is_some_and(|all| !all.iter().any(|path| file.path.starts_with(path)));
        let unchanged = self.entries.iter().filter(|(file, _, fresh)| !fresh && is_untouched(file));
        let mut listing = location.list(false, &unchanged.map(|(file, stamp, _)| (&*file.path, *stamp)).collect());
        listing.files.par_sort_unstable_by(|a, b| a.path.cmp(&b.path));
        let problems = place(listing.problems, pack, &prefix);
        let mut changed = problems != self.problems || listing.files.len() != self.entries.len();
        let mut before = std::mem::take(&mut self.entries).into_iter().filter(|_| prefix == self.prefix).peekable();
        let mut entries = Vec::with_capacity(listing.files.len());
        for Listed { path, stamp, fresh, store } in listing.files {
            while before.next_if(|(file, ..)| file.path < path).is_some() {}
            let file = match before.next_if(|(file, ..)| file.path == path) {
                Some((file, old, false)) if old == stamp && file.was_read() => file,
                Some((file, ..)) if file.equals(&store, stamp.size) => file,
                other => {
                    changed |= other.is_none_or(|(file, old, _)| old != stamp || file.was_read());
                    Arc::new(File::new(pack, &prefix, path, stamp.size, store))
                }
            };
            entries.push((file, stamp, fresh));
        }
        *self = Tree { prefix, entries, problems };
        changed
    }
}
