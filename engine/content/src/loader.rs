//! Loading packs, and loading them again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

use crate::files::Tree;
use crate::load::{self, Cache};
use crate::packs::{Found, Ids, Request, Selection, select};
use crate::{Content, Diagnostic, Library, Manifest, PackCode, Release};

/// Loads one set of packs. Keep it across reloads: it reads and builds again only what has changed.
pub struct Loader {
    library: Library,
    request: Request,
    selection: Selection,
    trees: BTreeMap<Arc<str>, Tree>,
    /// Whether a rescan has just found changes, so that a load need not look again.
    is_current: bool,
    cache: Cache,
}

/// The result of a load.
#[derive(Debug)]
pub struct Loaded {
    /// `None` if any problem is an error.
    pub content: Option<Arc<Content>>,
    /// All that could be built in spite of errors. Its references may not resolve, so it is not to be played.
    pub partial: Arc<Content>,
    /// In load order, then by file and line.
    pub problems: Vec<Diagnostic>,
}

impl Loader {
    /// Each argument is a folder, a zip, a folder of packs, or the id of a pack in `library`.
    pub fn new(library: Library, arguments: impl IntoIterator<Item: Into<String>>) -> Loader {
        Loader::of(
            library,
            Request { arguments: arguments.into_iter().map(Into::into).collect(), ..Request::default() },
        )
    }

    /// For packs in `library`, whatever folders of the same names the current one holds.
    pub fn of_ids(library: Library, ids: impl IntoIterator<Item: Into<String>>) -> Loader {
        Loader::of(library, Request { ids: ids.into_iter().map(Into::into).collect(), ..Request::default() })
    }

    fn of(library: Library, request: Request) -> Loader {
        let selection = select(&library, &request);
        Loader { library, request, selection, trees: BTreeMap::new(), is_current: false, cache: Cache::default() }
    }

    pub fn load(&mut self, code: &mut dyn PackCode) -> Loaded {
        if !self.is_current {
            self.rescan();
        }
        self.is_current = false;
        let (partial, problems) = load::run(&self.selection, &self.trees, &mut self.cache, code);
        let content = (!problems.iter().any(Diagnostic::is_error)).then(|| partial.clone());
        Loaded { content, partial, problems }
    }

    /// Whether any file or pack has changed since the last rescan or load. It reads only what seems to have.
    pub fn rescan(&mut self) -> bool {
        self.rescan_within(None)
    }

    /// As [`Loader::rescan`], trusting that only the files at or under these absolute paths have been written to.
    /// Files that have come or gone are found wherever they are.
    pub fn rescan_touched(&mut self, touched: &[PathBuf]) -> bool {
        self.rescan_within(Some(touched))
    }

    fn rescan_within(&mut self, touched: Option<&[PathBuf]>) -> bool {
        let before = (self.order(), self.trees.len());
        self.selection = select(&self.library, &self.request);
        let (mut changed, mut old) = (false, std::mem::take(&mut self.trees));
        let manifests = || self.selection.packs.iter().map(|pack| &pack.found.manifest);
        let root = |manifest: &Manifest| std::path::absolute(manifest.path.as_ref()?).ok();
        // Any other path, such as that of a folder above, may stand for a change to everything.
        let roots: Vec<_> = manifests().filter_map(root).collect();
        let touched = touched.filter(|all| all.iter().all(|path| roots.iter().any(|root| path.starts_with(root))));
        for manifest in manifests() {
            let inside = touched.zip(root(manifest)).map(|(all, root)| {
                let inside = all.iter().filter_map(|path| path.strip_prefix(&root).ok());
                inside.map(|path| path.to_string_lossy().replace(MAIN_SEPARATOR, "/")).collect::<Vec<_>>()
            });
            let mut tree = old.remove(&manifest.id).unwrap_or_default();
            changed |= tree.rescan(&manifest.location, &manifest.id, inside.as_deref());
            self.trees.insert(manifest.id.clone(), tree);
        }
        self.is_current = changed || before != (self.order(), self.trees.len());
        self.is_current
    }

    /// The folders and zips whose changes matter. Some may not exist at present.
    pub fn watched(&self) -> Vec<PathBuf> {
        let packs = self.selection.packs.iter().filter_map(|pack| pack.found.manifest.path.clone());
        let given = self.request.arguments.iter().map(PathBuf::from);
        let given = given.filter(|path| path.exists() || !self.selection.given.contains(&*path.to_string_lossy()));
        let all: BTreeSet<_> = packs.chain(given).filter_map(|path| std::path::absolute(path).ok()).collect();
        all.iter().filter(|path| !path.ancestors().skip(1).any(|parent| all.contains(parent))).cloned().collect()
    }

    /// The ids of the packs that were asked for, in load order, without their dependencies.
    pub fn given(&self) -> Vec<Arc<str>> {
        let ids = self.selection.packs.iter().map(|pack| pack.found.id());
        ids.filter(|id| self.selection.given.contains(*id)).cloned().collect()
    }

    /// The packs in load order, and what keeps them from loading together, without reading their content.
    pub fn order(&self) -> (Vec<Manifest>, Vec<Diagnostic>) {
        (self.selection.packs.iter().map(|pack| pack.found.manifest.clone()).collect(), self.selection.problems.clone())
    }

    /// A hash of each pack's files at the last load or rescan, the same wherever and however the pack is kept.
    pub fn hashes(&self) -> BTreeMap<Arc<str>, u64> {
        let hash = |tree: &Tree| {
            let mut hasher = Xxh3::new();
            for file in tree.files() {
                hasher.update(file.path.as_bytes());
                hasher.update(&file.hash().to_le_bytes());
            }
            hasher.digest()
        };
        self.trees.iter().map(|(id, tree)| (id.clone(), hash(tree))).collect()
    }

    /// The files that the last load found in a pack, by path.
    pub fn files(&self, pack: &str) -> Result<BTreeMap<String, Vec<u8>>, Box<Diagnostic>> {
        let files = self.trees.get(pack).into_iter().flat_map(Tree::files);
        files.map(|file| Ok((file.path.clone(), file.bytes(crate::limits::ASSET_BYTES)?))).collect()
    }

    /// A schema for every sort of JSON file that the last load's packs can hold: its name, its files as a glob, itself.
    pub fn editor_schemas(&self) -> Vec<(String, String, crate::Json)> {
        let files = self.trees.values().flat_map(Tree::files).filter(|file| load::Kind::is_declared_by(file));
        crate::schema::editor_schemas(files.map(|file| file.read_once(&mut Vec::new(), load::Kind::read)))
    }

    /// The packs that were asked for, as a load found them, to compare with other versions.
    pub fn releases(&self, loaded: &Loaded) -> Vec<Release> {
        let hashes = self.hashes();
        let given =
            self.selection.packs.iter().map(|pack| &pack.found).filter(|pack| self.selection.given.contains(pack.id()));
        let release = |pack: &Found| Release {
            id: pack.id().clone(),
            version: pack.manifest.version.clone(),
            version_span: pack.span("/version").filter(|_| pack.manifest.problems.is_empty()),
            hash: hashes.get(pack.id()).copied().unwrap_or_default(),
            content: loaded.partial.clone(),
        };
        given.map(release).collect()
    }

    /// The sets that `check` and `test` take: each game with the mods that depend on it and those that depend on no
    /// game. The pack `loner` is in a set of its own.
    pub fn groups(&self, loner: &str) -> Vec<Loader> {
        let given = || self.selection.packs.iter().filter(|pack| self.selection.given.contains(pack.found.id()));
        let others = || given().filter(|pack| &**pack.found.id() != loner);
        let games: BTreeSet<_> = others().flat_map(|pack| &pack.games).collect();
        let with = |game: Option<&Arc<str>>| -> Ids {
            let joins =
                others().filter(|pack| pack.games.is_empty() || game.is_some_and(|game| pack.games.contains(game)));
            joins.map(|pack| pack.found.id().clone()).collect()
        };
        let mut groups: Vec<Ids> = games.into_iter().map(|game| with(Some(game))).collect();
        let is_loner_given = self.selection.given.contains(loner);
        if groups.is_empty() && (others().next().is_some() || !is_loner_given) {
            groups.push(with(None));
        }
        groups.extend(is_loner_given.then(|| Ids::from([loner.into()])));
        let loader = |only| Loader::of(self.library.clone(), Request { only: Some(only), ..self.request.clone() });
        groups.into_iter().map(loader).collect()
    }
}
