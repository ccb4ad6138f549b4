//! A final definition of any kind.

use std::sync::{Arc, OnceLock};

use crate::json::{Node, Text};
use crate::load::Kind;
use crate::schema::Walk;
use crate::{Json, Span};

/// A definition with all that it inherits and all patches applied.
pub struct Definition {
    pub id: Arc<str>,
    pub tags: Tags,
    /// Whole ids that it had before.
    pub renamed_from: Vec<String>,
    /// Where it is defined.
    pub origin: Span,
    /// Without its kind's defaults, which would be most of the memory of a large load.
    pub(crate) node: Arc<Node>,
    pub(crate) kind: Option<Arc<Kind>>,
    /// Whether `node` is a block's, of which an item takes only some fields.
    pub(crate) is_block_as_item: bool,
    pub(crate) json: OnceLock<Json>,
}

/// The whole ids of the tags that a definition carries.
#[derive(Clone, Debug)]
pub struct Tags(Arc<[Text]>);

impl Tags {
    pub(crate) fn of(definition: &Node) -> Tags {
        let written = definition.get("tags").into_iter().flat_map(Node::fields);
        let mut tags: Vec<Text> = written.filter(|(_, carried)| carried.is_true()).map(|(tag, _)| tag.into()).collect();
        tags.sort_unstable();
        Tags(tags.into())
    }

    pub fn contains(&self, tag: &str) -> bool {
        self.0.binary_search_by(|own| own.as_str().cmp(tag)).is_ok()
    }

    /// Sorted.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(Text::as_str)
    }
}

impl Definition {
    /// One that comes from no pack.
    pub fn new(id: &str, json: &Json) -> Definition {
        let origin = Span::nowhere();
        let node = Arc::new(Node::from_json(json, &origin));
        Definition {
            id: id.into(),
            tags: Tags::of(&node),
            renamed_from: Vec::new(),
            origin,
            node,
            kind: None,
            is_block_as_item: false,
            json: OnceLock::new(),
        }
    }

    /// What `content.get` shows: all fields, with defaults filled in.
    pub fn json(&self) -> &Json {
        self.json.get_or_init(|| self.with_defaults().to_json())
    }

    /// Where the value at a JSON pointer was set, or else the nearest one that holds it.
    pub fn span_of(&self, pointer: &str) -> Span {
        let node = self.node.nearest(pointer);
        let is_written = !pointer.is_empty() && !node.span.file.name.is_empty();
        if is_written && !std::ptr::eq(node, &*self.node) { node.span.clone() } else { self.origin.clone() }
    }

    pub(crate) fn written(&self) -> Node {
        if !self.is_block_as_item {
            return Node::clone(&self.node);
        }
        let mut item = Node::empty(self.origin.clone());
        for key in ["name", "sprite", "tags", "renamed_from"] {
            self.node.get(key).into_iter().for_each(|field| item.set(key, field.clone()));
        }
        item
    }

    /// The files that set any of its fields: its own first, then those of its parents and patches.
    pub fn files(&self) -> Vec<Arc<crate::SourceFile>> {
        let (mut files, mut waiting) = (vec![self.origin.file.clone()], vec![&*self.node]);
        while let Some(node) = waiting.pop() {
            let file = &node.span.file;
            if !file.path.is_empty() && files.iter().all(|known| known.name != file.name) {
                files.push(file.clone());
            }
            waiting.extend(node.items().iter().chain(node.fields().map(|(_, field)| field)));
        }
        files
    }

    pub(crate) fn with_defaults(&self) -> Node {
        let mut node = self.written();
        if let Some(kind) = &self.kind {
            Walk { fill_defaults: true, ..Walk::new(&mut Vec::new()) }.over(&mut node, kind.schema());
            if node.get("tags").is_none() {
                node.set("tags", Node::empty(Span::nowhere()));
            }
        }
        node
    }
}

impl std::fmt::Debug for Definition {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} {}", self.id, self.json())
    }
}
