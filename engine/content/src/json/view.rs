//! A tree as the validator and serde see it, so that neither needs a copy.

use std::borrow::Cow;

use jsonschema::JsonType;
use jsonschema::json::{self as validator, NodeIdentity};
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde_json::{Error, Number};

use super::{Data, Node, Text};
use crate::{Json, Span};

/// A value, or some of an object's fields.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub node: &'a Node,
    shown: Option<fn(&str) -> bool>,
}

impl Node {
    pub fn view(&self) -> View<'_> {
        View { node: self, shown: None }
    }

    /// Of an object, only the fields whose keys pass a test.
    pub fn view_of(&self, shown: fn(&str) -> bool) -> View<'_> {
        View { node: self, shown: Some(shown) }
    }
}

impl<'a> View<'a> {
    fn fields(self) -> Members<'a> {
        Members { entries: self.node.entries().iter(), shown: self.shown }
    }

    pub fn to_json(self) -> Json {
        match &self.node.data {
            Data::Null => Json::Null,
            Data::Bool(value) => Json::Bool(*value),
            Data::Number(number) => Json::Number(number.clone()),
            Data::Text(text) => Json::String(text.as_str().into()),
            Data::List(items) => items.iter().map(Node::to_json).collect(),
            Data::Map(_) => self.fields().map(|(key, value)| (key, value.to_json())).collect(),
        }
    }
}

pub(crate) struct Members<'a> {
    entries: std::slice::Iter<'a, (Text, Node)>,
    shown: Option<fn(&str) -> bool>,
}

impl<'a> Iterator for Members<'a> {
    type Item = (&'a str, View<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (key, value) = self.entries.find(|(key, _)| self.shown.is_none_or(|shown| shown(key)))?;
        Some((key, value.view()))
    }
}

/// Names this form of JSON to the validator.
pub(crate) struct Trees;

impl validator::Json for Trees {
    type Node<'a> = View<'a>;
    type PreparedKey = Text;
    type StringBuffer = Option<Node>;

    const KEYS_PER_LOOKUP: usize = 16;
    const ACYCLIC: bool = true;

    fn prepare_key(key: &str) -> Text {
        key.into()
    }

    fn with_string_node<T>(buffer: &mut Option<Node>, text: &str, look: impl FnOnce(View) -> T) -> T {
        let node = buffer.get_or_insert_with(|| Node::empty(Span::nowhere()));
        node.data = Data::Text(text.into());
        look(node.view())
    }
}

impl<'a> validator::Node<'a, Trees> for View<'a> {
    type Object = View<'a>;
    type Array = View<'a>;
    type Number = &'a Number;

    fn as_object(&self) -> Option<View<'a>> {
        self.node.is_map().then_some(*self)
    }

    fn as_array(&self) -> Option<View<'a>> {
        self.node.is_list().then_some(*self)
    }

    fn as_string(&self) -> Option<Cow<'a, str>> {
        self.node.text().map(Cow::Borrowed)
    }

    fn as_number(&self) -> Option<&'a Number> {
        if let Data::Number(number) = &self.node.data { Some(number) } else { None }
    }

    fn as_boolean(&self) -> Option<bool> {
        if let Data::Bool(value) = self.node.data { Some(value) } else { None }
    }

    fn is_null(&self) -> bool {
        self.node.is_null()
    }

    fn json_type(&self) -> JsonType {
        match self.node.data {
            Data::Null => JsonType::Null,
            Data::Bool(_) => JsonType::Boolean,
            Data::Number(_) => JsonType::Number,
            Data::Text(_) => JsonType::String,
            Data::List(_) => JsonType::Array,
            Data::Map(_) => JsonType::Object,
        }
    }

    fn equals_value(&self, expected: &Json) -> bool {
        match self.node.text() {
            Some(text) => expected == text,
            None => validator::cmp::equal(&self.to_json(), expected),
        }
    }

    fn to_value(&self) -> Cow<'a, Json> {
        Cow::Owned(self.to_json())
    }

    fn identity(&self) -> Option<NodeIdentity> {
        Some(NodeIdentity::new(std::ptr::from_ref(self.node).addr()))
    }
}

impl<'a> validator::Object<'a, Trees> for View<'a> {
    type Node = View<'a>;
    type MemberName = &'a str;
    type MembersIter = Members<'a>;

    fn len(&self) -> usize {
        if self.shown.is_some() { self.fields().count() } else { self.node.entries().len() }
    }

    fn get(&self, key: &Text) -> Option<View<'a>> {
        self.node.get(key).filter(|_| self.shown.is_none_or(|shown| shown(key))).map(Node::view)
    }

    fn members(&self) -> Members<'a> {
        self.fields()
    }
}

impl<'a> validator::Array<'a, Trees> for View<'a> {
    type Node = View<'a>;
    type ElementsIter = std::iter::Map<std::slice::Iter<'a, Node>, fn(&'a Node) -> View<'a>>;

    fn len(&self) -> usize {
        self.node.items().len()
    }

    fn elements(&self) -> Self::ElementsIter {
        self.node.items().iter().map(Node::view)
    }
}

impl<'de> Deserializer<'de> for View<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.node.data {
            Data::Null => visitor.visit_unit(),
            Data::Bool(value) => visitor.visit_bool(*value),
            Data::Number(number) => number.deserialize_any(visitor),
            Data::Text(text) => visitor.visit_borrowed_str(text),
            Data::List(items) => SeqDeserializer::new(items.iter().map(Node::view)).deserialize_any(visitor),
            Data::Map(_) => MapDeserializer::new(self.keyed()).deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.node.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match &self.node.data {
            Data::Text(word) => visitor.visit_enum(StrDeserializer::new(word)),
            Data::Map(_) => visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(self.keyed()))),
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Error> for View<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'a> View<'a> {
    fn keyed(self) -> impl Iterator<Item = (Key<'a>, View<'a>)> {
        self.fields().map(|(key, value)| (Key(key), value))
    }
}

/// Unlike serde's own reader of text, it can become a reference or a word of an enum.
struct Key<'a>(&'a str);

impl<'de> Deserializer<'de> for Key<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_borrowed_str(self.0)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(StrDeserializer::new(self.0))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct seq
        tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Error> for Key<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
