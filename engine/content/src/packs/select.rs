//! From `PACK…` arguments to the packs of a load.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;
use std::sync::Arc;

use semver::VersionReq;

use super::library::locations;
use super::{Found, Library, order};
use crate::json::escape;
use crate::{Code, Diagnostic, did_you_mean};

pub(crate) type Ids = BTreeSet<Arc<str>>;
pub(super) type Packs = BTreeMap<Arc<str>, Found>;

#[derive(Default)]
pub(crate) struct Selection {
    /// In load order.
    pub packs: Vec<Chosen>,
    pub given: Ids,
    pub problems: Vec<Diagnostic>,
}

pub(crate) struct Chosen {
    pub found: Found,
    /// The loaded packs that it depends on, directly or not, optional ones included.
    pub dependencies: Ids,
    /// The games among itself and the packs that it cannot do without.
    pub games: Ids,
    /// Whether something that it depends on is missing or wrong, so that what it fails to find there is no news.
    pub shaky: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Request {
    /// Paths or ids.
    pub arguments: Vec<String>,
    pub ids: Vec<String>,
    /// Leaves out the packs that it does not name, unless the others need them.
    pub only: Option<Ids>,
}

pub(crate) fn select(library: &Library, request: &Request) -> Selection {
    let only = request.only.as_ref();
    let shelves = library.shelves.iter().map(|_| OnceCell::new()).collect();
    let mut search = Search { library, shelves, problems: Vec::new(), needed_by: BTreeMap::new() };
    let mut offered = search.given(request);
    let mut packs: Packs = offered.extract_if(.., |id, _| only.is_none_or(|only| only.contains(id))).collect();
    let given: Ids = packs.keys().cloned().collect();

    let mut queue: VecDeque<_> = given.iter().cloned().collect();
    while let Some(id) = queue.pop_front() {
        for (needed, range) in packs[&id].manifest.depends.clone() {
            if !packs.contains_key(&needed)
                && let Some(found) = offered.remove(&needed).or_else(|| search.find(&needed, &range))
            {
                search.needed_by.insert(needed.clone(), id.clone());
                packs.insert(needed.clone(), found);
                queue.push_back(needed);
            }
        }
    }

    let unsound: Ids =
        packs.values().filter(|pack| !search.check_links(pack, &packs)).map(|pack| pack.id().clone()).collect();
    let mut problems = search.problems;
    let chosen = order::load_order(&packs, &mut problems).into_iter().map(|id| {
        let mut dependencies = order::reachable(&packs, &id, true);
        dependencies.remove(&id);
        let needed = order::reachable(&packs, &id, false).into_iter().chain([id.clone()]);
        Chosen {
            found: packs[&id].clone(),
            games: needed.filter(|id| packs[id].manifest.is_game).collect(),
            shaky: unsound.contains(&id) || !unsound.is_disjoint(&dependencies),
            dependencies,
        }
    });
    Selection { packs: chosen.collect(), given, problems }
}

struct Search<'a> {
    library: &'a Library,
    /// Each is read only when a pack is looked for on it.
    shelves: Vec<OnceCell<Vec<Found>>>,
    /// The pack that brought in each one that was not given.
    needed_by: BTreeMap<Arc<str>, Arc<str>>,
    problems: Vec<Diagnostic>,
}

impl Search<'_> {
    fn shelves(&self) -> impl Iterator<Item = &Vec<Found>> {
        self.shelves.iter().zip(&self.library.shelves).map(|(read, shelf)| read.get_or_init(|| shelf.packs()))
    }

    fn given(&mut self, request: &Request) -> Packs {
        let (mut found, mut named) = (Vec::new(), request.ids.iter().map(String::as_str).collect::<BTreeSet<_>>());
        for argument in &request.arguments {
            let at_path = locations(Path::new(argument));
            if at_path.is_empty() {
                named.insert(argument.as_str());
            }
            found.extend(
                at_path
                    .into_iter()
                    .map(|location| (location.path().and_then(|path| path.canonicalize().ok()), location)),
            );
        }
        found.sort_by_cached_key(|(real, location)| (real.clone(), location.prefix()));
        found.dedup_by(|a, b| a.0 == b.0);
        let mut packs = Packs::new();
        for pack in found.into_iter().map(|(_, location)| Found::read(location)) {
            match packs.get(pack.id()) {
                Some(first) => self.problems.push(two_copies(first, &pack)),
                None => drop(packs.insert(pack.id().clone(), pack)),
            }
        }
        for id in named {
            match packs.remove(id).or_else(|| self.find(id, &VersionReq::STAR)) {
                Some(pack) => drop(packs.insert(pack.id().clone(), pack)),
                None => self.problems.push(self.no_such_pack(id)),
            }
        }
        packs
    }

    fn no_such_pack(&self, argument: &str) -> Diagnostic {
        let message = match std::fs::read_dir(argument) {
            Ok(_) => format!("the folder `{argument}` has no `pack.json` and holds no packs"),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                format!("`{argument}` is not a folder, a zip or the id of an installed or bundled pack")
            }
            Err(error) => format!("`{argument}` cannot be read: {error}"),
        };
        Diagnostic::error(Code::NoSuchPack, message).with_optional_help(did_you_mean(argument, self.known_ids()))
    }

    fn known_ids(&self) -> impl Iterator<Item = &str> {
        self.shelves().flatten().map(|pack| &**pack.id())
    }

    /// The first pack with this id whose version fits, or else the first with this id.
    fn find(&mut self, id: &str, range: &VersionReq) -> Option<Found> {
        let copies = self.shelves().map(|shelf| shelf.iter().filter(|pack| &**pack.id() == id).collect::<Vec<_>>());
        let mut best = Vec::new();
        for copies in copies {
            let fits = copies.iter().any(|pack| pack.satisfies(range));
            if fits || best.is_empty() {
                best = copies;
            }
            if fits {
                break;
            }
        }
        best.sort_by_key(|pack| !pack.satisfies(range));
        let (found, problem) = (Found::clone(best.first()?), best.get(1).map(|second| two_copies(best[0], second)));
        self.problems.extend(problem);
        Some(found)
    }

    /// Reports what is wrong with a pack's `pack.json` and its links, and says whether it has all that it needs.
    fn check_links(&mut self, pack: &Found, packs: &Packs) -> bool {
        let (id, manifest) = (pack.id(), &pack.manifest);
        let mut problems = Vec::new();
        for (section, links) in [("depends", &manifest.depends), ("optional", &manifest.optional)] {
            for (other, range) in links {
                let problem = match packs.get(other) {
                    Some(found) if !found.satisfies(range) => {
                        let version = &found.manifest.version;
                        let message = format!("`{id}` needs `{other}` {range}, but the version found is {version}");
                        let help = format!(
                            "get a version of `{other}` in that range, or one of `{id}` that works with {version}"
                        );
                        let mut problem = Diagnostic::error(Code::WrongVersion, message).with_help(help);
                        problem.related.extend(found.span("/version").map(|span| (span, "found here".into())));
                        problem
                    }
                    None if section == "depends" => {
                        let known =
                            self.known_ids().chain(packs.keys().map(|id| &**id)).filter(|known| *known != &**id);
                        Diagnostic::error(
                            Code::MissingDependency,
                            format!("`{id}` needs `{other}` {range}, which was not found"),
                        )
                        .with_help(format!("install `{other}`, give its path too, or name its folder with `--packs`"))
                        .with_optional_help(did_you_mean(other, known))
                    }
                    _ => continue,
                };
                problems
                    .push(pack.blame(&format!("/{section}/{}", escape(other)), self.with_chain(problem, id, other)));
            }
        }
        let sound = problems.is_empty() && manifest.problems.is_empty();
        self.problems.extend(manifest.problems.iter().cloned().chain(problems));
        for (other, range) in &manifest.conflicts {
            let Some(found) = packs.get(other).filter(|found| other != id && range.matches(&found.manifest.version))
            else {
                continue;
            };
            let mutual = found.manifest.conflicts.get(id).is_some_and(|range| range.matches(&manifest.version));
            if !mutual || id < other {
                let message = format!("`{id}` cannot be loaded with `{other}` {}", found.manifest.version);
                let mut problem = Diagnostic::error(Code::Conflict, message).with_help("leave one of the two out");
                for needed in [id, other] {
                    if let Some(dependant) = self.needed_by.get(needed) {
                        problem = problem.with_note(self.chain(dependant, needed));
                    }
                }
                self.problems.push(pack.blame(&format!("/conflicts/{}", escape(other)), problem));
            }
        }
        sound
    }

    fn with_chain(&self, problem: Diagnostic, id: &Arc<str>, needed: &str) -> Diagnostic {
        if self.needed_by.contains_key(id) { problem.with_note(self.chain(id, needed)) } else { problem }
    }

    /// "`a` needs `b`, which needs `c`", from a pack that was given.
    fn chain(&self, id: &Arc<str>, needed: &str) -> String {
        let mut chain: Vec<&str> =
            std::iter::successors(Some(id), |id| self.needed_by.get(*id)).map(|id| &**id).collect();
        chain.reverse();
        chain.push(needed);
        order::describe_chain(&chain)
    }
}

fn two_copies(first: &Found, second: &Found) -> Diagnostic {
    let place = |pack: &Found| {
        format!("{} in `{}`", pack.manifest.version, pack.manifest.location.prefix().trim_end_matches('/'))
    };
    let message = format!("there are two copies of `{}`: {} and {}", first.id(), place(first), place(second));
    second.blame(
        "/id",
        Diagnostic::error(Code::DuplicatePack, message).with_help("remove one, or give it an id of its own"),
    )
}
