//! The part of a schema that says where ids and defaults are, in a form that is quick to follow.

use std::ops::Index;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::json::{Data, Node, Text, unescape};
use crate::{Code, Diagnostic, Span, did_you_mean, limits};

pub(super) type ShapeId = usize;
pub(super) const ROOT: ShapeId = 0;

/// The shapes that all describe one value.
pub(super) type Facets<'a> = SmallVec<[&'a Shape; 4]>;

#[derive(Default)]
pub(super) struct Shape {
    /// Empty if it takes any.
    pub types: Vec<String>,
    /// From `const` and `enum`.
    pub values: Vec<Node>,
    pub id_of: Option<(String, Span)>,
    pub templated: bool,
    /// Whether it, or any shape of the same value, has an `id_of`.
    pub may_be_id: bool,
    pub default: Option<Node>,
    pub properties: IndexMap<Text, ShapeId, FxBuildHasher>,
    pub keys: Option<ShapeId>,
    others: Option<ShapeId>,
    first_items: Vec<ShapeId>,
    items: Option<ShapeId>,
    /// From `$ref` and `allOf`.
    also: Vec<ShapeId>,
    /// From `anyOf` and `oneOf`.
    choices: Vec<ShapeId>,
    /// `if`, `then` and `else`.
    condition: [Option<ShapeId>; 3],
}

impl Shape {
    pub fn field(&self, key: &str) -> Option<ShapeId> {
        self.properties.get(key).copied().or(self.others)
    }

    pub fn item(&self, index: usize) -> Option<ShapeId> {
        self.first_items.get(index).copied().or(self.items)
    }

    pub fn names_type(&self, name: &str) -> bool {
        self.types.iter().any(|own| own == name)
    }

    fn same_value(&self) -> impl Iterator<Item = ShapeId> {
        self.also.iter().chain(&self.choices).chain(self.condition.iter().flatten()).copied()
    }

    fn lists(&self, node: &Node) -> bool {
        self.values.iter().any(|value| match (value.text(), node.text()) {
            (None, None) => value.to_json() == node.to_json(),
            (value, text) => value == text,
        })
    }
}

pub(super) struct Shapes(Vec<Shape>);

impl Index<ShapeId> for Shapes {
    type Output = Shape;

    fn index(&self, id: ShapeId) -> &Shape {
        &self.0[id]
    }
}

impl Shapes {
    pub fn of_anything() -> Shapes {
        Shapes(vec![Shape::default()])
    }

    pub fn compile(root: &Node) -> Result<Shapes, Box<Diagnostic>> {
        let mut compiler = Compiler { root, nodes: Vec::new(), ids: FxHashMap::default() };
        compiler.id(root);
        let mut shapes = Shapes(Vec::new());
        while let Some(node) = compiler.nodes.get(shapes.0.len()) {
            shapes.0.push(compiler.shape(node)?);
        }
        for (id, node) in compiler.nodes.iter().enumerate() {
            let (mut pending, mut seen) = (vec![id], 0);
            while let Some(next) = pending.pop() {
                shapes.0[id].may_be_id |= shapes[next].id_of.is_some();
                pending.extend(shapes[next].same_value());
                seen += 1;
                if seen > limits::SCHEMA_BRANCHES {
                    let message = "this schema refers to itself in a circle, or has too many alternatives";
                    return Err(Diagnostic::error(Code::BadSchema, message).at(node.span.start()).into());
                }
            }
        }
        Ok(shapes)
    }

    pub fn all(&self) -> impl Iterator<Item = &Shape> {
        self.0.iter()
    }

    /// Adds the shapes that apply to a value, which may be only a part of one, as in a patch.
    pub fn facets<'a>(&'a self, id: ShapeId, node: &Node, facets: &mut Facets<'a>) {
        let shape = &self[id];
        facets.push(shape);
        let branch = shape.condition[0].and_then(|test| shape.condition[if self.admits(test, node) { 1 } else { 2 }]);
        for &other in shape.also.iter().chain(&branch) {
            self.facets(other, node, facets);
        }
        // A word that one choice lists is not an id of another.
        let listed = shape.choices.iter().find(|&&choice| self[choice].lists(node));
        for &choice in listed.map_or(&shape.choices[..], std::slice::from_ref) {
            if self.admits(choice, node) {
                self.facets(choice, node, facets);
            }
        }
    }

    /// The shapes of the value at a JSON pointer.
    pub fn facets_at(&self, mut node: &Node, pointer: &str) -> Facets<'_> {
        let mut facets = Facets::new();
        self.facets(ROOT, node, &mut facets);
        for key in pointer.split('/').skip(1).map(unescape) {
            let Some(child) = node.get(&key) else { break };
            for parent in std::mem::take(&mut facets) {
                let id =
                    if node.is_map() { parent.field(&key) } else { key.parse().ok().and_then(|at| parent.item(at)) };
                id.into_iter().for_each(|id| self.facets(id, child, &mut facets));
            }
            node = child;
        }
        facets
    }

    /// Whether a value has the right type for a shape, and no field that marks it as another choice.
    fn admits(&self, id: ShapeId, node: &Node) -> bool {
        let shape = &self[id];
        let has_type = |name: &String| match &node.data {
            Data::Null => name == "null",
            Data::Bool(_) => name == "boolean",
            Data::Number(_) => name == "number" || name == "integer",
            Data::Text(_) => name == "string",
            Data::List(_) => name == "array" || name == "object" && node.is_empty_table(),
            Data::Map(_) => name == "object",
        };
        let agrees = |(key, field): (&str, &Node)| {
            shape.properties.get(key).is_none_or(|&id| self[id].values.len() != 1 || self[id].lists(field))
        };
        (shape.types.is_empty() || shape.types.iter().any(has_type))
            && (shape.values.is_empty() || shape.lists(node))
            && node.fields().all(agrees)
            && shape.also.iter().all(|&other| self.admits(other, node))
    }
}

struct Compiler<'a> {
    root: &'a Node,
    nodes: Vec<&'a Node>,
    ids: FxHashMap<*const Node, ShapeId>,
}

impl<'a> Compiler<'a> {
    fn id(&mut self, node: &'a Node) -> ShapeId {
        *self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    fn one(&mut self, node: &'a Node, keyword: &str) -> Option<ShapeId> {
        node.get(keyword).filter(|child| child.is_map()).map(|child| self.id(child))
    }

    fn many(&mut self, node: &'a Node, keywords: &[&str]) -> Vec<ShapeId> {
        keywords
            .iter()
            .filter_map(|keyword| node.get(keyword))
            .flat_map(Node::items)
            .map(|item| self.id(item))
            .collect()
    }

    fn shape(&mut self, node: &'a Node) -> Result<Shape, Box<Diagnostic>> {
        let mut also = self.many(node, &["allOf"]);
        if let Some(reference) = node.get("$ref") {
            let target = self.follow(reference)?;
            also.push(self.id(target));
        }
        let types = node.get("type").into_iter().flat_map(|types| types.items().iter().chain([types]));
        let properties = node.get("properties").into_iter().flat_map(Node::fields);
        Ok(Shape {
            types: types.filter_map(Node::text).map(str::to_owned).collect(),
            values: node.get("enum").into_iter().flat_map(Node::items).chain(node.get("const")).cloned().collect(),
            id_of: node.get("id_of").and_then(|kind| Some((kind.text()?.to_owned(), kind.span.clone()))),
            templated: node.get("templated").is_some_and(Node::is_true),
            may_be_id: false,
            default: node.get("default").filter(|default| !default.is_null()).cloned(),
            properties: properties.map(|(key, property)| (key.into(), self.id(property))).collect(),
            keys: self.one(node, "propertyNames"),
            others: self.one(node, "additionalProperties"),
            first_items: self.many(node, &["prefixItems"]),
            items: self.one(node, "items"),
            choices: self.many(node, &["anyOf", "oneOf"]),
            condition: ["if", "then", "else"].map(|keyword| self.one(node, keyword)),
            also,
        })
    }

    fn follow(&self, reference: &Node) -> Result<&'a Node, Box<Diagnostic>> {
        let text = reference.text().unwrap_or_default();
        let bad = |message| Diagnostic::error(Code::BadSchema, message).at(reference.span.clone());
        let Some(pointer) = text.strip_prefix('#').filter(|rest| rest.is_empty() || rest.starts_with('/')) else {
            let problem = bad(format!("{} is outside this schema, and nothing is fetched", reference.summary()));
            return Err(problem.with_help("copy it under `$defs`, and write `#/$defs/name`").into());
        };
        pointer.split('/').skip(1).try_fold(self.root, |node, key| {
            let help = || did_you_mean(key, node.fields().map(|(key, _)| key));
            let missing = || bad(format!("this schema has no `{text}`")).with_optional_help(help()).into();
            node.get(&unescape(key)).ok_or_else(missing)
        })
    }
}
