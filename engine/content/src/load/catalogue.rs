//! What the packs' files are, by the folders that they are in.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::assets::Assets;
use super::foreign::{Conversions, Foreign};
use super::kind::{Kind, OTHER_FOLDERS, built_in, built_in_kinds};
use super::patch::Patch;
use super::source::Source;
use crate::defs::OptionDef;
use crate::files::{File, GAME, MANIFEST, Tree};
use crate::json::Node;
use crate::packs::{Chosen, Selection};
use crate::schema::{Schema, Walk};
use crate::{Code, Diagnostic, Pack, Span, Translations, did_you_mean, ids, limits, suggest};

#[derive(Default)]
pub(crate) struct Catalogue {
    /// In load order.
    pub packs: Vec<Arc<Pack>>,
    /// The built-in ones first.
    pub kinds: Vec<Arc<Kind>>,
    /// By kind, in load order.
    pub(super) sources: FxHashMap<Arc<str>, Vec<Arc<Source>>>,
    /// Those that `when` leaves out, by kind and id.
    pub left_out: BTreeSet<(Arc<str>, Arc<str>)>,
    /// In the order in which they apply.
    pub(crate) patches: Vec<Arc<Patch>>,
    pub(crate) assets: Assets,
    pub translations: Translations,
    /// The `options` of each `pack.json` that has them.
    pub options: BTreeMap<Arc<str>, Node>,
    /// Of every behaviour's file, whether or not it can be read.
    pub behaviour_ids: BTreeSet<Arc<str>>,
    /// Packs whose dependencies are missing or wrong.
    pub shaky: BTreeSet<Arc<str>>,
    /// Packs that may define more than could be read.
    pub doubtful: BTreeSet<Arc<str>>,
}

/// What a file's folder makes it.
#[derive(Clone)]
enum Role {
    Definition(Arc<Kind>),
    Other(&'static str),
    None,
}

impl Catalogue {
    pub(super) fn read(
        selection: &Selection,
        trees: &BTreeMap<Arc<str>, Tree>,
        conversions: &mut Conversions,
        problems: &mut Vec<Diagnostic>,
    ) -> Catalogue {
        let mut catalogue = Catalogue { kinds: built_in_kinds().to_vec(), ..Catalogue::default() };
        let mut listings = Vec::new();
        for chosen in &selection.packs {
            let (id, tree) = (chosen.found.id(), &trees[chosen.found.id()]);
            problems.extend(tree.problems.iter().cloned());
            catalogue.doubtful.extend((!tree.problems.is_empty()).then(|| id.clone()));
            catalogue.shaky.extend(chosen.shaky.then(|| id.clone()));
            catalogue.packs.push(Arc::new(describe(chosen, selection)));
            if let Some(mut options) = chosen.found.node.as_ref().and_then(|node| node.get("options")).cloned() {
                Walk::new(problems).over(&mut options, &Schema::of::<BTreeMap<String, OptionDef>>());
                catalogue.options.insert(id.clone(), options);
            }
            let files = without_case_clashes(tree, problems);
            for file in files.iter().filter(|file| Kind::is_declared_by(file)) {
                catalogue.add_kind(file, problems);
            }
            listings.push(files);
        }
        let (mut definitions, mut assets, mut foreign) = (Vec::new(), Vec::new(), Vec::new());
        for (index, files) in listings.iter().enumerate() {
            let mut roles = FxHashMap::default();
            for &file in files {
                let (folder, _) = file.key.split_once('/').unwrap_or_default();
                let ending = file.key.trim_end_matches(".txt").rsplit('.').next().unwrap_or_default();
                if ["png", "ogg", "wav"].contains(&ending) {
                    assets.push(file);
                    continue;
                }
                if ["jsonc", "json5"].contains(&ending) || ["main.lua", "data.lua"].contains(&&*file.key) {
                    problems.extend(catalogue.near_miss(file, folder));
                    continue;
                }
                if let Some(what) = Foreign::of(file) {
                    foreign.push((what, file, &files[..]));
                    continue;
                }
                let role = match folder {
                    "" if file.key.trim_end_matches(".txt") == GAME => {
                        built_in("game").map_or(Role::None, Role::Definition)
                    }
                    "" => Role::None,
                    _ => roles
                        .entry((folder, ending == "json"))
                        .or_insert_with(|| catalogue.role(file, folder, problems))
                        .clone(),
                };
                match role {
                    Role::Definition(kind) => definitions.push((kind, file)),
                    Role::Other(folder) => catalogue.add_other(index, folder, file, problems),
                    // Reading it lets a rescan tell an edit from a touch.
                    Role::None if file.key == MANIFEST => drop(file.hash()),
                    Role::None => {}
                }
            }
        }
        catalogue.add_definitions(&definitions, problems);
        catalogue.assets = Assets::read(&assets, problems);
        conversions.add(&foreign, &mut catalogue, problems);
        super::assets::replace(&mut catalogue, 0, problems);
        catalogue
    }

    pub fn pack(&self, id: &str) -> Option<&Arc<Pack>> {
        self.packs.iter().find(|pack| &*pack.id == id)
    }

    pub(super) fn definition_count(&self) -> usize {
        self.sources.values().map(Vec::len).sum()
    }

    pub fn sees(&self, pack: &str, other: &str) -> bool {
        pack == other || self.pack(pack).is_some_and(|pack| pack.sees(other))
    }

    pub fn kind(&self, name: &str) -> Option<&Arc<Kind>> {
        self.kinds.iter().find(|kind| &*kind.name == name)
    }

    fn add_kind(&mut self, file: &File, problems: &mut Vec<Diagnostic>) {
        name_of(file, problems);
        let kind = file.read_once(problems, Kind::read);
        match self.kind(&kind.name) {
            Some(first) => problems.push(defined_twice("kind", &kind.name, &first.origin, &kind.origin)),
            None => self.kinds.push(kind),
        }
    }

    /// Called for the first JSON file and the first Lua file of each top folder.
    fn role(&self, file: &File, folder: &str, problems: &mut Vec<Diagnostic>) -> Role {
        let is_json = file.key.trim_end_matches(".txt").ends_with(".json");
        let others = if is_json { &OTHER_FOLDERS[..3] } else { &OTHER_FOLDERS[3..7] };
        let kinds = self.kinds.iter().filter(|kind| is_json && !kind.folder.is_empty());
        let (seen, unseen): (Vec<_>, Vec<_>) =
            kinds.partition(|kind| kind.rust_type.is_some() || self.sees(&file.pack, ids::pack_of(&kind.name)));
        let mut roles: Vec<_> =
            others.iter().map(|&other| (other, other.trim_end_matches('s'), Role::Other(other))).collect();
        for kind in seen.iter().rev() {
            roles.push((
                &kind.folder,
                kind.name.rsplit(':').next().unwrap_or_default(),
                Role::Definition(Arc::clone(kind)),
            ));
        }
        if let [.., first, last] = seen.iter().filter(|kind| kind.folder == folder).collect::<Vec<_>>()[..]
            && !self.sees(ids::pack_of(&last.name), ids::pack_of(&first.name))
        {
            let message = format!("`{folder}/` is the folder of both `{}` and `{}`", first.name, last.name);
            let help = "depend on only one of the two, or add these with `content.define` in `scripts/data.lua`";
            problems.push(Diagnostic::error(Code::BadSchema, message).at(file.span()).with_help(help));
            return Role::None;
        }
        if let Some((.., role)) = roles.iter().find(|(name, ..)| *name == folder) {
            return role.clone();
        }
        if let Some(kind) = unseen.iter().find(|kind| kind.folder == folder) {
            let owner = ids::pack_of(&kind.name);
            let message = format!("`{folder}/` is not read, because `{}` does not depend on `{owner}`", file.pack);
            let help = format!("to define a `{}`, add `{owner}` to `depends` in `pack.json`", kind.name);
            problems.push(Diagnostic::warning(Code::NotADependency, message).at(file.span()).with_help(help));
            return Role::None;
        }
        let meant = suggest(folder, roles.iter().flat_map(|(name, singular, _)| [*name, *singular]));
        let is_known = OTHER_FOLDERS.contains(&folder) || self.kinds.iter().any(|kind| kind.folder == folder);
        let Some((name, _, role)) =
            roles.iter().find(|role| !is_known && (meant == Some(role.0) || meant == Some(role.1)))
        else {
            return Role::None;
        };
        let problem =
            Diagnostic::error(Code::MisspeltFolder, format!("nothing is read from a folder called `{folder}/`"));
        problems.push(problem.at(file.span()).with_help(format!("rename it to `{name}/`")));
        // Reading it as what was meant keeps every use of its files from being an error too.
        role.clone()
    }

    /// For a file that would be read if it had another ending or were in `scripts/`.
    fn near_miss(&self, file: &File, folder: &str) -> Option<Diagnostic> {
        let help = if file.key.ends_with(".lua") {
            "move it into `scripts/`"
        } else if OTHER_FOLDERS[..3].contains(&folder) || self.kinds.iter().any(|kind| kind.folder == folder) {
            (!folder.is_empty() || file.stem() == "game")
                .then_some("end its name in `.json`, which may have comments too")?
        } else {
            return None;
        };
        Some(Diagnostic::warning(Code::BadName, "this file is not read").at(file.span()).with_help(help))
    }

    fn add_other(&mut self, pack: usize, folder: &str, file: &File, problems: &mut Vec<Diagnostic>) {
        match folder {
            "kinds" if file.key.starts_with("kinds/") && file.key.ends_with(".json") => {}
            "kinds" => self.add_kind(file, problems),
            "patches" => {
                check_ending(file, problems);
                file.read_once(problems, Patch::read_file)
                    .into_iter()
                    .for_each(|patch| self.add_patch(patch, problems));
            }
            "lang" => self.add_language(file, problems),
            _ => self.add_lua(pack, folder, file, problems),
        }
    }

    fn add_language(&mut self, file: &File, problems: &mut Vec<Diagnostic>) {
        let language = name_of(file, problems);
        let Some(texts) = file.read_once(problems, read_language) else {
            self.doubtful.insert(file.pack.clone());
            return;
        };
        for (key, text) in texts.fields() {
            self.translations.insert(language, &file.pack, key, text.text().unwrap_or_default());
        }
    }

    fn add_lua(&mut self, pack: usize, folder: &str, file: &File, problems: &mut Vec<Diagnostic>) {
        let source = file.read_once(problems, File::text);
        let pack = Arc::make_mut(&mut self.packs[pack]);
        let (name, first) = if folder == "behaviours" {
            let id: Arc<str> = ids::whole_id(name_of(file, problems), &file.pack).into();
            self.behaviour_ids.insert(id.clone());
            (id.to_string(), source.clone().and_then(|source| pack.behaviours.insert(id, source)))
        } else {
            check_ending(file, problems);
            let inner = file.key.trim_end_matches(".txt").split_once('/').and_then(|(_, inner)| inner.rsplit_once('.'));
            let path = format!("{folder}/{}", inner.unwrap_or_default().0);
            (path.clone(), source.clone().and_then(|source| pack.lua.insert(path, source)))
        };
        if let (Some(first), Some(second)) = (first, source) {
            let noun = if folder == "behaviours" { "behaviour" } else { "script" };
            problems.push(defined_twice(noun, &name, &Span::of_line(&first, 1), &Span::of_line(&second, 1)));
        }
    }

    fn add_definitions(&mut self, files: &[(Arc<Kind>, &File)], problems: &mut Vec<Diagnostic>) {
        let values = AtomicUsize::new(0);
        let read = |(_, file): &(_, &File)| {
            let source =
                (values.load(Ordering::Relaxed) <= limits::TOTAL_VALUES).then(|| file.meaning(Source::read))?;
            values.fetch_add(source.weight, Ordering::Relaxed);
            Some(source)
        };
        let message = if files.len() > limits::DEFINITIONS {
            format!("the packs hold more than {} definitions", limits::DEFINITIONS)
        } else if files.iter().map(|(_, file)| file.size.min(limits::TEXT_BYTES)).sum::<u64>()
            > limits::TOTAL_TEXT_BYTES
        {
            format!("the packs hold more than {} MiB of definitions", limits::TOTAL_TEXT_BYTES >> 20)
        } else {
            let sources: Vec<_> = files.par_iter().with_min_len(64).map(read).collect();
            if values.into_inner() <= limits::TOTAL_VALUES {
                let sources = files.iter().zip(sources.into_iter().flatten());
                return sources.for_each(|((kind, _), source)| self.add_source(&kind.name, source, problems));
            }
            format!("the definitions hold more than {} values", limits::TOTAL_VALUES)
        };
        problems.push(Diagnostic::error(Code::OverLimit, message));
        self.doubtful.extend(self.packs.iter().map(|pack| pack.id.clone()));
    }

    pub(super) fn add_source(&mut self, kind: &Arc<str>, source: Arc<Source>, problems: &mut Vec<Diagnostic>) {
        problems.extend(source.problems.iter().cloned());
        if self.holds(&source.when, problems) {
            match self.sources.get_mut(kind) {
                Some(sources) => sources.push(source),
                None => drop(self.sources.insert(kind.clone(), vec![source])),
            }
        } else {
            self.left_out.insert((kind.clone(), source.id.clone()));
        }
    }

    pub(super) fn add_patch(&mut self, patch: Arc<Patch>, problems: &mut Vec<Diagnostic>) {
        if self.holds(&patch.when, problems) {
            self.patches.push(patch);
        }
    }

    /// Whether all the packs of a `when` are loaded.
    fn holds(&self, when: &[(String, Span)], problems: &mut Vec<Diagnostic>) -> bool {
        let mut holds = true;
        for (other, span) in when {
            let Some(pack) = self.pack(&span.file.pack).filter(|pack| !pack.sees(other)) else { continue };
            holds = false;
            if !pack.absent.contains(other.as_str()) && !self.shaky.contains(&pack.id) {
                let message = format!("`{other}` is not an optional dependency of `{}`", pack.id);
                let problem = Diagnostic::error(Code::NotADependency, message).at(span.clone());
                let known = pack.absent.iter().chain(&pack.dependencies).map(|id| &**id);
                let problem = problem.with_help(format!("add `{other}` to `optional` in `pack.json`"));
                problems.push(problem.with_optional_help(did_you_mean(other, known)));
            }
        }
        holds
    }
}

fn describe(chosen: &Chosen, selection: &Selection) -> Pack {
    let manifest = &chosen.found.manifest;
    let is_absent = |id: &&Arc<str>| selection.packs.iter().all(|other| other.found.id() != *id);
    Pack {
        id: manifest.id.clone(),
        version: manifest.version.clone(),
        name: manifest.name.clone(),
        description: manifest.description.clone(),
        dependencies: chosen.dependencies.clone(),
        absent: manifest.optional.keys().filter(is_absent).cloned().collect(),
        lua: BTreeMap::new(),
        behaviours: BTreeMap::new(),
    }
}

/// In an order that does not depend on letter case.
fn without_case_clashes<'a>(tree: &'a Tree, problems: &mut Vec<Diagnostic>) -> Vec<&'a File> {
    let mut files: Vec<&File> = tree.files().map(|file| &**file).collect();
    files.sort_by(|a, b| a.key.cmp(&b.key));
    files.dedup_by(|second, first| {
        let clashes = second.key == first.key;
        if clashes {
            let message = format!("`{}` and `{}` differ only in letter case", first.path, second.path);
            let help = "rename or delete one; Windows and macOS cannot keep both";
            problems.push(Diagnostic::error(Code::CaseClash, message).at(second.span()).with_help(help));
        }
        clashes
    });
    files
}

fn read_language(file: &File, problems: &mut Vec<Diagnostic>) -> Option<Arc<Node>> {
    let mut node = file.json(problems)?;
    node.take("$schema");
    let not_text = node.fields().map(|(_, text)| text).filter(|text| text.text().is_none());
    for wrong in not_text.chain((!node.is_map()).then_some(&node)) {
        let problem =
            Diagnostic::error(Code::WrongType, "a translation must be a key with a text").at(wrong.span.start());
        problems.push(problem.with_help(r#"write one object, such as `{ "greeting": "Hallo", "block.ore": "Erz" }`"#));
    }
    Some(Arc::new(node))
}

fn check_ending(file: &File, problems: &mut Vec<Diagnostic>) {
    if file.key.ends_with(".txt") {
        let problem = Diagnostic::error(Code::BadName, "the file's name ends in `.txt`").at(file.span());
        problems.push(problem.with_help("take `.txt` off; your file manager may be hiding it"));
    }
}

/// What follows the colon in the id that a file defines.
pub(super) fn name_of<'a>(file: &'a File, problems: &mut Vec<Diagnostic>) -> &'a str {
    check_ending(file, problems);
    let name = file.stem();
    if !ids::is_name(name) {
        let problem = Diagnostic::error(Code::BadName, format!("`{name}` cannot be the name in an id")).at(file.span());
        problems.push(problem.with_help(format!("use letters, digits, `_` and `-`, as in `{}`", ids::to_name(name))));
    }
    name
}

pub(super) fn defined_twice(kind: &str, id: &str, first: &Span, second: &Span) -> Diagnostic {
    Diagnostic::error(Code::DuplicateId, format!("the {kind} `{id}` is defined twice"))
        .at(second.clone())
        .with_related(first.clone(), "first defined here")
        .with_help("rename or delete one of the two")
}
