//! Text files of packs, and places in them.

use std::ops::Range;
use std::sync::Arc;

/// A text file of a pack.
#[derive(Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// The id of the pack that holds it.
    pub pack: Arc<str>,
    /// Within the pack, with forward slashes: `blocks/ore.json`.
    pub path: String,
    /// The name that diagnostics show: `ruby/blocks/ore.json`.
    pub name: String,
    pub text: String,
}

/// A range of bytes in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
}

impl Span {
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
