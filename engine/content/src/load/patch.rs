//! Changes that one pack makes to the definitions and assets of others.

use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;

use super::source::{check_common, texts};
use crate::files::File;
use crate::json::{Node, Operation};
use crate::schema::{Schema, whole_name};
use crate::{Code, Diagnostic, Json, Span, ids};

/// What a patch can replace outright.
const ASSET_KINDS: [&str; 3] = ["image", "audio", "behaviour"];

/// A change to definitions, or the replacement of an asset. It has one of `merge`, `ops` and `replace`.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) struct PatchFile {
    /// The kind of what it changes, such as `block` or `core:recipe`; or `image`, `audio` or `behaviour`.
    kind: String,
    /// An id, a `#tag`, an asset's path, or `{"behaviour": id}` for all that have a behaviour.
    target: TargetFile,
    /// Fields to merge in, by RFC 7386: objects merge, `null` removes, and all else replaces.
    merge: Option<serde_json::Map<String, Json>>,
    /// Operations to apply in order, by RFC 6902. If one fails, none is applied.
    ops: Option<Vec<OperationFile>>,
    /// The image, audio file or behaviour that takes the target's place.
    replace: Option<String>,
    /// Optional packs that must all be loaded for it to apply.
    when: Option<Vec<String>>,
}

#[derive(JsonSchema)]
#[schemars(untagged, deny_unknown_fields, inline)]
#[expect(dead_code, reason = "only its schema is used")]
enum TargetFile {
    Name(String),
    Having {
        /// The id of a behaviour.
        behaviour: String,
    },
}

/// One step of a patch.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct OperationFile {
    /// What it does.
    #[schemars(extend("enum" = ["add", "remove", "replace", "move", "copy", "test"]))]
    op: String,
    /// Where: a JSON pointer such as `/light/emits`, or one that starts at a menu element, such as `#reset/text`.
    /// `#reset+` is the place after that element.
    path: String,
    /// What `add` and `replace` put there, or what `test` expects.
    value: Option<Json>,
    /// Where `move` and `copy` take the value from.
    from: Option<String>,
}

pub(crate) struct Patch {
    pub kind: (String, Span),
    pub target: Target,
    pub target_span: Span,
    pub change: Change,
    pub when: Vec<(String, Span)>,
}

pub(crate) enum Target {
    Id(String),
    Tag(String),
    Behaviour(String),
}

pub(crate) enum Change {
    Merge(Node),
    Ops(Vec<Operation>),
    Replace(String, Span),
}

impl Patch {
    pub fn read_file(file: &File, problems: &mut Vec<Diagnostic>) -> Vec<Arc<Patch>> {
        let Some(node) = file.json(problems) else { return Vec::new() };
        let patches = if node.is_list() { node.items().to_vec() } else { vec![node] };
        patches.into_iter().filter_map(|node| Patch::read(node, problems)).collect()
    }

    pub fn read(mut node: Node, problems: &mut Vec<Diagnostic>) -> Option<Arc<Patch>> {
        static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::of::<PatchFile>);
        let before = problems.len();
        node.take("$schema");
        node.get_mut("merge").into_iter().for_each(Node::empty_table_to_map);
        SCHEMA.validate(node.view(), problems);
        if problems.len() > before {
            return None;
        }
        let (kind, target) = (node.take("kind")?, node.take("target")?);
        let pack = &kind.span.file.pack;
        let kind_name = match kind.text()? {
            "texture" => "image".to_owned(),
            // A sound is a definition, but its files are replaced as audio.
            "sound" if node.get("replace").is_some() => "audio".to_owned(),
            name => ids::whole_kind(name, pack),
        };
        let change = Change::read(&mut node, &kind_name, problems)?;
        let selector = match (target.text(), target.get("behaviour").and_then(Node::text)) {
            (Some(name), _) if let Some(tag) = name.strip_prefix('#') => Target::Tag(ids::whole_id(tag, pack)),
            (Some(name), _) if kind_name == "game" && name != "game" => {
                Target::Id(ids::whole_id("game", name.split(':').next()?))
            }
            (Some(name), _) => Target::Id(whole_name(&kind_name, name, pack)),
            (_, behaviour) => Target::Behaviour(ids::whole_id(behaviour?, pack)),
        };
        if matches!(change, Change::Replace(..)) && !matches!(selector, Target::Id(_)) {
            problems.push(Diagnostic::error(Code::BadPatch, "`replace` needs a single target").at(target.span));
            return None;
        }
        let when = texts(node.get("when"));
        let patch = Patch { kind: (kind_name, kind.span), target: selector, target_span: target.span, change, when };
        (problems.len() == before).then(|| Arc::new(patch))
    }

    pub fn pack(&self) -> &Arc<str> {
        &self.target_span.file.pack
    }

    /// Whether it applies to a definition. One by id is only ever offered its own.
    pub fn selects(&self, node: &Node) -> bool {
        match &self.target {
            Target::Id(_) => true,
            Target::Tag(tag) => node.get("tags").and_then(|tags| tags.get(tag)).is_some_and(Node::is_true),
            Target::Behaviour(id) => node.get("behaviours").is_some_and(|all| all.get(id).is_some()),
        }
    }
}

impl Change {
    fn read(patch: &mut Node, kind: &str, problems: &mut Vec<Diagnostic>) -> Option<Change> {
        let is_asset = ASSET_KINDS.contains(&kind);
        let changes = ["merge", "ops", "replace"].map(|key| patch.take(key).filter(|change| !change.is_null()));
        let (message, span) = match changes {
            [None, None, Some(with)] if is_asset => {
                return Some(Change::Replace(whole_name(kind, with.text()?, &with.span.file.pack), with.span));
            }
            _ if is_asset => {
                (format!("a patch of the kind `{kind}` takes `replace`, and nothing else"), patch.span.start())
            }
            [Some(mut merge), None, None] => {
                match ["extends", "when"].iter().find_map(|key| Some((key, merge.get(key)?))) {
                    Some((key, field)) => (format!("a patch cannot change `{key}`"), field.key_span().clone()),
                    None => {
                        check_common(&mut merge, problems);
                        return Some(Change::Merge(merge));
                    }
                }
            }
            [None, Some(ops), None] => {
                let read = |op| Operation::read(op).map_err(|problem| problems.push(*problem)).ok();
                return Some(Change::Ops(ops.items().iter().filter_map(read).collect()));
            }
            [_, _, Some(with)] => {
                ("`replace` is only for an `image`, `audio` or a `behaviour`".into(), with.key_span().clone())
            }
            _ => ("a patch needs either `merge` or `ops`".into(), patch.span.start()),
        };
        problems.push(Diagnostic::error(Code::BadPatch, message).at(span));
        None
    }
}
