//! Puts problems in order, with none twice and none that merely follows from another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Catalogue;
use crate::{Code, Content, Diagnostic, Span, limits};

pub(super) fn tidy(problems: &mut Vec<Diagnostic>, catalogue: &Catalogue, content: &Content) {
    problems.iter_mut().flat_map(|problem| problem.help.iter_mut().chain([&mut problem.message])).for_each(shorten);
    prefer_lints(problems);
    let first_hand = problems.iter().any(|problem| problem.is_error() && problem.code != Code::LuaLoad);
    problems.retain(|problem| !first_hand || !follows_from_another(problem, catalogue, content));
    problems.sort_by_cached_key(|problem| {
        let pack = catalogue.packs.iter().position(|pack| Some(&pack.id) == problem.pack.as_ref());
        let place = problem.span.as_ref().map(|span| (span.file.name.clone(), span.range.start));
        (pack, place, problem.code, problem.message.clone(), problem.notes.clone())
    });
    let mut seen = FxHashSet::default();
    let mut counts = FxHashMap::<String, usize>::default();
    problems.retain_mut(|problem| {
        let place = |span: &Span| (span.file.name.clone(), span.range.clone());
        // A patch that goes by tag meets the same trouble in each definition, whose id is in the message.
        let by_place = matches!(problem.code, Code::Clash | Code::PatchFailed);
        let detail = (
            if by_place { String::new() } else { problem.message.clone() },
            problem.related.first().map(|(span, _)| place(span)),
        );
        if !seen.insert((problem.code, problem.span.as_ref().map(place), detail)) {
            return false;
        }
        let Some(span) = problem.span.as_ref().filter(|_| problem.is_error()) else { return true };
        let count = counts.entry(span.file.name.clone()).or_default();
        *count += 1;
        if *count == limits::PROBLEMS_PER_FILE {
            problem.notes.push("no more errors of this file are shown".into());
        }
        *count <= limits::PROBLEMS_PER_FILE
    });
}

/// A message quotes what a pack wrote, which may be of any length.
fn shorten(text: &mut String) {
    const KEPT_AT_EACH_END: usize = 500;
    if text.len() > 2 * KEPT_AT_EACH_END + 100 {
        let middle = text.floor_char_boundary(KEPT_AT_EACH_END)..text.ceil_char_boundary(text.len() - KEPT_AT_EACH_END);
        text.replace_range(middle, "…");
    }
}

/// A lint on the line at which a file failed to load says why more exactly, so it takes that error's place.
fn prefer_lints(problems: &mut Vec<Diagnostic>) {
    let failures: Vec<_> = problems.extract_if(.., |problem| problem.code == Code::LuaLoad).collect();
    for failure in failures {
        let is_cause = |lint: &&mut Diagnostic| {
            let on_line =
                |(lint, line): (&Span, &Span)| lint.file == line.file && line.range.contains(&lint.range.start);
            matches!(lint.code, Code::UnknownGlobal | Code::UnknownFunction)
                && lint.span.as_ref().zip(failure.span.as_ref()).is_some_and(on_line)
        };
        match problems.iter_mut().find(is_cause) {
            Some(lint) => lint.severity = failure.severity,
            None => problems.push(failure),
        }
    }
}

/// Lua that fails for want of a pack or a definition that could not be loaded.
fn follows_from_another(problem: &Diagnostic, catalogue: &Catalogue, content: &Content) -> bool {
    let Some(file) = problem.span.as_ref().map(|span| &span.file).filter(|file| file.is_lua()) else { return false };
    let is_shaky = catalogue.shaky.contains(&file.pack);
    match problem.code {
        Code::UnknownId => {
            is_shaky || catalogue.doubtful.iter().any(|pack| problem.message.contains(&format!("`{pack}:")))
        }
        Code::LuaLoad => {
            let asks_for_broken = || {
                content
                    .broken
                    .iter()
                    .any(|id| file.text.contains(&format!("{id}\")")) && file.text.contains("content."))
            };
            is_shaky && (file.text.contains("\"@") || file.text.contains("content.")) || asks_for_broken()
        }
        _ => false,
    }
}
