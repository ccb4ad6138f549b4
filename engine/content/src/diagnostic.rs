//! The one type that reports problems in JSON, Lua and saves alike.

use std::sync::Arc;

use crate::{Code, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// A problem, as the user reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub pack: Option<Arc<str>>,
    pub span: Option<Span>,
    pub help: Option<String>,
    /// Other places that take part, each with a label.
    pub related: Vec<(Span, String)>,
    /// Further lines, such as a traceback.
    pub notes: Vec<String>,
}

impl Diagnostic {
    pub fn error(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            code,
            message: message.into(),
            pack: None,
            span: None,
            help: None,
            related: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(code, message) }
    }

    /// Points at a place, and blames the pack that holds it.
    pub fn at(self, span: Span) -> Diagnostic {
        Diagnostic { pack: Some(span.file.pack.clone()), span: Some(span), ..self }
    }

    pub fn with_help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(help.into()), ..self }
    }

    pub fn with_optional_help(self, help: Option<impl Into<String>>) -> Diagnostic {
        Diagnostic { help: help.map(Into::into).or(self.help), ..self }
    }

    pub fn with_related(mut self, span: Span, label: impl Into<String>) -> Diagnostic {
        self.related.push((span, label.into()));
        self
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    pub fn into_warning(self) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
