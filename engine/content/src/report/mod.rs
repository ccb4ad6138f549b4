//! Diagnostics as text, for people and for programs. Whatever a pack wrote stays text in each form.

mod human;
mod machine;

use crate::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// With the lines of source that each is about.
    Human,
    /// The same, in a terminal's colours.
    Colored,
    /// One object on each line.
    Json,
    /// Workflow commands of GitHub Actions.
    Github,
    /// One SARIF 2.1.0 log.
    Sarif,
}

/// The text ends with a newline, unless it is empty.
pub fn render(problems: &[Diagnostic], format: Format) -> String {
    let line = |problem| match format {
        Format::Json => machine::json(problem) + "\n",
        Format::Github => machine::github(problem) + "\n",
        _ => human::render(problem, format == Format::Colored) + "\n\n",
    };
    if format == Format::Sarif { machine::sarif(problems) + "\n" } else { problems.iter().map(line).collect() }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&human::render(self, false))
    }
}

impl std::error::Error for Diagnostic {}

/// Whether a character would move the cursor, recolour the terminal or turn text round.
fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that is safe to print on one line: a newline becomes `\n`, and an escape code `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_unsafe(letter) { safe.extend(letter.escape_default()) } else { safe.push(letter) }
    }
    safe
}
