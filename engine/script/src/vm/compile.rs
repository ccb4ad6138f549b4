//! Source text to bytecode, kept for as long as the file does not change.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use mlua::chunk::Compiler;
use rustc_hash::FxHashMap;
use tilewright_content::{Code, Diagnostic, SourceFile, Span};

use super::stdlib;

/// What has been made of each file, by its address. The weak reference keeps that address from being used again.
pub(crate) struct PerFile<T>(RefCell<FxHashMap<usize, (Weak<SourceFile>, T)>>);

impl<T> Default for PerFile<T> {
    fn default() -> Self {
        PerFile(RefCell::default())
    }
}

impl<T: Clone> PerFile<T> {
    pub fn of(&self, file: &Arc<SourceFile>, make: impl FnOnce() -> T) -> T {
        let address = Arc::as_ptr(file) as usize;
        if let Some((_, made)) = self.0.borrow().get(&address) {
            return made.clone();
        }
        let (made, mut cache) = (make(), self.0.borrow_mut());
        cache.retain(|_, (file, _)| file.strong_count() > 0);
        cache.insert(address, (Arc::downgrade(file), made.clone()));
        made
    }
}

#[derive(Default)]
pub(crate) struct Bytecodes(PerFile<mlua::Result<Rc<[u8]>>>);

impl Bytecodes {
    pub fn of(&self, file: &Arc<SourceFile>) -> Result<Rc<[u8]>, Box<Diagnostic>> {
        self.0.of(file, || compile(&file.text).map(Rc::from)).map_err(|error| syntax_error(file, &error).into())
    }
}

pub(crate) fn compile(text: &str) -> mlua::Result<Vec<u8>> {
    // Luau calls its own versions of these directly unless it is told that they may have changed.
    let replaced = stdlib::replaced_math().map(|name| format!("math.{name}"));
    // Level 2 inlines functions, which drops lines from tracebacks and misplaces `error(message, 2)`.
    let compiler = Compiler::new()
        .set_optimization_level(1)
        .set_type_info_level(1)
        .set_mutable_globals(["storage", "pcall", "xpcall"])
        .set_disabled_builtins(replaced);
    compile_with(compiler, text)
}

pub(crate) fn compile_with(compiler: Compiler, text: &str) -> mlua::Result<Vec<u8>> {
    // The parser and the compiler recurse on the native stack, up to a thousand levels.
    stacker::maybe_grow(4 << 20, 8 << 20, || compiler.compile(text))
}

fn syntax_error(file: &Arc<SourceFile>, error: &mlua::Error) -> Diagnostic {
    let text = if let mlua::Error::SyntaxError { message, .. } = error { message.clone() } else { error.to_string() };
    let located =
        text.trim_start_matches(':').split_once(": ").and_then(|(line, rest)| Some((line.parse().ok()?, rest)));
    let (line, message) = located.unwrap_or((1, &text));
    // An error at the end of the file is reported on the line after the last.
    let line = line.min(file.text.trim_end().lines().count());
    Diagnostic::error(Code::LuaSyntax, message).at(Span::of_line(file, line))
}
