//! Every definition of every kind, parents first. Those whose inputs have not changed are kept.

use std::collections::hash_map;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::behaviours::Behaviours;
use super::catalogue::defined_twice;
use super::entry::{Entry, Inputs};
use super::patch::{Patch, Target};
use super::source::{Source, Written};
use super::{Catalogue, Kind};
use crate::json::Node;
use crate::packs::Ids;
use crate::{Code, Definition, Diagnostic, limits};

/// In nearly the order of their files, which is nearly that of their ids and of their memory.
type Entries = IndexMap<Arc<str>, Arc<Entry>, FxBuildHasher>;

#[derive(Default)]
pub(crate) struct Resolved {
    /// By kind.
    current: FxHashMap<Arc<str>, Entries>,
    /// What earlier builds had. A draft lacks what the load-time stage adds, and the next build wants it again.
    spare: FxHashMap<Arc<str>, Entries>,
    /// Which packs see which, on which the warnings of clashes depend.
    dependencies: Vec<(Arc<str>, Ids)>,
}

impl Resolved {
    pub fn of_kind(&self, kind: &str) -> impl Iterator<Item = &Arc<Entry>> {
        self.current.get(kind).into_iter().flat_map(Entries::values)
    }

    pub fn get(&self, kind: &str, id: &str) -> Option<&Arc<Entry>> {
        self.current.get(kind)?.get(id)
    }

    pub(super) fn forget_unused(&mut self) {
        self.spare.clear();
    }

    pub(super) fn update(&mut self, catalogue: &Catalogue, behaviours: &Behaviours, problems: &mut Vec<Diagnostic>) {
        let dependencies = catalogue.packs.iter().map(|pack| (pack.id.clone(), pack.dependencies.clone())).collect();
        if self.dependencies != dependencies {
            *self = Resolved { dependencies, ..Resolved::default() };
        }
        for (kind, entries) in self.current.drain() {
            match self.spare.entry(kind) {
                hash_map::Entry::Occupied(mut spare) => spare.get_mut().extend(entries),
                hash_map::Entry::Vacant(spare) => drop(spare.insert(entries)),
            }
        }
        let values = AtomicUsize::new(0);
        for kind in &catalogue.kinds {
            let entries = self.resolve(kind, catalogue, behaviours, &values, problems);
            problems.extend(entries.values().flat_map(|entry| entry.problems.iter().cloned()));
            self.current.insert(kind.name.clone(), entries);
        }
        if values.into_inner() > limits::TOTAL_VALUES {
            let message = format!("the definitions hold more than {} values", limits::TOTAL_VALUES);
            problems.push(Diagnostic::error(Code::OverLimit, message));
        }
    }

    fn resolve(
        &self,
        kind: &Arc<Kind>,
        catalogue: &Catalogue,
        behaviours: &Behaviours,
        values: &AtomicUsize,
        problems: &mut Vec<Diagnostic>,
    ) -> Entries {
        let patches = Patches::of(kind, catalogue);
        let mut waiting = unique_sources(kind, catalogue, problems);
        let is_item = &*kind.name == "item";
        if is_item {
            waiting.extend(self.blocks_changed_as_items(&waiting, &patches));
        }
        let named: FxHashSet<_> = waiting.iter().filter_map(|source| Some(&*source.extends.as_ref()?.0)).collect();
        let parents: FxHashSet<_> =
            waiting.iter().map(|source| &source.id).filter(|id| named.contains(&***id)).cloned().collect();
        let mut unbuilt = parents.clone();
        let (mut entries, spare) =
            (Entries::with_capacity_and_hasher(waiting.len(), Default::default()), self.spare.get(&kind.name));
        for generation in 0.. {
            let has_to_wait =
                |source: &Source| source.extends.as_ref().is_some_and(|(parent, _)| unbuilt.contains(&**parent));
            let mut ready: Vec<_> = waiting.extract_if(.., |source| !has_to_wait(source)).collect();
            let is_stuck = ready.is_empty() || generation > limits::INHERITANCE;
            if is_stuck {
                problems.extend(ready.first().map(too_many_ancestors));
                report_cycles(&waiting, problems);
                ready.append(&mut waiting);
            }
            let build = |source: Arc<Source>| {
                let parent =
                    source.extends.as_ref().filter(|_| !is_stuck).and_then(|(parent, _)| entries.get(&**parent));
                let mut inputs = Inputs {
                    kind: kind.clone(),
                    parent: parent.cloned(),
                    block: if is_item { self.block_as_item(&source.id).cloned() } else { None },
                    patches: patches.offered_to(&source.id),
                    is_parent: parents.contains(&*source.id),
                    source,
                };
                if values.load(Ordering::Relaxed) > limits::TOTAL_VALUES {
                    inputs.source =
                        Arc::new(Source::unread(inputs.source.id.clone(), inputs.source.origin.clone(), Vec::new()));
                }
                let kept = spare
                    .and_then(|spare| spare.get(&inputs.source.id))
                    .filter(|old| old.is_current(&inputs, behaviours));
                let entry = kept.cloned().unwrap_or_else(|| Arc::new(Entry::build(inputs, catalogue, behaviours)));
                values.fetch_add(entry.weight, Ordering::Relaxed);
                entry
            };
            for entry in ready.into_par_iter().with_min_len(64).map(build).collect::<Vec<_>>() {
                if entry.inputs.is_parent {
                    unbuilt.remove(entry.id());
                }
                entries.insert(entry.id().clone(), entry);
            }
            if waiting.is_empty() {
                break;
            }
        }
        entries
    }

    fn block_as_item(&self, id: &str) -> Option<&Arc<Definition>> {
        Some(&self.get("block", id)?.finished.as_ref()?.item.as_ref()?.definition)
    }

    /// Empty sources for the blocks that items extend or that item patches reach. All others are items as they are.
    fn blocks_changed_as_items(&self, items: &[Arc<Source>], patches: &Patches) -> Vec<Arc<Source>> {
        let named = items
            .iter()
            .filter_map(|item| Some(item.extends.as_ref()?.0.as_str()))
            .chain(patches.by_id.keys().copied());
        let mut blocks: FxHashMap<_, _> = named.filter_map(|id| Some((id, self.block_as_item(id)?))).collect();
        for (_, patch) in patches.by_selector.iter().filter(|(_, patch)| matches!(patch.target, Target::Tag(_))) {
            let all = self.of_kind("block").filter_map(|block| self.block_as_item(block.id()));
            blocks.extend(all.filter(|block| patch.selects(&block.node)).map(|block| (&*block.id, block)));
        }
        for item in items {
            blocks.remove(&*item.id);
        }
        let source = |block: &Arc<Definition>| {
            Arc::new(Source::new(
                block.id.clone(),
                block.origin.clone(),
                Written::Tree(Node::empty(block.origin.clone()).into()),
                Vec::new(),
            ))
        };
        blocks.into_values().map(source).collect()
    }
}

/// The patches of one kind, each with its place in the order.
#[derive(Default)]
struct Patches<'a> {
    by_id: FxHashMap<&'a str, Vec<(usize, &'a Arc<Patch>)>>,
    by_selector: Vec<(usize, &'a Arc<Patch>)>,
}

impl<'a> Patches<'a> {
    fn of(kind: &Kind, catalogue: &'a Catalogue) -> Patches<'a> {
        let mut patches = Patches::default();
        for placed in catalogue.patches.iter().enumerate().filter(|(_, patch)| patch.kind.0 == *kind.name) {
            match &placed.1.target {
                Target::Id(id) => patches.by_id.entry(id).or_default().push(placed),
                _ => patches.by_selector.push(placed),
            }
        }
        patches
    }

    fn offered_to(&self, id: &str) -> Vec<Arc<Patch>> {
        let mut offered: Vec<_> = self.by_id.get(id).into_iter().flatten().chain(&self.by_selector).collect();
        offered.sort_by_key(|(place, _)| *place);
        offered.into_iter().map(|(_, patch)| Arc::clone(patch)).collect()
    }
}

fn unique_sources<'a>(kind: &Kind, catalogue: &'a Catalogue, problems: &mut Vec<Diagnostic>) -> Vec<Arc<Source>> {
    let sources = catalogue.sources.get(&kind.name).map_or(&[][..], Vec::as_slice);
    let mut seen = FxHashMap::with_capacity_and_hasher(sources.len(), Default::default());
    let is_first = |&source: &&'a Arc<Source>| {
        let first: &Arc<Source> = seen.entry(&*source.id).or_insert(source);
        let is_first = Arc::ptr_eq(first, source);
        problems.extend((!is_first).then(|| defined_twice(&kind.name, &source.id, &first.origin, &source.origin)));
        is_first
    };
    sources.iter().filter(is_first).cloned().collect()
}

fn too_many_ancestors(source: &Arc<Source>) -> Diagnostic {
    let span = source.extends.as_ref().map_or(&source.origin, |(_, span)| span);
    Diagnostic::error(Code::OverLimit, format!("`{}` has more than {} ancestors", source.id, limits::INHERITANCE))
        .at(span.clone())
}

/// Reports each cycle once, and nothing of what only descends from one.
fn report_cycles(stuck: &[Arc<Source>], problems: &mut Vec<Diagnostic>) {
    const LINKS_SHOWN: usize = 10;
    let mut links: FxHashMap<&str, _> =
        stuck.iter().filter_map(|source| Some((&*source.id, source.extends.as_ref()?))).collect();
    for start in stuck {
        let (mut chain, mut id) = (Vec::new(), &*start.id);
        while let Some(link) = links.remove(id) {
            chain.push((id, link));
            id = &link.0;
        }
        let Some(first) = chain.iter().position(|(other, _)| *other == id) else { continue };
        let parents: Vec<_> = chain[first..].iter().take(LINKS_SHOWN).map(|(_, (parent, _))| parent.as_str()).collect();
        let message = format!("`{id}` inherits from itself: it extends `{}`", parents.join("`, which extends `"));
        let problem = Diagnostic::error(Code::InheritanceCycle, message).at(chain[first].1.1.clone());
        problems.push(problem.with_help("remove one `extends` of the circle"));
    }
}
