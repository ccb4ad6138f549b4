//! The one pipeline behind `check`, `play` and reload.

mod assemble;
mod assets;
mod behaviours;
mod catalogue;
mod clash;
mod data_stage;
mod entry;
mod finish;
mod foreign;
mod kind;
mod patch;
mod resolve;
mod source;
#[cfg(test)]
mod tests;
mod tidy;

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use behaviours::Behaviours;
pub(crate) use catalogue::Catalogue;
pub(crate) use kind::{Kind, built_in_kinds};
pub(crate) use patch::{Change, PatchFile, Target};
pub(crate) use resolve::Resolved;
pub(crate) use source::{COMMON_KEYS, Common};

use crate::files::Tree;
use crate::packs::Selection;
use crate::{Content, Diagnostic, PackCode, checks};

/// What one load leaves for the next.
#[derive(Default)]
pub(crate) struct Cache {
    behaviours: Behaviours,
    emitted: FxHashMap<Arc<str>, data_stage::Emissions>,
    resolved: Resolved,
    conversions: foreign::Conversions,
}

pub(crate) fn run(
    selection: &Selection,
    trees: &BTreeMap<Arc<str>, Tree>,
    cache: &mut Cache,
    code: &mut dyn PackCode,
) -> (Arc<Content>, Vec<Diagnostic>) {
    let mut problems = selection.problems.clone();
    let mut catalogue = Catalogue::read(selection, trees, &mut cache.conversions, &mut problems);
    let mut declared = code.declare(&catalogue.packs, None);
    let Cache { behaviours, emitted, resolved, .. } = cache;
    let mut build = |catalogue: &Catalogue, behaviours: &Behaviours, problems: &mut Vec<Diagnostic>| {
        resolved.update(catalogue, behaviours, problems);
        Arc::new(assemble::content(catalogue, behaviours, resolved, problems))
    };
    behaviours.update(&declared.behaviours);

    // Drafts are built from less than everything, so their problems are left for the last build to find.
    for pack in catalogue.packs.clone().iter().filter(|pack| pack.lua.contains_key(data_stage::SCRIPT)) {
        let (output, faults) = code.emit(pack, &build(&catalogue, behaviours, &mut Vec::new()));
        if !faults.is_empty() {
            catalogue.doubtful.insert(pack.id.clone());
        }
        problems.extend(faults);
        emitted.entry(pack.id.clone()).or_default().add(output, pack, &mut catalogue, &mut problems);
    }
    if declared.needs_draft {
        declared = code.declare(&catalogue.packs, Some(&build(&catalogue, behaviours, &mut Vec::new())));
        behaviours.update(&declared.behaviours);
    }
    problems.extend(declared.problems);
    problems.extend(behaviours.problems().cloned());

    let content = build(&catalogue, behaviours, &mut problems);
    resolved.forget_unused();
    emitted.retain(|id, _| content.pack(id).is_some_and(|pack| pack.lua.contains_key(data_stage::SCRIPT)));
    checks::run(&catalogue, resolved, &content, &mut problems);
    problems.extend(code.check(&content));
    tidy::tidy(&mut problems, &catalogue, &content);
    (content, problems)
}
