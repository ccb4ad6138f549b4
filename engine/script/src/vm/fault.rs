//! A Lua error, with the place in a pack's file where it happened.

use std::cell::RefCell;
use std::sync::Arc;

use mlua::Lua;
use rustc_hash::FxHashMap;
use tilewright_content::{Code, Diagnostic, SourceFile, Span};

/// The name of the engine's own Lua, which tracebacks leave out.
pub(crate) const ENGINE_CHUNK: &str = "engine";

const MAX_MESSAGE: usize = 2000;
const MAX_FRAMES: usize = 12;

/// The files that a VM has loaded, by the name that diagnostics show.
#[derive(Default)]
pub(crate) struct Files(pub RefCell<FxHashMap<String, Arc<SourceFile>>>);

/// Why a call into Lua failed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fault {
    pub message: String,
    pub span: Option<Span>,
    pub traceback: Vec<String>,
    pub out_of_memory: bool,
    /// The problem in another file that this one merely follows from, such as a module's syntax error.
    pub cause: Option<Diagnostic>,
}

/// An error that carries a finished diagnostic through Lua.
#[derive(Debug)]
pub(crate) struct Reported(pub Diagnostic);

impl std::fmt::Display for Reported {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some(span) = &self.0.span {
            write!(formatter, "{}:{}: ", span.file.name, span.line_and_column().0)?;
        }
        formatter.write_str(&self.0.message)
    }
}

impl std::error::Error for Reported {}

impl Fault {
    pub fn new(message: impl Into<String>) -> Box<Fault> {
        Box::new(Fault { message: message.into(), ..Fault::default() })
    }

    /// Describes an error while the stack that raised it still stands.
    pub fn capture(lua: &Lua, files: &Files, error: &mlua::Value) -> Box<Fault> {
        let text = match error {
            mlua::Value::Error(error) => root_message(error),
            mlua::Value::String(text) => {
                let bytes = text.as_bytes();
                String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_MESSAGE * 4)]).into_owned()
            }
            mlua::Value::Integer(_) | mlua::Value::Number(_) => error.to_string().unwrap_or_default(),
            other => format!("`error` was called with a {} instead of a message", other.type_name()),
        };
        let frames = files.stack(lua);
        let (stated, message) = files.split_place(&text);
        let innermost = || frames.first().map(|(file, line, _)| Span::of_line(file, *line));
        let show = |(file, line, function): &(Arc<SourceFile>, usize, Option<String>)| match function {
            Some(function) => format!("{}:{line} in {function}", file.name),
            None => format!("{}:{line}", file.name),
        };
        let cause = error.as_error().and_then(|error| error.downcast_ref::<Reported>());
        Box::new(Fault {
            message: message.chars().take(MAX_MESSAGE).collect(),
            span: stated.or_else(innermost),
            traceback: frames.iter().map(show).collect(),
            out_of_memory: is_out_of_memory(error),
            cause: cause.map(|cause| cause.0.clone()),
        })
    }

    pub fn into_diagnostic(self, code: Code, fallback: Option<&Span>) -> Diagnostic {
        if let Some(cause) = self.cause {
            return cause;
        }
        let mut diagnostic = Diagnostic::error(code, self.message);
        if let Some(span) = self.span.or_else(|| fallback.cloned()) {
            diagnostic = diagnostic.at(span);
        }
        if self.traceback.is_empty() {
            return diagnostic;
        }
        diagnostic.with_note(format!("traceback: {}", self.traceback.join("\ncalled from ")))
    }
}

impl From<mlua::Error> for Box<Fault> {
    fn from(error: mlua::Error) -> Self {
        let out_of_memory = matches!(error, mlua::Error::MemoryError(_));
        Box::new(Fault { message: root_message(&error), out_of_memory, ..Fault::default() })
    }
}

impl Files {
    /// The calls under way in packs' files, innermost first: file, line and function.
    pub fn stack(&self, lua: &Lua) -> Vec<(Arc<SourceFile>, usize, Option<String>)> {
        let files = self.0.borrow();
        let frame = |frame: &mlua::debug::Debug| {
            let file = files.get(frame.source().source?.strip_prefix('@')?)?;
            Some((file.clone(), frame.current_line()?, frame.names().name.map(Into::into)))
        };
        (0..MAX_FRAMES * 3).map_while(|level| lua.inspect_stack(level, frame)).flatten().take(MAX_FRAMES).collect()
    }

    /// The line of a pack's file that is making the present call.
    pub fn caller(&self, lua: &Lua) -> Option<Span> {
        self.stack(lua).first().map(|(file, line, _)| Span::of_line(file, *line))
    }

    /// Takes off the `file:line: ` that Luau puts before a message. The last one is nearest to the cause.
    fn split_place<'a>(&self, mut text: &'a str) -> (Option<Span>, &'a str) {
        let mut span = None;
        while let Some((place, rest)) = text.split_once(": ")
            && let Some((name, line)) = place.rsplit_once(':')
            && let Ok(line) = line.parse()
        {
            match self.0.borrow().get(name) {
                Some(file) => span = Some(Span::of_line(file, line)),
                None if name == ENGINE_CHUNK => {}
                None => break,
            }
            text = rest;
        }
        (span, text)
    }
}

/// What went wrong, without the layers that mlua wraps round it.
pub(crate) fn root_message(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => root_message(cause),
        mlua::Error::RuntimeError(message) | mlua::Error::MemoryError(message) => {
            message.split("\nstack traceback:").next().unwrap_or_default().to_owned()
        }
        other => other.to_string(),
    }
}

pub(super) fn is_out_of_memory(error: &mlua::Value) -> bool {
    // Inside Lua, this text is all that tells a failed allocation from another error.
    const MESSAGE: &str = "not enough memory";
    match error {
        mlua::Value::String(text) => text.as_bytes().ends_with(MESSAGE.as_bytes()),
        mlua::Value::Error(error) => root_message(error).ends_with(MESSAGE),
        _ => false,
    }
}

impl super::Vm {
    /// The line on which a function is defined.
    pub fn origin_of(&self, function: &mlua::Function) -> Option<Span> {
        let info = function.info();
        let files = self.files.0.borrow();
        Some(Span::of_line(files.get(info.source?.strip_prefix('@')?)?, info.line_defined?))
    }
}
