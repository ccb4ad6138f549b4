//! The places in which packs are looked for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Found, Manifest};
use crate::files::{GAME, Location, MANIFEST, MemoryFiles, has_ending, is_litter};

/// Where to find the packs that are named by id. Places are searched in the order in which they were added.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub(super) shelves: Vec<Shelf>,
}

#[derive(Clone, Debug)]
pub(super) enum Shelf {
    Folder(PathBuf),
    Memory(Vec<Arc<MemoryFiles>>),
}

impl Library {
    /// Adds a folder of packs and zips. It need not exist.
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Library {
        self.shelves.push(Shelf::Folder(folder.into()));
        self
    }

    /// Adds packs that are in memory. Each folder with a `pack.json` is one: `("core/pack.json", bytes)`.
    pub fn with_files<P: Into<String>, B: Into<Cow<'static, [u8]>>>(
        mut self,
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Library {
        let files: Vec<(String, Cow<[u8]>)> =
            files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect();
        let roots = files.iter().filter_map(|(path, _)| path.strip_suffix(MANIFEST)?.strip_suffix('/'));
        let mut packs: BTreeMap<String, Vec<_>> = roots.map(|root| (root.to_owned(), Vec::new())).collect();
        for (path, bytes) in files {
            let slash =
                path.rmatch_indices('/').map(|(slash, _)| slash).find(|&slash| packs.contains_key(&path[..slash]));
            if let Some(slash) = slash {
                packs.entry(path[..slash].to_owned()).or_default().push((path[slash + 1..].to_owned(), bytes));
            }
        }
        let packs = packs.into_iter().map(|(name, files)| Arc::new(MemoryFiles { name, files }));
        self.shelves.push(Shelf::Memory(packs.collect()));
        self
    }

    /// Every pack that can be named by id, sorted by id. Of several with one id, it is the first found.
    pub fn list(&self) -> Vec<Manifest> {
        let found = self.shelves.iter().flat_map(Shelf::packs).rev();
        found.map(|pack| (pack.id().clone(), pack.manifest)).collect::<BTreeMap<_, _>>().into_values().collect()
    }
}

impl Shelf {
    pub fn packs(&self) -> Vec<Found> {
        match self {
            Shelf::Folder(folder) => locations(folder).into_iter().map(Found::read).collect(),
            Shelf::Memory(packs) => packs.iter().map(|pack| Found::read(Location::Memory(pack.clone()))).collect(),
        }
    }
}

/// The packs at a path: a zip, a pack's folder, or a folder of those.
pub(super) fn locations(path: &Path) -> Vec<Location> {
    const DEPTH: usize = 3;
    if path.is_file() {
        let is_manifest = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST));
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        return vec![if is_manifest { Location::Folder(folder.into()) } else { Location::Zip(path.into()) }];
    }
    let mut found = Vec::new();
    search(path, DEPTH, &mut found);
    found
}

fn search(folder: &Path, depth: usize, found: &mut Vec<Location>) {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> =
        entries.map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path())).collect();
    names.retain(|(name, _)| !is_litter(name) && name != "__macosx");
    names.sort();
    if names.iter().any(|(name, _)| name == MANIFEST) {
        return found.push(Location::Folder(folder.into()));
    }
    let before = found.len();
    for (name, path) in &names {
        if has_ending(name, ".zip") && path.is_file() {
            found.push(Location::Zip(path.clone()));
        } else if depth > 0 && path.is_dir() {
            search(path, depth - 1, found);
        }
    }
    let is_sign_of_pack =
        |name: &str| name.starts_with(MANIFEST) || [GAME, "blocks", "behaviours", "patches"].contains(&name);
    if found.len() == before && names.iter().any(|(name, _)| is_sign_of_pack(name)) {
        found.push(Location::Folder(folder.into()));
    }
}
