//! The packs that can be played. Their manifests are read at once, and the rest is checked on another thread.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, SystemTime};

use serde_json::json;
use tilewright_content::{Image, Json, Library, Loader, Manifest};
use tilewright_script::LuaCode;

use super::controls::Action;
use super::links::{self, Manifests};
use crate::Home;

const LOOK_PERIOD: Duration = Duration::from_secs(1);
/// A larger icon is not worth its memory in a list.
const LARGEST_ICON: u32 = 512;

/// What loading a pack showed.
#[derive(Default)]
struct Checked {
    obstacle: Option<Json>,
    icon: Option<Arc<Image>>,
    actions: Vec<Action>,
}

type Results = Receiver<(Arc<str>, Checked)>;

pub struct Catalog {
    pub library: Library,
    pub manifests: Manifests,
    folder: PathBuf,
    shell: String,
    checked: BTreeMap<Arc<str>, Checked>,
    /// The check that is under way, and how many packs it has left.
    checking: Option<(Results, usize)>,
    /// The folder's entries when it was last listed.
    entries: Vec<(PathBuf, Option<SystemTime>)>,
    since_look: Duration,
    has_news: bool,
}

fn check(library: &Library, pack: &Manifest) -> Checked {
    let loaded = Loader::of_ids(library.clone(), [&*pack.id]).load(&mut LuaCode::default());
    let icon = pack.icon().filter(|icon| icon.width.max(icon.height) <= LARGEST_ICON).map(Arc::new);
    let actions = Action::all_of(&loaded.partial).filter(|action| action.pack() == &*pack.id).collect();
    Checked { obstacle: links::broken(&loaded.problems), icon, actions }
}

impl Catalog {
    pub fn new(library: Library, home: &Home, shell: &str) -> Catalog {
        let (manifests, checked, checking, entries, since_look, has_news) = Default::default();
        let (folder, shell) = (home.mods(), shell.into());
        let mut catalog =
            Catalog { library, manifests, folder, shell, checked, checking, entries, since_look, has_news };
        // The player is told to put mods there. If it cannot be made, installing says why.
        _ = std::fs::create_dir_all(&catalog.folder);
        catalog.list();
        catalog.has_news = false;
        catalog
    }

    /// Reads the manifests again.
    pub fn list(&mut self) {
        self.entries = self.folder_entries();
        let packs = self.library.list().into_iter().filter(|pack| *pack.id != self.shell);
        self.manifests = packs.map(|pack| (pack.id.clone(), pack)).collect();
        self.checked.retain(|id, _| self.manifests.contains_key(id));
        self.has_news = true;
    }

    /// Begins to load each pack, to find its errors and its actions.
    pub fn check(&mut self) {
        let (sender, results) = channel();
        let (library, mut packs) = (self.library.clone(), Vec::from_iter(self.manifests.values().cloned()));
        packs.sort_by_key(|pack| self.checked.contains_key(&pack.id));
        let count = packs.len();
        let check_all =
            move || packs.iter().try_for_each(|pack| sender.send((pack.id.clone(), check(&library, pack)))).is_ok();
        let thread = std::thread::Builder::new().name("checking packs".into()).stack_size(8 << 20).spawn(check_all);
        self.checking = thread.ok().map(|_| (results, count));
    }

    pub fn stop_checking(&mut self) {
        self.checking = None;
    }

    /// Lists and checks again if something has been put in the folder or taken out.
    pub fn notice_changes(&mut self, elapsed: Duration) {
        self.since_look += elapsed;
        if self.since_look >= LOOK_PERIOD {
            self.since_look = Duration::ZERO;
            if self.folder_entries() != self.entries {
                self.list();
                self.check();
            }
        }
    }

    fn folder_entries(&self) -> Vec<(PathBuf, Option<SystemTime>)> {
        let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.map(|entry| (entry.path(), entry.metadata().and_then(|file| file.modified()).ok())).collect()
    }

    /// Whether anything has changed since the last call.
    pub fn take_news(&mut self) -> bool {
        if let Some((results, left)) = &mut self.checking {
            for (id, checked) in results.try_iter() {
                self.checked.insert(id, checked);
                (*left, self.has_news) = (*left - 1, true);
            }
        }
        std::mem::take(&mut self.has_news)
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.checked.values().flat_map(|checked| &checked.actions)
    }

    /// What the shell is told. The icons that it names are added to `pictures`.
    pub fn describe(&self, pictures: &mut BTreeMap<String, Arc<Image>>) -> Json {
        let describe = |pack: &Manifest| {
            let (needs, checked) = (links::with_needs(&self.manifests, [&*pack.id]), self.checked.get(&pack.id));
            let mut obstacles = links::obstacles(&needs);
            obstacles.extend(checked.filter(|_| obstacles.is_empty()).and_then(|checked| checked.obstacle.clone()));
            let icon = checked.and_then(|checked| checked.icon.clone()).map(|icon| {
                let id = format!("icon:{}", pack.id);
                pictures.insert(id.clone(), icon);
                id
            });
            let origin = match &pack.path {
                Some(path) if path.starts_with(&self.folder) => "installed",
                Some(_) => "given",
                None => "bundled",
            };
            json!({
                "id": pack.id, "name": pack.name, "version": pack.version, "description": pack.description,
                "origin": origin, "is_game": pack.is_game, "icon": icon, "depends": pack.depends, "obstacles": obstacles,
                "games": needs.iter().filter(|pack| pack.is_game).map(|game| &game.id).collect::<Vec<_>>(),
            })
        };
        let packs: Vec<_> = self.manifests.values().map(describe).collect();
        let checked = packs.len().saturating_sub(self.checking.as_ref().map_or(0, |(_, left)| *left));
        json!({ "packs": packs, "checked": checked, "folder": self.folder.to_string_lossy() })
    }
}
