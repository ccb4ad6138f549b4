//! An old id leads to exactly one definition.

use rustc_hash::FxHashMap;

use crate::{Code, Content, Diagnostic};

pub(super) fn check(content: &Content, problems: &mut Vec<Diagnostic>) {
    for (kind, all) in &content.definitions {
        let mut heirs = FxHashMap::default();
        for definition in all.values().filter(|definition| !definition.is_block_as_item) {
            for (index, old) in definition.renamed_from.iter().enumerate() {
                let span = definition.span_of(&format!("/renamed_from/{index}"));
                let (message, other) = match (all.get(old.as_str()), heirs.insert(old, span.clone())) {
                    (Some(living), _) => (format!("the {kind} `{old}` still exists"), living.origin.clone()),
                    (_, Some(other)) => (format!("two definitions are renamed from `{old}`"), other),
                    _ => continue,
                };
                let problem =
                    Diagnostic::error(Code::DuplicateId, message).at(span).with_related(other, "the other one");
                problems.push(problem.with_help("a saved world must know what each old id has become; keep one"));
            }
        }
    }
}
