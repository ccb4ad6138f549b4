//! Walks over a value beside its schema: to make ids whole, to fill in defaults and to list references.

use std::ops::Range;

use super::Schema;
use super::shape::{Facets, ROOT, Shape, Shapes};
use crate::json::{Data, Fields, Node, Text, insert_once};
use crate::{AIR, Code, Diagnostic, Span, ids, limits, whole_path};

/// A use of an id, a path or a translation's key.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub kind: Text,
    pub id: Text,
    pub span: Span,
}

/// Gives the whole ids that carry a tag, given a kind and the tag.
pub(crate) type Carriers<'a> = &'a dyn Fn(&str, &str) -> Vec<String>;

/// What a walk does. It always makes ids whole, each for the pack that wrote it.
pub(crate) struct Walk<'a> {
    pub fill_defaults: bool,
    pub references: Option<&'a mut Vec<Reference>>,
    /// Puts what carries a tag in its place, among a map's keys and a list's items.
    pub expand_tags: Option<Carriers<'a>>,
    pub problems: &'a mut Vec<Diagnostic>,
    /// How many more defaults it may fill in within defaults.
    pub room: usize,
}

/// How deep defaults are filled in within defaults. A recursive schema would never end.
const DEFAULTS_IN_DEFAULTS: usize = 4;

impl<'a> Walk<'a> {
    pub fn new(problems: &'a mut Vec<Diagnostic>) -> Walk<'a> {
        Walk { fill_defaults: false, references: None, expand_tags: None, problems, room: limits::NESTED_DEFAULTS }
    }

    pub fn over(&mut self, node: &mut Node, schema: &Schema) {
        self.value(node, &schema.shapes, [ROOT].into_iter(), 0);
    }

    fn value(&mut self, node: &mut Node, shapes: &Shapes, ids: impl Iterator<Item = usize>, in_defaults: usize) {
        if matches!(node.data, Data::Null | Data::Bool(_) | Data::Number(_)) {
            return;
        }
        let is_plain_text = node.text().is_some_and(|text| !text.contains('{'));
        let mut facets = Facets::new();
        ids.filter(|&id| !is_plain_text || shapes[id].may_be_id).for_each(|id| shapes.facets(id, node, &mut facets));
        if facets.is_empty() {
            return;
        }
        // The validator would try every one of them, and their number can double at each level.
        if facets.len() > limits::SCHEMA_BRANCHES {
            let message = format!("its schema has more than {} alternatives for this value", limits::SCHEMA_BRANCHES);
            return self.problems.push(Diagnostic::error(Code::OverLimit, message).at(node.span.start()));
        }
        let names = |name| facets.iter().any(|shape| shape.names_type(name));
        if node.is_empty_table() && names("object") && !names("array") {
            node.empty_table_to_map();
        }
        match &mut node.data {
            Data::Text(text) => match kind_of(&facets, text) {
                Some(kind) => self.name(kind, text, &node.span),
                None => self.translations(text, &node.span),
            },
            Data::List(items) => self.list(items, shapes, &facets, in_defaults),
            Data::Map(fields) => self.map(fields, shapes, &facets, in_defaults),
            _ => {}
        }
    }

    fn name(&mut self, kind: &str, name: &mut Text, span: &Span) {
        if !is_whole(kind, name) {
            *name = whole_name(kind, name, &span.file.pack).into();
        }
        if let Some(references) = &mut self.references {
            references.push(Reference { kind: kind.into(), id: name.clone(), span: span.clone() });
        }
    }

    fn translations(&mut self, text: &mut Text, span: &Span) {
        let (mut whole, mut from) = (String::new(), 0);
        while let Some(range) = translation_key(text, from) {
            let mut key = Text::from(&text[range.clone()]);
            self.name(ids::TRANSLATION, &mut key, span);
            whole.extend([&text[from..range.start], &key]);
            from = range.end;
        }
        if from > 0 {
            text.replace_range(..from, &whole);
        }
    }

    fn list(&mut self, items: &mut Vec<Node>, shapes: &Shapes, facets: &Facets, in_defaults: usize) {
        if let Some(carriers) = self.expand_tags
            && let Some((kind, _)) = facets.iter().find_map(|shape| shapes[shape.item(usize::MAX)?].id_of.as_ref())
        {
            let expand = |item: Node| match item.text().and_then(|text| text.strip_prefix('#')) {
                Some(tag) => carriers(kind, tag)
                    .into_iter()
                    .map(|id| Node { data: Data::Text(id.into()), ..item.clone() })
                    .collect(),
                None => vec![item],
            };
            *items = items.drain(..).flat_map(expand).collect();
        }
        for (index, item) in items.iter_mut().enumerate() {
            self.value(item, shapes, facets.iter().filter_map(|shape| shape.item(index)), in_defaults);
        }
    }

    fn map(&mut self, fields: &mut Fields, shapes: &Shapes, facets: &Facets, in_defaults: usize) {
        if let Some(keys) = facets.iter().find_map(|shape| shape.keys) {
            self.keys(fields, shapes, keys);
        }
        let written = fields.len();
        if self.fill_defaults && in_defaults < DEFAULTS_IN_DEFAULTS {
            for (key, &id) in facets.iter().flat_map(|shape| &shape.properties) {
                if let Some(default) = shapes[id].default.as_ref().filter(|_| fields.get(key).is_none()) {
                    if in_defaults > 0 && !self.take_room(default) {
                        break;
                    }
                    fields.push(key.clone(), default.clone());
                }
            }
        }
        for (index, (key, field)) in fields.iter_mut().enumerate() {
            let in_defaults = in_defaults + usize::from(index >= written);
            self.value(field, shapes, facets.iter().filter_map(|shape| shape.field(key)), in_defaults);
        }
    }

    fn take_room(&mut self, default: &Node) -> bool {
        if self.room == 1 {
            let message = format!("defaults hold more than {} further defaults", limits::NESTED_DEFAULTS);
            self.problems.push(Diagnostic::error(Code::OverLimit, message).at(default.span.start()));
        }
        self.room = self.room.saturating_sub(1);
        self.room > 0
    }

    fn keys(&mut self, fields: &mut Fields, shapes: &Shapes, keys: usize) {
        let mut tagged = Vec::new();
        for (mut key, value) in std::mem::replace(fields, Fields::with_capacity(fields.len())) {
            let mut facets = Facets::new();
            shapes.facets(keys, &Node::new(Data::Text(key.clone()), value.span.clone()), &mut facets);
            match kind_of(&facets, &key) {
                // An inventory weighs tags against single items itself.
                Some(kind) if self.expand_tags.is_some() && kind != "item" && key.starts_with('#') => {
                    tagged.push((kind, key, value));
                    continue;
                }
                Some(kind) => self.name(kind, &mut key, value.key_span()),
                None => {}
            }
            insert_once(fields, key, value, self.problems);
        }
        for (kind, tag, value) in tagged {
            for id in self.expand_tags.into_iter().flat_map(|carriers| carriers(kind, &tag[1..])) {
                if fields.get(&id).is_none() {
                    fields.push(id.into(), value.clone());
                }
            }
        }
    }
}

fn kind_of<'a>(facets: &[&'a Shape], text: &str) -> Option<&'a str> {
    let shape = facets.iter().find(|shape| shape.id_of.is_some())?;
    let is_template = shape.templated && text.contains('{');
    shape.id_of.as_ref().filter(|_| !is_template).map(|(kind, _)| kind.as_str())
}

/// What a reference to something of a kind stands for when `pack` writes it.
pub(crate) fn whole_name(kind: &str, name: &str, pack: &str) -> String {
    match kind {
        _ if let Some(tag) = name.strip_prefix('#') => format!("#{}", ids::whole_id(tag, pack)),
        "block" if name == AIR => name.into(),
        "image" | "audio" => whole_path(name, pack),
        "sprite" if ids::is_path(name) => whole_path(name, pack),
        _ => ids::whole_id(name, pack),
    }
}

/// Whether [`whole_name`] is sure to leave a name as it is.
fn is_whole(kind: &str, name: &str) -> bool {
    name.contains(':') && !matches!(kind, "image" | "audio" | "sprite")
}

/// The key of the next `{@key}`.
fn translation_key(text: &str, from: usize) -> Option<Range<usize>> {
    let start = from + text[from..].find("{@")? + 2;
    Some(start..start + text[start..].find('}')?)
}
