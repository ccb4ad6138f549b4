//! The form that people read.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{is_unsafe, printable};
use crate::{Diagnostic, Span};

pub(super) fn render(problem: &Diagnostic, colored: bool) -> String {
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(printable(&problem.message)).id(problem.code.name()));
    let primary = problem.span.iter().map(|span| (span, AnnotationKind::Primary, None));
    let related = problem.related.iter().map(|(span, label)| (span, AnnotationKind::Context, Some(printable(label))));
    for (span, kind, label) in primary.chain(related) {
        let name = printable(&span.file.name);
        group = match excerpt(span) {
            Some((text, range)) => {
                let snippet = Snippet::source(text).path(name).line_start(span.line_and_column().0);
                group.element(snippet.annotation(kind.span(range).label(label)))
            }
            None => group.element(Origin::path(name)),
        };
    }
    // A note may run over several lines, which the renderer indents.
    let notes =
        problem.notes.iter().map(|note| note.lines().map(|line| printable(line.trim())).collect::<Vec<_>>().join("\n"));
    let help = problem.help.iter().map(|help| Level::HELP.message(printable(help)));
    group = group.elements(notes.map(|note| Level::NOTE.message(note)).chain(help));
    if colored { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}

/// The first line of a span, made safe to print, and the span's place in it.
fn excerpt(span: &Span) -> Option<(String, Range<usize>)> {
    const CONTEXT_BYTES: usize = 200;
    let (text, start) = (Some(&span.file.text).filter(|text| !text.is_empty())?, span.range.start);
    let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |end| start + end);
    let end = text.floor_char_boundary(span.range.end.min(line_end).min(start + CONTEXT_BYTES));
    let safe = |part: &str| part.replace(|letter| letter != '\t' && is_unsafe(letter), "\u{fffd}");
    let (before, within) = (safe(&text[line_start..start]), safe(&text[start..end]));
    let after = safe(&text[end..text.floor_char_boundary(line_end.min(end + CONTEXT_BYTES))]);
    let range = before.len()..before.len() + within.len();
    Some((before + &within + &after, range))
}
