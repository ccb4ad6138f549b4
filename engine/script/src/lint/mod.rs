//! Mistakes that Lua source shows without being run: unknown globals, functions and ids.

mod bytecode;
mod ids;
mod uses;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use tilewright_content::{Code, Content, Diagnostic, SourceFile, Span, did_you_mean, limits};

use self::uses::Read;
pub(crate) use self::uses::Uses;
use crate::api::{Audience, Role, TABLES};
use crate::host::Host;
use crate::vm::Vm;

/// Each global that the engine supplies, with its fields if it is a library.
pub(crate) type Globals = BTreeMap<String, Option<BTreeSet<String>>>;

/// Adds the lints to the problems that loading found. Unless `is_strict` they are warnings, since the game can run.
pub(crate) fn lint(host: &Rc<Host>, content: &Content, is_strict: bool, problems: &mut Vec<Diagnostic>) {
    let files = content.packs.iter().flat_map(|pack| pack.lua.values().chain(pack.behaviours.values()));
    let files: Vec<_> = files.map(|file| (file, host.shared.uses.of(file, || Rc::new(Uses::of(file))))).collect();
    if files.is_empty() {
        return;
    }
    let Some(globals) = host.shared.engine_globals.get_or_init(|| globals(host).ok()) else { return };
    for pack in &content.packs {
        let shared =
            files.iter().filter(|(file, _)| file.pack == pack.id || pack.sees(&file.pack) && is_in(file, "library/"));
        let assigned = shared.flat_map(|(_, uses)| &uses.assigned).map(String::as_str).collect();
        let linter = Linter { content, globals, assigned };
        for (file, uses) in
            files.iter().filter(|(file, _)| file.pack == pack.id && (is_strict || !is_in(file, "tests/")))
        {
            let found = uses.reads.iter().flat_map(|read| linter.check(read, file, uses));
            let is_error = is_strict && !is_in(file, "tests/");
            let found = found.take(limits::PROBLEMS_PER_FILE + 1).filter(|lint| !is_caught(lint));
            problems.extend(found.map(|lint| if is_error { lint } else { lint.into_warning() }));
        }
    }
}

fn is_in(file: &SourceFile, folder: &str) -> bool {
    file.path.to_ascii_lowercase().starts_with(folder)
}

/// A mistake on a line that catches errors is made on purpose.
fn is_caught(lint: &Diagnostic) -> bool {
    let line = lint.span.as_ref().map(|span| Span::of_line(&span.file, span.line_and_column().0));
    line.is_some_and(|line| line.file.text[line.range].contains("pcall("))
}

/// Read from a real VM, so that the list cannot go stale.
fn globals(host: &Rc<Host>) -> mlua::Result<Globals> {
    let vm = Vm::new(host, None, Role::Guest)?;
    let own = vm.lua.globals();
    let libraries = own.metatable().map(|metatable| metatable.raw_get::<mlua::Table>("__index")).transpose()?;
    let mut globals = Globals::new();
    for pair in libraries.iter().flat_map(|libraries| libraries.pairs::<String, mlua::Value>()) {
        let (name, value) = pair?;
        let fields = value
            .as_table()
            .map(|table| table.pairs::<String, mlua::Value>().flatten().map(|(field, _)| field).collect());
        globals.insert(name, fields);
    }
    globals.extend(own.pairs::<String, mlua::Value>().flatten().map(|(name, _)| (name, None)));
    for table in TABLES.iter().filter(|table| table.audience == Audience::Generators) {
        globals.insert(table.name.into(), Some(table.functions().map(|function| function.name().into()).collect()));
    }
    Ok(globals)
}

struct Linter<'a> {
    content: &'a Content,
    globals: &'a Globals,
    /// The globals that the pack's own code makes.
    assigned: BTreeSet<&'a str>,
}

impl Linter<'_> {
    fn check(&self, read: &Read, file: &Arc<SourceFile>, uses: &Uses) -> Vec<Diagnostic> {
        let global = read.global.text.as_str();
        let unknown = |name: &str| {
            Diagnostic::error(Code::UnknownGlobal, format!("nothing is called `{name}` here"))
                .at(read.global.span(file, &[]))
        };
        let only_for = TABLES.iter().find(|table| table.name == global).and_then(|table| match table.audience {
            Audience::Guests => Some("only tests and the console have it"),
            Audience::Generators => Some("only terrain generators have it"),
            Audience::Everyone | Audience::Shell => None,
        });
        let (name, problem) = match (self.globals.get(global), &read.field) {
            _ if self.assigned.contains(global) => return Vec::new(),
            (None, _) => {
                let help = "check its spelling, or declare it with `local` before this line";
                let known = self
                    .globals
                    .keys()
                    .map(String::as_str)
                    .chain(self.assigned.iter().copied())
                    .chain(locals(&file.text));
                (
                    global.to_owned(),
                    unknown(global)
                        .with_help(help)
                        .with_optional_help(did_you_mean(global, known.filter(|known| *known != global))),
                )
            }
            _ if only_for.is_some() && (is_in(file, "behaviours/") || is_in(file, "scripts/main.")) => {
                (global.to_owned(), unknown(global).with_optional_help(only_for))
            }
            (Some(Some(fields)), Some(field)) if !fields.contains(&field.text) => {
                let problem = Diagnostic::error(Code::UnknownFunction, format!("`{global}` has no `{}`", field.text));
                let help = did_you_mean(&field.text, fields.iter().map(String::as_str));
                (read.name(), problem.at(field.span(file, &['.'])).with_optional_help(help))
            }
            _ => return ids::check(read, file, self.content),
        };
        vec![if uses.probed.contains(&name) { problem.into_warning() } else { problem }]
    }
}

/// Roughly, the names that a file declares. They serve only as suggestions.
fn locals(text: &str) -> impl Iterator<Item = &str> {
    text.split("local ").skip(1).filter_map(|rest| {
        rest.trim_start_matches("function ").split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
    })
}
