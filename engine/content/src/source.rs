//! Text files of packs, and places in them.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use crate::files::has_ending;

/// A text file of a pack.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct SourceFile {
    /// The id of the pack that holds it.
    pub pack: Arc<str>,
    /// Within the pack, with forward slashes: `blocks/ore.json`.
    pub path: String,
    /// The name that diagnostics show: `ruby/blocks/ore.json`.
    pub name: String,
    pub text: String,
}

impl SourceFile {
    pub fn is_lua(&self) -> bool {
        has_ending(&self.path, ".lua") || has_ending(&self.path, ".luau")
    }
}

/// A range of bytes in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
}

impl Span {
    /// A range, widened to whole characters and cut to the file.
    pub fn within(file: &Arc<SourceFile>, range: Range<usize>) -> Span {
        let start = file.text.floor_char_boundary(range.start);
        Span { file: file.clone(), range: start..file.text.ceil_char_boundary(range.end).max(start) }
    }

    /// The place of what the engine itself supplies.
    pub(crate) fn nowhere() -> Span {
        static FILE: LazyLock<Arc<SourceFile>> = LazyLock::new(Arc::default);
        Span { file: FILE.clone(), range: 0..0 }
    }

    /// Where a Lua file seems to set a field of one of its tables, or else its first line.
    pub(crate) fn of_lua_field(file: &Arc<SourceFile>, table: &str, field: &str) -> Span {
        let assignment = |name: &str, from: usize| {
            file.text[from..].match_indices(name).map(|(at, _)| from + at).find(|&at| {
                let in_word = file.text[..at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
                !in_word && file.text[at + name.len()..].trim_start().starts_with('=')
            })
        };
        match assignment(field, assignment(table, 0).unwrap_or(0)) {
            Some(at) => Span::within(file, at..at + field.len()),
            None => Span::of_line(file, 1),
        }
    }

    /// Its first character.
    pub fn start(&self) -> Span {
        Span::within(&self.file, self.range.start..self.range.start + 1)
    }

    /// A whole line, counted from 1, less its indentation.
    pub fn of_line(file: &Arc<SourceFile>, line: usize) -> Span {
        let mut lines = file.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
        let text = lines.next().unwrap_or_default().trim_end();
        Span { file: file.clone(), range: start + text.len() - text.trim_start().len()..start + text.len() }
    }

    /// Where the span starts, both counted from 1. Columns count characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.file.text[..self.range.start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }
}

/// `ruby/blocks/ore.json:2:29`.
impl std::fmt::Display for Span {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (line, column) = self.line_and_column();
        write!(formatter, "{}:{line}:{column}", self.file.name)
    }
}
