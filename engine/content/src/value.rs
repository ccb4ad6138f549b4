//! The plain value that carries saved state, item and menu data, timers and copies between packs.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::Json;

/// A tree of Lua data. Cloning is cheap, and equal trees compare and hash alike on every machine.
#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    /// Any bytes, as in Lua.
    String(Arc<[u8]>),
    /// Sorted by key, with no key twice and no nil. Build one with [`Value::table`].
    Table(Arc<[(Value, Value)]>),
}

impl Value {
    /// A table of the given entries. Of two with one key the later wins, and nil removes.
    pub fn table(entries: impl IntoIterator<Item = (Value, Value)>) -> Value {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.reverse();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|later, earlier| later.0 == earlier.0);
        entries.retain(|(_, value)| !value.is_nil());
        Value::Table(entries.into())
    }

    /// A table with named fields.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
        Value::table(fields.into_iter().map(|(name, value)| (name.into(), value)))
    }

    /// A table with the keys 1, 2, 3 and so on.
    pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
        let entries = items.into_iter().enumerate().map(|(index, item)| (Value::Number(index as f64 + 1.0), item));
        Value::Table(entries.filter(|(_, item)| !item.is_nil()).collect())
    }

    pub fn is_nil(&self) -> bool {
        matches!(self, Value::Nil)
    }

    pub fn as_f64(&self) -> Option<f64> {
        if let Value::Number(number) = self { Some(*number) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Value::String(bytes) = self { str::from_utf8(bytes).ok() } else { None }
    }

    /// A table's entries; nothing for any other value.
    pub fn entries(&self) -> &[(Value, Value)] {
        if let Value::Table(entries) = self { entries } else { &[] }
    }

    /// The named field of a table.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let entries = self.entries();
        Value::position_of(entries, name.as_bytes()).map(|index| &entries[index].1)
    }

    /// The place of a named field among a table's entries.
    #[inline]
    pub fn position_of(entries: &[(Value, Value)], name: &[u8]) -> Option<usize> {
        let found = entries.binary_search_by(|(key, _)| match key {
            Value::String(key) => (**key).cmp(name),
            other => other.rank().cmp(&STRING_RANK),
        });
        found.ok()
    }

    /// Whether this is a table whose keys are exactly 1 to n. An empty table is one.
    pub fn is_list(&self) -> bool {
        let in_place = |(index, (key, _)): (usize, &(Value, Value))| key.as_f64() == Some(index as f64 + 1.0);
        matches!(self, Value::Table(entries) if entries.iter().enumerate().all(in_place))
    }

    /// The nearest JSON. An empty table becomes `[]`, and keys that are not strings are written out as text.
    pub fn to_json(&self) -> Json {
        const EXACT_INTEGERS: f64 = (1u64 << 53) as f64;
        match self {
            Value::Nil => Json::Null,
            Value::Bool(value) => (*value).into(),
            Value::Number(number) if number.fract() == 0.0 && number.abs() <= EXACT_INTEGERS => (*number as i64).into(),
            Value::Number(number) => (*number).into(),
            Value::String(bytes) => String::from_utf8_lossy(bytes).into(),
            Value::Table(entries) if self.is_list() => entries.iter().map(|(_, item)| item.to_json()).collect(),
            Value::Table(entries) => entries.iter().map(|(key, value)| (key.to_string(), value.to_json())).collect(),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Value::Nil => 0,
            Value::Bool(_) => 1,
            Value::Number(_) => 2,
            Value::String(_) => STRING_RANK,
            Value::Table(_) => 4,
        }
    }
}

const STRING_RANK: u8 = 3;

/// The sign and payload of a NaN differ between processors, so all count as one.
fn one_nan(number: f64) -> f64 {
    if number.is_nan() { f64::from_bits(0x7ff8 << 48) } else { number }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
            (Value::Number(a), Value::Number(b)) => one_nan(*a).total_cmp(&one_nan(*b)),
            (Value::String(a), Value::String(b)) => a.cmp(b),
            (Value::Table(a), Value::Table(b)) => a.cmp(b),
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u8(self.rank());
        match self {
            Value::Nil => {}
            Value::Bool(value) => hasher.write_u8(u8::from(*value)),
            Value::Number(number) => hasher.write(&one_nan(*number).to_le_bytes()),
            Value::String(bytes) => {
                hasher.write(&(bytes.len() as u64).to_le_bytes());
                hasher.write(bytes);
            }
            Value::Table(entries) => {
                hasher.write(&(entries.len() as u64).to_le_bytes());
                entries.iter().for_each(|entry| entry.hash(hasher));
            }
        }
    }
}

/// A string as it is, and anything else as JSON.
impl std::fmt::Display for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Value::String(bytes) => formatter.write_str(&String::from_utf8_lossy(bytes)),
            Value::Number(number) if !number.is_finite() => write!(formatter, "{number}"),
            other => write!(formatter, "{}", other.to_json()),
        }
    }
}

impl From<&Json> for Value {
    fn from(json: &Json) -> Value {
        match json {
            Json::Null => Value::Nil,
            Json::Bool(value) => Value::Bool(*value),
            Json::Number(number) => number.as_f64().map_or(Value::Nil, Value::Number),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Value::list(items.iter().map(Value::from)),
            Json::Object(fields) => Value::record(fields.iter().map(|(name, value)| (name.as_str(), value.into()))),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::String(text.as_bytes().into())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Value {
        Value::Number(number)
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Value {
        Value::Bool(value)
    }
}
