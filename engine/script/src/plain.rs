//! Plain data: what can be saved, sent in an event or passed to another pack.

use std::fmt::{self, Display, Write};

use tilewright_content::Value;

use crate::vm::Reader;

/// How many entries one value may unfold into. A long string counts as one for every 32 bytes.
pub(crate) const MAX_ENTRIES: usize = 4_000_000;
/// The same for the states of all of a pack's instances in memory. A table that they share is copied once for each.
pub(crate) const MAX_PACK_ENTRIES: usize = 6_000_000;

/// A part of a Lua value that is not plain data.
#[derive(Clone, Debug)]
pub(crate) struct NotPlain {
    pub path: Vec<Value>,
    pub flaw: Flaw,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Flaw {
    Type(&'static str),
    Key,
    Cycle,
    TooDeep,
    TooLarge,
    NoRoom,
}

impl NotPlain {
    /// A sentence such as "`state.target` is a function", where `root` is `state`.
    pub fn describe(&self, root: &str) -> String {
        format!("`{}` {}", path_text(root, &self.path), self.flaw)
    }
}

impl Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Flaw::Type(name) => write!(formatter, "is {name}"),
            Flaw::Key => write!(formatter, "has a key that is not a string, a number or a boolean"),
            Flaw::Cycle => write!(formatter, "is a table that contains itself"),
            Flaw::TooDeep => write!(formatter, "nests tables more than {} deep", Reader::MAX_DEPTH),
            Flaw::TooLarge => write!(formatter, "is larger than {MAX_ENTRIES} entries or 128 MB of text"),
            Flaw::NoRoom => write!(formatter, "takes the states of its pack past {MAX_PACK_ENTRIES} entries in all"),
        }
    }
}

/// A path as Lua would write it: `storage.chests[3].owner`.
pub(crate) fn path_text(root: &str, path: &[Value]) -> String {
    let mut text = root.to_owned();
    for key in path {
        let _ = match as_name(key) {
            Some(name) => write!(text, ".{name}"),
            None => write!(text, "[{}]", Literal(key)),
        };
    }
    text
}

fn as_name(key: &Value) -> Option<&str> {
    let is_name = |name: &&str| {
        name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    };
    key.as_str().filter(is_name)
}

/// A table's entry under any key.
pub(crate) fn field<'a>(table: &'a Value, key: &Value) -> Option<&'a Value> {
    let entries = table.entries();
    entries.binary_search_by(|(candidate, _)| candidate.cmp(key)).ok().map(|index| &entries[index].1)
}

/// About how many bytes a value takes in a save.
pub(crate) fn size_of_data(data: &Value) -> usize {
    const NUMBER: usize = 8;
    match data {
        Value::String(bytes) => NUMBER + bytes.len(),
        _ => NUMBER + data.entries().iter().map(|(key, value)| size_of_data(key) + size_of_data(value)).sum::<usize>(),
    }
}

/// Shows a value as Lua source.
pub(crate) struct Literal<'a>(pub &'a Value);

impl Display for Literal<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Value::Nil => formatter.write_str("nil"),
            Value::String(bytes) => write!(formatter, "{:?}", String::from_utf8_lossy(bytes)),
            Value::Table(entries) if entries.is_empty() => formatter.write_str("{}"),
            Value::Table(entries) => {
                let is_list = self.0.is_list();
                for (index, (key, value)) in entries.iter().enumerate() {
                    formatter.write_str(if index == 0 { "{ " } else { ", " })?;
                    match as_name(key) {
                        _ if is_list => {}
                        Some(name) => write!(formatter, "{name} = ")?,
                        None => write!(formatter, "[{}] = ", Literal(key))?,
                    }
                    Literal(value).fmt(formatter)?;
                }
                formatter.write_str(" }")
            }
            scalar => scalar.fmt(formatter),
        }
    }
}

/// The first place where two values differ, as its path and what each holds there.
pub(crate) fn first_difference<'a>(a: &'a Value, b: &'a Value) -> Option<(Vec<Value>, &'a Value, &'a Value)> {
    match (a, b) {
        (Value::Table(left), Value::Table(right)) => left.iter().chain(right.iter()).find_map(|(key, _)| {
            let [a, b] = [a, b].map(|table| field(table, key).unwrap_or(&Value::Nil));
            let (mut path, a, b) = first_difference(a, b)?;
            path.insert(0, key.clone());
            Some((path, a, b))
        }),
        // As in Lua, 0 equals -0.
        (Value::Number(left), Value::Number(right)) if left == right => None,
        _ => (a != b).then(|| (Vec::new(), a, b)),
    }
}

/// The first place where two values differ, as Lua source: its path from `root`, and what each holds there.
pub fn describe_difference(root: &str, a: &Value, b: &Value) -> Option<[String; 3]> {
    first_difference(a, b).map(|(path, a, b)| [path_text(root, &path), shown(a), shown(b)])
}

/// A value as Lua source, cut short if it is long.
pub(crate) fn shown(value: &Value) -> String {
    const LONGEST: usize = 400;
    let text = Literal(value).to_string();
    text.char_indices().nth(LONGEST).map_or(text.clone(), |(cut, _)| format!("{}…", &text[..cut]))
}
