//! The tree that the pipeline works on, and RFC 7386 on it.

use std::borrow::Cow;
use std::sync::Arc;

use super::Fields;
use crate::{Json, Span, Value};

/// Keys and ids are short, and this keeps such text in line.
pub(crate) type Text = compact_str::CompactString;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub data: Data,
    pub span: Span,
    /// Where its key is written, if it has one.
    pub key: Option<Span>,
    /// The values that it took the place of, latest first, each as a short text.
    pub overrode: Option<Arc<[(String, Span)]>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Data {
    Null,
    Bool(bool),
    Number(serde_json::Number),
    Text(Text),
    List(Vec<Node>),
    Map(Fields),
}

impl Node {
    pub fn new(data: Data, span: Span) -> Node {
        Node { data, span, key: None, overrode: None }
    }

    pub fn empty(span: Span) -> Node {
        Node::new(Data::Map(Fields::default()), span)
    }

    /// A tree that all comes from one place.
    pub fn from_json(json: &Json, span: &Span) -> Node {
        let data = match json {
            Json::Null => Data::Null,
            Json::Bool(value) => Data::Bool(*value),
            Json::Number(number) => Data::Number(number.clone()),
            Json::String(text) => Data::Text(text.into()),
            Json::Array(items) => Data::List(items.iter().map(|item| Node::from_json(item, span)).collect()),
            Json::Object(fields) => {
                Data::Map(fields.iter().map(|(key, value)| (key.into(), Node::from_json(value, span))).collect())
            }
        };
        Node::new(data, span.clone())
    }

    /// The same for a Lua value, as [`Value::to_json`] reads it.
    pub fn from_lua(value: &Value, span: &Span) -> Node {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string().into(), Text::from);
        let data = match value {
            Value::String(_) => Data::Text(text(value)),
            Value::Table(entries) if value.is_list() => {
                Data::List(entries.iter().map(|(_, item)| Node::from_lua(item, span)).collect())
            }
            Value::Table(entries) => {
                Data::Map(entries.iter().map(|(key, value)| (text(key), Node::from_lua(value, span))).collect())
            }
            _ => return Node::from_json(&value.to_json(), span),
        };
        Node::new(data, span.clone())
    }

    pub fn to_json(&self) -> Json {
        self.view().to_json()
    }

    pub fn text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    pub fn is_true(&self) -> bool {
        matches!(self.data, Data::Bool(true))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.data, Data::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.data, Data::Map(_))
    }

    /// Lua writes an empty list and an empty map alike.
    pub fn is_empty_table(&self) -> bool {
        matches!(&self.data, Data::List(items) if items.is_empty()) && self.span.file.is_lua()
    }

    pub fn empty_table_to_map(&mut self) {
        if self.is_empty_table() {
            self.data = Data::Map(Fields::default());
        }
    }

    /// Sets a field of an object.
    pub fn set(&mut self, key: &str, value: Node) {
        if let Data::Map(fields) = &mut self.data {
            fields.insert(key.into(), value);
        }
    }

    pub fn items(&self) -> &[Node] {
        if let Data::List(items) = &self.data { items } else { &[] }
    }

    pub(super) fn entries(&self) -> &[(Text, Node)] {
        if let Data::Map(fields) = &self.data { fields.entries() } else { &[] }
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &Node)> {
        self.entries().iter().map(|(key, value)| (key.as_str(), value))
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        match &self.data {
            Data::Map(fields) => fields.get(key),
            Data::List(items) => items.get(index(key)?),
            _ => None,
        }
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        match &mut self.data {
            Data::Map(fields) => fields.get_mut(key),
            Data::List(items) => items.get_mut(index(key)?),
            _ => None,
        }
    }

    pub fn take(&mut self, key: &str) -> Option<Node> {
        if let Data::Map(fields) = &mut self.data { fields.remove(key) } else { None }
    }

    /// The value at a JSON pointer, or else the nearest one that holds it.
    pub fn nearest(&self, pointer: &str) -> &Node {
        let mut node = self;
        for key in pointer.split('/').skip(1) {
            let Some(child) = node.get(&unescape(key)) else { break };
            node = child;
        }
        node
    }

    pub fn key_span(&self) -> &Span {
        self.key.as_ref().unwrap_or(&self.span)
    }

    /// How much memory it stands for, in values. A long text counts as several.
    pub fn weight(&self) -> usize {
        const BYTES_PER_VALUE: usize = 128;
        1 + match &self.data {
            Data::Text(text) => text.len() / BYTES_PER_VALUE,
            Data::List(items) => items.iter().map(Node::weight).sum(),
            Data::Map(_) => self.fields().map(|(key, value)| key.len() / BYTES_PER_VALUE + value.weight()).sum(),
            _ => 0,
        }
    }

    /// How many lists and objects are inside each other.
    pub fn depth(&self) -> usize {
        match &self.data {
            Data::List(items) => 1 + items.iter().map(Node::depth).max().unwrap_or(0),
            Data::Map(fields) => 1 + fields.values().map(Node::depth).max().unwrap_or(0),
            _ => 0,
        }
    }

    /// Its JSON, cut short if it is long.
    pub fn summary(&self) -> String {
        const LONGEST: usize = 60;
        let text = self.to_json().to_string();
        text.char_indices().nth(LONGEST).map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
    }

    /// Gives way to another value, which remembers this one.
    pub fn replace(&mut self, mut new: Node) {
        const REMEMBERED: usize = 16;
        let earlier = self.overrode.iter().flat_map(|earlier| earlier.iter().cloned());
        new.overrode =
            Some([(self.summary(), self.span.clone())].into_iter().chain(earlier).take(REMEMBERED).collect());
        *self = new;
    }

    /// RFC 7386: objects merge, `null` removes, and all else replaces.
    pub fn merge(&mut self, mut patch: Node) {
        let (Data::Map(fields), Data::Map(changes)) = (&mut self.data, &mut patch.data) else {
            patch.drop_nulls();
            return self.replace(patch);
        };
        if changes.values().any(Node::is_null) {
            fields.retain(|key, _| !changes.get(key).is_some_and(Node::is_null));
        }
        fields.reserve(changes.len());
        for (key, mut change) in std::mem::take(changes).into_iter().filter(|(_, change)| !change.is_null()) {
            if let Some(field) = fields.get_mut(&key) {
                field.merge(change);
            } else {
                change.drop_nulls();
                fields.push(key, change);
            }
        }
    }

    /// What merging it into nothing gives.
    pub fn drop_nulls(&mut self) {
        if let Data::Map(fields) = &mut self.data {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(Node::drop_nulls);
        }
    }
}

/// A place in a list, as RFC 6901 spells it.
pub(super) fn index(key: &str) -> Option<usize> {
    let plain = key.bytes().all(|digit| digit.is_ascii_digit()) && (key == "0" || !key.starts_with('0'));
    key.parse().ok().filter(|_| plain)
}

/// A key as a part of a JSON pointer.
pub(crate) fn escape(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

pub(crate) fn unescape(part: &str) -> Cow<'_, str> {
    if part.contains('~') { part.replace("~1", "/").replace("~0", "~").into() } else { part.into() }
}
