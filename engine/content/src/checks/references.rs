//! Every id and path names something that exists, in a pack that its writer depends on.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::load::{Catalogue, Change, Resolved, Target};
use crate::{AIR, Code, Content, Diagnostic, Span, did_you_mean, ids};

/// Each suggestion costs a search of all ids, and nobody reads more than this many.
const SUGGESTIONS: usize = 200;

pub(super) fn check(catalogue: &Catalogue, resolved: &Resolved, content: &Content, problems: &mut Vec<Diagnostic>) {
    let keys = catalogue.translations.keys().collect();
    let mut checker = Checker { catalogue, resolved, keys, failed: Vec::new() };
    for kind in &catalogue.kinds {
        if kind.name.contains(':') {
            kind.schema().kinds_referred_to().for_each(|(kind, span)| checker.check("kind", kind, span, false));
        }
        let entries: Vec<_> = resolved.of_kind(&kind.name).collect();
        let failures = entries.into_par_iter().with_min_len(512).flat_map_iter(|entry| {
            let parent = entry.extends().and_then(|(parent, span)| checker.failure(&kind.name, parent, span, true));
            let used = entry.references.iter().filter(|used| used.kind != "tag" && !used.id.starts_with('#'));
            parent.into_iter().chain(used.filter_map(|used| checker.failure(&used.kind, &used.id, &used.span, false)))
        });
        let failures: Vec<_> = failures.collect();
        checker.failed.extend(failures);
    }
    for patch in &catalogue.patches {
        let kind = &patch.kind.0;
        checker.check("kind", kind, &patch.kind.1, false);
        match &patch.target {
            Target::Id(id) if !catalogue.left_out.contains(&(kind.as_str().into(), id.as_str().into())) => {
                checker.check(kind, id, &patch.target_span, true);
            }
            Target::Behaviour(id) => checker.check("behaviour", id, &patch.target_span, false),
            Target::Tag(tag) => problems.extend(misspelt_tag(kind, tag, &patch.target_span, content)),
            Target::Id(_) => {}
        }
        if let Change::Replace(with, span) = &patch.change {
            checker.check(kind, with, span, false);
        }
    }
    let mut failed = std::mem::take(&mut checker.failed);
    failed.sort_by_key(|(_, id, span)| (&span.file.name, span.range.start, *id));
    failed.dedup();
    problems.extend(
        failed
            .iter()
            .enumerate()
            .filter_map(|(count, &(kind, id, span))| checker.explain(kind, id, span, count < SUGGESTIONS)),
    );
}

/// A tag that nothing carries is fine, unless it is nearly one that something does.
fn misspelt_tag(kind: &str, tag: &str, span: &Span, content: &Content) -> Option<Diagnostic> {
    let all = content.definitions.get(kind).filter(|_| content.broken.is_empty())?;
    if all.values().any(|definition| definition.tags.contains(tag)) {
        return None;
    }
    let carried: FxHashSet<_> = all.values().flat_map(|definition| definition.tags.iter()).collect();
    let problem = Diagnostic::warning(Code::UnknownId, format!("no {kind} carries the tag `{tag}`"));
    Some(problem.at(span.clone()).with_help(did_you_mean(tag, carried)?))
}

struct Checker<'a> {
    catalogue: &'a Catalogue,
    resolved: &'a Resolved,
    /// Of translations.
    keys: FxHashSet<&'a str>,
    failed: Vec<Failure<'a>>,
}

/// A kind, an id of it that may not be used, and where it is.
type Failure<'a> = (&'a str, &'a str, &'a Span);

/// A sprite may be given as an image's path.
fn exact_kind<'a>(kind: &'a str, id: &str) -> &'a str {
    if kind == "sprite" && ids::is_path(id) { "image" } else { kind }
}

impl<'a> Checker<'a> {
    fn check(&mut self, kind: &'a str, id: &'a str, span: &'a Span, may_be_abstract: bool) {
        self.failed.extend(self.failure(kind, id, span, may_be_abstract));
    }

    fn failure(&self, kind: &'a str, id: &'a str, span: &'a Span, may_be_abstract: bool) -> Option<Failure<'a>> {
        let kind = exact_kind(kind, id);
        (!self.exists(kind, id, may_be_abstract) || !self.may_name(id, span)).then_some((kind, id, span))
    }

    /// The load-time stage works on whatever is loaded, so it may name any pack.
    fn may_name(&self, id: &str, span: &Span) -> bool {
        let (writer, owner) = (&span.file.pack, ids::pack_of(id));
        owner.is_empty() && !id.contains(':') || self.catalogue.sees(writer, owner) || span.file.is_lua()
    }

    fn exists(&self, kind: &str, id: &str, may_be_abstract: bool) -> bool {
        let is_defined = |kind| self.resolved.get(kind, id).is_some_and(|entry| may_be_abstract || !entry.is_abstract);
        match kind {
            "kind" => self.catalogue.kind(id).is_some() || ids::OTHER_KINDS.contains(&id),
            "image" | "audio" => self.catalogue.assets.paths.contains(id) && ids::is_audio(id) == (kind == "audio"),
            "behaviour" => self.catalogue.behaviour_ids.contains(id),
            ids::TRANSLATION => self.keys.contains(id),
            "block" => id == AIR || is_defined(kind),
            "item" => is_defined(kind) || self.resolved.get("block", id).is_some_and(|block| !block.is_abstract),
            // A kind that does not exist is reported where it is named.
            _ => is_defined(kind) || self.catalogue.kind(kind).is_none(),
        }
    }

    fn candidates(&self, kind: &str) -> Vec<&str> {
        let defined = |kind| self.resolved.of_kind(kind).map(|entry| &**entry.id());
        let paths = self.catalogue.assets.paths.iter().map(|path| &**path);
        match kind {
            "kind" => self.catalogue.kinds.iter().map(|kind| &*kind.name).chain(ids::OTHER_KINDS).collect(),
            "image" | "audio" => paths.filter(|path| ids::is_audio(path) == (kind == "audio")).collect(),
            "behaviour" => self.catalogue.behaviour_ids.iter().map(|id| &**id).collect(),
            ids::TRANSLATION => self.keys.iter().copied().collect(),
            "item" => defined(kind).chain(defined("block")).collect(),
            _ => defined(kind).collect(),
        }
    }

    fn explain(&self, kind: &str, id: &str, span: &Span, suggest: bool) -> Option<Diagnostic> {
        let (writer, owner) = (&span.file.pack, ids::pack_of(id));
        if self.catalogue.doubtful.contains(owner) || **writer != *owner && self.catalogue.shaky.contains(writer) {
            return None;
        }
        let close =
            || suggest.then(|| did_you_mean(id, self.candidates(kind).into_iter().filter(|other| *other != id)))?;
        let error = |code, message: String| Diagnostic::error(code, message).at(span.clone());
        let is_file = kind == "image" || kind == "audio";
        let path = id.split_once(':').map_or(id, |(_, path)| path);
        let is_absent = self.catalogue.pack(writer).is_some_and(|pack| pack.absent.contains(owner));
        Some(if is_file && (path.starts_with('/') || path.starts_with("../")) {
            error(Code::OutsidePack, "this path leads out of the pack".into())
                .with_help("copy the file into the pack, or reach a dependency's as `pack:textures/name.png`")
        } else if is_absent {
            error(Code::UnknownId, format!("`{id}` belongs to the optional pack `{owner}`, which is not loaded"))
                .with_help(format!("move this to a definition or a patch with `\"when\": [\"{owner}\"]`"))
        } else if !self.may_name(id, span) {
            error(Code::NotADependency, format!("`{id}` belongs to `{owner}`, which `{writer}` does not depend on"))
                .with_help(format!("add `{owner}` to `depends` in `pack.json`"))
                .with_optional_help(self.catalogue.pack(owner).is_none().then(close).flatten())
        } else if is_file {
            let formats = if kind == "image" { "images are PNG" } else { "audio is WAV or Ogg Vorbis" };
            error(Code::MissingFile, format!("there is no {kind} file `{id}`"))
                .with_help(format!("paths start at the pack's folder, and {formats}"))
                .with_optional_help(close())
        } else if self.resolved.get(kind, id).is_some_and(|entry| entry.is_abstract) {
            error(Code::UnknownId, format!("the {kind} `{id}` is abstract, so it can only be extended"))
        } else if self.catalogue.left_out.contains(&(kind.into(), id.into())) {
            error(Code::UnknownId, format!("the {kind} `{id}` is left out by its `when`"))
                .with_help("give this the same `when`")
        } else {
            let other = self.catalogue.kinds.iter().find(|other| self.resolved.get(&other.name, id).is_some());
            error(Code::UnknownId, format!("no {kind} is called `{id}`"))
                .with_optional_help(other.map(|other| format!("`{id}` is of the kind `{}`", other.name)))
                .with_optional_help(close())
        })
    }
}
