//! The forms that programs read.

use std::collections::BTreeSet;
use std::fmt::Write;

use serde_json::json;

use super::{is_unsafe, printable};
use crate::{Diagnostic, Json, Span};

fn severity(problem: &Diagnostic) -> &'static str {
    if problem.is_error() { "error" } else { "warning" }
}

fn end_of(span: &Span) -> (usize, usize) {
    Span::within(&span.file, span.range.end..span.range.end).line_and_column()
}

/// JSON itself escapes only some of the characters that a terminal acts on.
fn escaped(json: String) -> String {
    let mut safe = String::with_capacity(json.len());
    for letter in json.chars() {
        if letter != '\n' && is_unsafe(letter) {
            let _ = write!(safe, "\\u{:04x}", u32::from(letter));
        } else {
            safe.push(letter);
        }
    }
    safe
}

pub(super) fn json(problem: &Diagnostic) -> String {
    let place = problem.span.as_ref().map(Span::line_and_column);
    let related = problem.related.iter().map(|(span, label)| {
        let (line, column) = span.line_and_column();
        json!({ "message": label, "pack": &*span.file.pack, "file": span.file.name, "line": line, "column": column })
    });
    let object = json!({
        "severity": severity(problem),
        "code": problem.code.name(),
        "message": problem.message,
        "pack": problem.pack.as_deref(),
        "file": problem.span.as_ref().map(|span| &span.file.name),
        "line": place.map(|(line, _)| line),
        "column": place.map(|(_, column)| column),
        "help": problem.help,
        "notes": problem.notes,
        "related": related.collect::<Vec<_>>(),
    });
    escaped(object.to_string())
}

/// The message and all that goes with it, a line for each.
fn lines(problem: &Diagnostic) -> Vec<String> {
    let related = problem.related.iter().map(|(span, label)| format!("{span}: {label}"));
    let notes = problem.notes.iter().map(|note| format!("note: {note}"));
    let help = problem.help.iter().map(|help| format!("help: {help}"));
    [problem.message.clone()].into_iter().chain(related).chain(notes).chain(help).map(|line| printable(&line)).collect()
}

pub(super) fn github(problem: &Diagnostic) -> String {
    let mut properties = String::new();
    if let Some(span) = &problem.span {
        let file = printable(&span.file.name).replace('%', "%25").replace(':', "%3A").replace(',', "%2C");
        let ((line, column), (end_line, end_column)) = (span.line_and_column(), end_of(span));
        properties = format!("file={file},line={line},col={column},endLine={end_line},");
        if line == end_line {
            let _ = write!(properties, "endColumn={end_column},");
        }
    }
    let text = lines(problem).join("\n").replace('%', "%25").replace('\n', "%0A");
    format!("::{} {properties}title={}::{text}", severity(problem), problem.code.name())
}

pub(super) fn sarif(problems: &[Diagnostic]) -> String {
    let codes: BTreeSet<_> = problems.iter().map(|problem| problem.code).collect();
    let rules = codes.iter().map(|code| {
        json!({ "id": code.name(), "shortDescription": { "text": code.name() }, "fullDescription": { "text": code.explanation() } })
    });
    let results = problems.iter().map(|problem| {
        let related = problem.related.iter().enumerate().map(|(id, (span, label))| {
            json!({ "id": id, "physicalLocation": location(span), "message": message(&printable(label)) })
        });
        json!({
            "ruleId": problem.code.name(),
            "level": severity(problem),
            "message": message(&lines(problem).join("\n")),
            "locations": problem.span.iter().map(|span| json!({ "physicalLocation": location(span) })).collect::<Vec<_>>(),
            "relatedLocations": related.collect::<Vec<_>>(),
        })
    });
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "tilewright", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Vec<_>>() } },
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Vec<_>>(),
        }],
    });
    escaped(format!("{log:#}"))
}

/// SARIF reads `[text](target)` as a link and `{0}` as a placeholder.
fn message(text: &str) -> Json {
    json!({ "text": text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}") })
}

fn location(span: &Span) -> Json {
    let ((line, column), (end_line, end_column)) = (span.line_and_column(), end_of(span));
    json!({
        "artifactLocation": { "uri": uri(&span.file.name) },
        "region": { "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column },
    })
}

fn uri(path: &str) -> String {
    let is_absolute = std::path::Path::new(path).is_absolute();
    let mut uri = String::from(if is_absolute { "file:///" } else { "" });
    for byte in path.trim_start_matches('/').bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte) || is_absolute && byte == b':' {
            uri.push(byte.into());
        } else {
            let _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}
