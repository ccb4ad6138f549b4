//! A definition as it is written, with the keys that every kind shares.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;

use crate::files::File;
use crate::json::{Data, Fields, Node, insert_once};
use crate::schema::Schema;
use crate::{Code, Diagnostic, Json, Span, ids};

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
    /// Without `extends` and `when`. `None` if it could not be read.
    pub node: Option<Node>,
    pub extends: Option<(String, Span)>,
    pub when: Vec<(String, Span)>,
    /// Whether a key that decides what it is built from could not be read.
    pub is_flawed: bool,
    pub weight: usize,
    pub problems: Vec<Diagnostic>,
}

impl Source {
    pub fn read(file: &File) -> Source {
        let mut problems = Vec::new();
        let name = super::catalogue::name_of(file, &mut problems);
        let node = file.json(&mut problems);
        let origin = node.as_ref().map_or_else(|| file.span(), |node| node.span.start());
        Source::new(ids::whole_id(name, &file.pack).into(), origin, node, problems)
    }

    pub fn new(id: Arc<str>, origin: Span, mut node: Option<Node>, mut problems: Vec<Diagnostic>) -> Source {
        node.iter_mut().for_each(Node::empty_table_to_map);
        if let Some(node) = node.take_if(|node| !node.is_map()) {
            let problem = Diagnostic::error(Code::WrongType, "a definition must be an object, in `{` and `}`");
            problems.push(problem.at(node.span.start()).with_help("put each definition in a file of its own"));
        }
        let (mut extends, mut when, mut is_flawed) = (None, Vec::new(), false);
        if let Some(node) = &mut node {
            node.take("$schema");
            is_flawed = !check_common(node, &mut problems);
            let parent = node.take("extends");
            extends = parent.and_then(|parent| Some((ids::whole_id(parent.text()?, &origin.file.pack), parent.span)));
            when = texts(node.take("when").as_ref());
        }
        let weight = node.as_ref().map_or(0, Node::weight);
        Source { id, origin, node, extends, when, is_flawed, weight, problems }
    }
}

/// The texts of a list, each with its place.
pub(super) fn texts(list: Option<&Node>) -> Vec<(String, Span)> {
    list.into_iter().flat_map(Node::items).filter_map(|item| Some((item.text()?.into(), item.span.clone()))).collect()
}

/// Validates the common keys, makes tags whole, and says whether all was well.
pub(super) fn check_common(node: &mut Node, problems: &mut Vec<Diagnostic>) -> bool {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::of::<Common>);
    let before = problems.len();
    let common = COMMON_KEYS.iter().filter_map(|key| Some((*key, node.get(key)?.to_json())));
    SCHEMA.validate_json(&common.collect::<Json>(), node, problems);
    if let Some(tags) = node.get_mut("tags") {
        make_tags_whole(tags, problems);
    }
    problems.len() == before
}

fn make_tags_whole(tags: &mut Node, problems: &mut Vec<Diagnostic>) {
    let written: Vec<_> = match std::mem::replace(&mut tags.data, Data::Null) {
        Data::Map(fields) => fields.into_iter().collect(),
        Data::List(items) => {
            let entry = |item: Node| Some((item.text()?.to_owned(), Node::new(Data::Bool(true), item.span)));
            items.into_iter().filter_map(entry).collect()
        }
        _ => return,
    };
    let mut whole = Fields::with_capacity_and_hasher(written.len(), Default::default());
    for (tag, value) in written {
        insert_once(
            &mut whole,
            ids::whole_id(tag.trim_start_matches('#'), &value.key_span().file.pack),
            value,
            problems,
        );
    }
    tags.data = Data::Map(whole);
}
