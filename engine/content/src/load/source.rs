//! A definition as it is written, with the keys that every kind shares.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use schemars::JsonSchema;

use crate::files::File;
use crate::json::{self, Data, Fields, Node, View, insert_once};
use crate::schema::Schema;
use crate::{Code, Diagnostic, Span, Value, ids};

pub(crate) const COMMON_KEYS: [&str; 5] = ["extends", "abstract", "renamed_from", "when", "tags"];

/// What any definition may have.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) struct Common {
    /// The definition of the same kind that it starts from. Objects merge, `null` removes, and all else replaces.
    extends: Option<String>,
    /// Whether it exists only for others to extend.
    r#abstract: Option<bool>,
    /// Ids that it had before, so that saved worlds carry on.
    renamed_from: Option<Vec<String>>,
    /// Optional packs that must all be loaded for it to exist.
    when: Option<Vec<String>>,
    /// The groups that it belongs to: a list, or a map in which `false` or `null` leaves one that it inherits.
    tags: Option<Tags>,
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its schema is used")]
enum Tags {
    List(Vec<String>),
    Map(BTreeMap<String, Option<bool>>),
}

pub(crate) struct Source {
    pub id: Arc<str>,
    pub origin: Span,
    /// `None` if it could not be read.
    written: Option<Written>,
    /// The tree from when it was read, until a definition is built from it. Keeping both would double a load's memory.
    spare: Mutex<Option<Node>>,
    pub extends: Option<(String, Span)>,
    pub when: Vec<(String, Span)>,
    /// Whether it, or a key that decides what it is built from, could not be read.
    pub is_flawed: bool,
    pub weight: usize,
    pub problems: Vec<Diagnostic>,
}

/// What a source's tree can be made from again.
pub(crate) enum Written {
    /// The whole of the file of its origin.
    File,
    Lua(Value),
    Tree(Box<Node>),
}

impl Written {
    fn read(&self, origin: &Span, problems: &mut Vec<Diagnostic>) -> Option<Node> {
        match self {
            Written::File => json::parse(&origin.file, problems),
            Written::Lua(value) => Some(Node::from_lua(value, origin)),
            Written::Tree(node) => Some(Node::clone(node)),
        }
    }
}

impl Source {
    pub fn read(file: &File) -> Source {
        let mut problems = Vec::new();
        let id = ids::whole_id(super::catalogue::name_of(file, &mut problems), &file.pack).into();
        match file.json(&mut problems) {
            Some(node) => Source::of_node(id, node.span.start(), Written::File, node, problems),
            None => Source::unread(id, file.span(), problems),
        }
    }

    pub fn new(id: Arc<str>, origin: Span, written: Written, mut problems: Vec<Diagnostic>) -> Source {
        match written.read(&origin, &mut problems) {
            Some(node) => Source::of_node(id, origin, written, node, problems),
            None => Source::unread(id, origin, problems),
        }
    }

    pub fn unread(id: Arc<str>, origin: Span, problems: Vec<Diagnostic>) -> Source {
        let (written, spare, extends, when) = Default::default();
        Source { id, origin, written, spare, extends, when, is_flawed: true, weight: 0, problems }
    }

    fn of_node(id: Arc<str>, origin: Span, written: Written, mut node: Node, mut problems: Vec<Diagnostic>) -> Source {
        if !node.is_map() && !node.is_empty_table() {
            let problem = Diagnostic::error(Code::WrongType, "a definition must be an object, in `{` and `}`");
            problems.push(problem.at(node.span.start()).with_help("put each definition in a file of its own"));
            return Source::unread(id, origin, problems);
        }
        let (is_sound, [parent, when]) = prepare(&mut node, &mut problems);
        Source {
            extends: parent.and_then(|parent| Some((ids::whole_id(parent.text()?, &origin.file.pack), parent.span))),
            when: texts(when.as_ref()),
            is_flawed: !is_sound,
            weight: node.weight(),
            written: Some(written),
            spare: Mutex::new(Some(node)),
            id,
            origin,
            problems,
        }
    }

    /// Without `extends` and `when`. `None` if it could not be read.
    pub fn tree(&self) -> Option<Node> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).take();
        spare.or_else(|| {
            let mut node = self.written.as_ref()?.read(&self.origin, &mut Vec::new())?;
            prepare(&mut node, &mut Vec::new());
            Some(node)
        })
    }

    /// Looks at its tree, which is then kept for the next look.
    pub fn look<T>(&self, look: impl FnOnce(&Node) -> T) -> Option<T> {
        let node = self.tree()?;
        let seen = look(&node);
        *self.spare.lock().unwrap_or_else(PoisonError::into_inner) = Some(node);
        Some(seen)
    }
}

/// Checks the common keys, and takes out `extends` and `when`.
fn prepare(node: &mut Node, problems: &mut Vec<Diagnostic>) -> (bool, [Option<Node>; 2]) {
    node.empty_table_to_map();
    node.take("$schema");
    (check_common(node, problems), [node.take("extends"), node.take("when")])
}

/// The fields of a definition that its kind's schema describes.
pub(super) fn own_fields(node: &Node) -> View<'_> {
    node.view_of(|key| !COMMON_KEYS.contains(&key))
}

/// The texts of a list, each with its place.
pub(super) fn texts(list: Option<&Node>) -> Vec<(String, Span)> {
    list.into_iter().flat_map(Node::items).filter_map(|item| Some((item.text()?.into(), item.span.clone()))).collect()
}

/// Validates the common keys, makes tags whole, and says whether all was well.
pub(super) fn check_common(node: &mut Node, problems: &mut Vec<Diagnostic>) -> bool {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::of::<Common>);
    let before = problems.len();
    SCHEMA.validate(node.view_of(|key| COMMON_KEYS.contains(&key)), problems);
    if let Some(tags) = node.get_mut("tags") {
        make_tags_whole(tags, problems);
    }
    problems.len() == before
}

fn make_tags_whole(tags: &mut Node, problems: &mut Vec<Diagnostic>) {
    let written: Vec<_> = match std::mem::replace(&mut tags.data, Data::Null) {
        Data::Map(fields) => fields.into_iter().collect(),
        Data::List(items) => {
            let entry = |item: Node| Some((item.text()?.into(), Node::new(Data::Bool(true), item.span)));
            items.into_iter().filter_map(entry).collect()
        }
        _ => return,
    };
    let mut whole = Fields::with_capacity(written.len());
    for (tag, value) in written {
        insert_once(
            &mut whole,
            ids::whole_id(tag.trim_start_matches('#'), &value.key_span().file.pack).into(),
            value,
            problems,
        );
    }
    tags.data = Data::Map(whole);
}
