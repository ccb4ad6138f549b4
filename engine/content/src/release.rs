//! What a new version of a pack would break for existing worlds and dependants.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{BehaviourDecl, Code, Content, Definition, Diagnostic, Span, Value, ids, suggest};

/// One version of one pack, as it loaded.
pub struct Release {
    pub id: Arc<str>,
    pub(crate) version: semver::Version,
    pub(crate) version_span: Option<Span>,
    pub(crate) hash: u64,
    pub(crate) content: Arc<Content>,
}

impl Release {
    pub fn problems_since(&self, old: &Release) -> Vec<Diagnostic> {
        let mut problems: Vec<_> = self.version_not_raised(old).into_iter().collect();
        let owns = |id: &str| ids::pack_of(id) == &*self.id && !self.content.broken.contains(id);
        for (kind, definitions) in &old.content.definitions {
            let now = self.content.definitions.get(kind).into_iter().flat_map(|all| all.values());
            let known: BTreeSet<&str> =
                now.flat_map(|one| one.renamed_from.iter().map(String::as_str).chain([&*one.id])).collect();
            let is_block = |id: &str| &**kind == "item" && old.content.blocks.get(id).is_some();
            for definition in
                definitions.values().filter(|definition| owns(&definition.id) && !is_block(&definition.id))
            {
                if !known.contains(&*definition.id) {
                    problems.push(self.removed(kind, definition, old));
                    continue;
                }
                problems.extend(definition.renamed_from.iter().filter(|older| !known.contains(older.as_str())).map(
                    |older| {
                        Diagnostic::error(
                            Code::RemovedId,
                            format!("the {kind} `{older}` is no longer under `renamed_from`"),
                        )
                        .at(definition.span_of("/renamed_from"))
                        .with_help("keep it there; older worlds still hold that id")
                    },
                ));
            }
        }
        let gone = |what: &str, id: &str, span: Span| {
            Diagnostic::warning(
                Code::RemovedId,
                format!("the {what} `{id}` is gone, so packs that use it will not load"),
            )
            .at(span)
            .with_help("keep it, or raise the version's first number so that such packs ask for the old one")
        };
        let may_break = self.version.major > old.version.major;
        for (key @ (kind, id), parent) in old.content.abstracts.iter().filter(|((_, id), _)| owns(id) && !may_break) {
            if !self.content.abstracts.contains_key(key) && self.content.definition(kind, id).is_none() {
                problems.push(gone(&format!("abstract {kind}"), id, parent.origin.clone()));
            }
        }
        for behaviour in old.content.behaviours.values().filter(|behaviour| owns(&behaviour.id)) {
            match self.content.behaviours.get(&behaviour.id) {
                Some(new) => changed_state(&behaviour.state, &new.state, "state", new, &mut problems),
                None => problems
                    .extend((!may_break).then(|| gone("behaviour", &behaviour.id, Span::of_line(&behaviour.file, 1)))),
            }
        }
        problems
    }

    fn version_not_raised(&self, old: &Release) -> Option<Diagnostic> {
        let message =
            format!("`{}` has changed, but its version, {}, is not above {}", self.id, self.version, old.version);
        let problem = Diagnostic::error(Code::VersionNotRaised, message).at(self.version_span.clone()?);
        let is_raised = self.version.cmp_precedence(&old.version).is_gt();
        (self.hash != old.hash && !is_raised).then(|| problem.with_help("raise `version` in `pack.json`"))
    }

    fn removed(&self, kind: &str, definition: &Definition, old: &Release) -> Diagnostic {
        let (id, now) = (&definition.id, self.content.definitions.get(kind));
        let added = now
            .into_iter()
            .flat_map(|all| all.keys())
            .map(|id| &**id)
            .filter(|id| old.content.definition(kind, id).is_none());
        let heir = suggest(id, added).map_or("what takes its place".into(), |heir| format!("`{heir}`"));
        Diagnostic::error(Code::RemovedId, format!("the {kind} `{id}` is gone"))
            .at(definition.origin.clone())
            .with_help(format!("add `\"renamed_from\": [\"{id}\"]` to {heir}"))
    }
}

fn changed_state(old: &Value, new: &Value, path: &str, behaviour: &BehaviourDecl, problems: &mut Vec<Diagnostic>) {
    for (key, before) in old.entries() {
        let Some((key, after)) = key.as_str().and_then(|key| Some((key, new.get(key)?))) else { continue };
        let path = format!("{path}.{key}");
        if type_name(before) == type_name(after) {
            changed_state(before, after, &path, behaviour, problems);
            continue;
        }
        let message =
            format!("`{path}` of `{}` was {}, and is now {}", behaviour.id, type_name(before), type_name(after));
        let problem =
            Diagnostic::error(Code::StateChanged, message).at(Span::of_lua_field(&behaviour.file, "state", key));
        problems.push(problem.with_help("saved worlds still hold the old type: give the new value a new key"));
    }
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Nil => "nil",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Table(_) => "a table",
    }
}
