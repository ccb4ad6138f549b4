//! What `scripts/data.lua` emits, as sources and patches like any other.

use std::sync::Arc;

use rayon::prelude::*;

use super::Catalogue;
use super::patch::Patch;
use super::source::{Source, Written};
use crate::json::Node;
use crate::{Code, Diagnostic, Emitted, EmittedKind, Pack, did_you_mean, ids, limits};

pub(super) const SCRIPT: &str = "scripts/data";

/// What one pack emitted at the last load. What it emits again is not built again.
#[derive(Default)]
pub(super) struct Emissions(Vec<(Emitted, Read)>);

#[derive(Clone)]
enum Read {
    Source(String, Arc<Source>),
    Patch(Option<Arc<Patch>>, Vec<Diagnostic>),
}

impl Emissions {
    pub fn add(
        &mut self,
        output: Vec<Emitted>,
        pack: &Pack,
        catalogue: &mut Catalogue,
        problems: &mut Vec<Diagnostic>,
    ) {
        let room = limits::DEFINITIONS.saturating_sub(catalogue.definition_count());
        if let Some(excess) = output.get(room) {
            let message = format!("the packs hold more than {} definitions", limits::DEFINITIONS);
            catalogue.doubtful.insert(pack.id.clone());
            return problems.push(Diagnostic::error(Code::OverLimit, message).at(excess.span.clone()));
        }
        let read = output.into_par_iter().enumerate().with_min_len(64).map(|(index, emitted)| {
            let known = self.0.get(index).filter(|(old, _)| *old == emitted);
            let read = known.map_or_else(|| read(&emitted, pack), |(_, read)| read.clone());
            (emitted, read)
        });
        self.0 = read.collect();
        let first_patch = catalogue.patches.len();
        for (emitted, read) in &self.0 {
            match read {
                Read::Source(kind, source) => match catalogue.kind(kind).map(|kind| kind.name.clone()) {
                    Some(kind) => catalogue.add_source(&kind, source.clone(), problems),
                    None => {
                        let problem = Diagnostic::error(Code::UnknownId, format!("no kind is called `{kind}`"));
                        let help = did_you_mean(kind, catalogue.kinds.iter().map(|kind| &*kind.name));
                        problems.push(problem.at(emitted.span.clone()).with_optional_help(help));
                    }
                },
                Read::Patch(patch, found) => {
                    problems.extend(found.iter().cloned());
                    patch.iter().for_each(|patch| catalogue.add_patch(patch.clone(), problems));
                }
            }
        }
        super::assets::replace(catalogue, first_patch, problems);
        let packs = &catalogue.packs;
        catalogue.patches.sort_by_key(|patch| packs.iter().position(|pack| pack.id == *patch.pack()));
    }
}

fn read(emitted: &Emitted, pack: &Pack) -> Read {
    let mut problems = Vec::new();
    let EmittedKind::Definition { kind, name } = &emitted.kind else {
        return Read::Patch(Patch::read(Node::from_lua(&emitted.value, &emitted.span), &mut problems), problems);
    };
    let id = ids::whole_id(name, &pack.id);
    if !id.split_once(':').is_some_and(|(owner, name)| owner == &*pack.id && ids::is_name(name)) {
        let problem = Diagnostic::error(Code::BadName, format!("`{}` cannot define `{name}`", pack.id));
        let help = format!("use letters, digits, `_` and `-`, as in `{}`", ids::to_name(name));
        problems.push(problem.at(emitted.span.clone()).with_help(help));
    }
    Read::Source(
        ids::whole_kind(kind, &pack.id),
        Arc::new(Source::new(id.into(), emitted.span.clone(), Written::Lua(emitted.value.clone()), problems)),
    )
}
