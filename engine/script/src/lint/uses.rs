//! What a file asks of its globals.

use std::collections::BTreeSet;
use std::sync::Arc;

use mlua::chunk::Compiler;
use tilewright_content::{SourceFile, Span};

use super::bytecode::{self, Op};
use crate::vm::compile_with;

#[derive(Default)]
pub(crate) struct Uses {
    pub(super) reads: Vec<Read>,
    pub(super) assigned: BTreeSet<String>,
    /// The globals and fields whose presence it tests, as portable libraries do: `unpack`, `table.unpack`.
    pub(super) probed: BTreeSet<String>,
}

/// A use of a global, of its field, and of that as a function: `world`, `world.set`, `world.set(x, y, "a:b")`.
pub(super) struct Read {
    pub global: Word,
    pub field: Option<Word>,
    /// `None` for each that is not a literal string.
    pub arguments: Vec<Option<Word>>,
}

#[derive(Clone)]
pub(super) struct Word {
    pub text: String,
    pub line: usize,
}

#[derive(Clone)]
enum Register {
    Unknown,
    Text(Word),
    /// An index into `reads`.
    Read(usize),
}

impl Uses {
    /// Nothing, for a file that does not compile.
    pub fn of(file: &SourceFile) -> Uses {
        // Unoptimised, each global is fetched where it is written and no constant is folded away.
        let compiled = compile_with(Compiler::new().set_optimization_level(0), &file.text).unwrap_or_default();
        let mut uses = Uses::default();
        bytecode::read(&compiled).into_iter().flatten().for_each(|function| uses.follow(&function));
        uses
    }

    fn follow(&mut self, function: &[(Op, usize)]) {
        let mut registers = vec![Register::Unknown; 256];
        for &(op, line) in function {
            let word = |text: &str| Word { text: text.to_owned(), line };
            let (target, value) = match op {
                Op::Text { into, text } => (into, Register::Text(word(text))),
                Op::GetGlobal { into, name } => {
                    self.reads.push(Read { global: word(name), field: None, arguments: Vec::new() });
                    (into, Register::Read(self.reads.len() - 1))
                }
                Op::SetGlobal { name } => {
                    self.assigned.insert(name.to_owned());
                    continue;
                }
                Op::GetField { into, of, name } => match registers[usize::from(of)] {
                    Register::Read(read) if self.reads[read].field.is_none() => {
                        self.reads[read].field = Some(word(name));
                        registers[usize::from(of)] = Register::Unknown;
                        (into, Register::Read(read))
                    }
                    _ => (into, Register::Unknown),
                },
                Op::Call { function, arguments } => {
                    let (first, count) = (usize::from(function) + 1, arguments.map_or(usize::MAX, usize::from));
                    let given: Vec<_> =
                        registers[first..].iter_mut().map(|held| std::mem::replace(held, Register::Unknown)).collect();
                    if let Register::Read(read) = registers[first - 1] {
                        self.call(read, &given[..count.min(given.len())]);
                    }
                    (function, Register::Unknown)
                }
                Op::Test(register) => {
                    self.probe(&registers[usize::from(register)]);
                    (register, Register::Unknown)
                }
                Op::Other(register) => (register, Register::Unknown),
            };
            registers[usize::from(target)] = value;
        }
    }

    fn call(&mut self, read: usize, arguments: &[Register]) {
        const LOOKED_AT: usize = 12;
        if ["type", "typeof"].contains(&self.reads[read].global.text.as_str()) {
            arguments.iter().take(1).for_each(|argument| self.probe(argument));
        }
        let literal = |argument: &Register| if let Register::Text(word) = argument { Some(word.clone()) } else { None };
        self.reads[read].arguments = arguments.iter().take(LOOKED_AT).map(literal).collect();
    }

    fn probe(&mut self, register: &Register) {
        if let Register::Read(read) = register {
            self.probed.insert(self.reads[*read].name());
        }
    }
}

impl Read {
    pub fn name(&self) -> String {
        self.field.iter().fold(self.global.text.clone(), |name, field| name + "." + &field.text)
    }
}

impl Word {
    /// Its first place on its line that follows one of `openers`, or else, with none, that stands alone.
    pub fn span(&self, file: &Arc<SourceFile>, openers: &[char]) -> Span {
        let line = Span::of_line(file, self.line);
        let text = &file.text[line.range.clone()];
        let in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        let found = text.match_indices(&self.text).map(|(at, _)| at).find(|&at| {
            let (before, after) = (&text[..at], &text[at + self.text.len()..]);
            let is_field = before.ends_with(['.', ':']) && !before.ends_with("..");
            let stands_alone = !before.ends_with(in_name) && !before.ends_with(['"', '\'']) && !is_field;
            !after.starts_with(in_name) && if openers.is_empty() { stands_alone } else { before.ends_with(openers) }
        });
        let quotes = usize::from(openers.contains(&'"'));
        let place = |at: usize| {
            Span::within(file, line.range.start + at - quotes..line.range.start + at + self.text.len() + quotes)
        };
        found.map_or(line.clone(), place)
    }
}
