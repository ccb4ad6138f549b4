//! The last steps for one definition: defaults, validation and its Rust type.

use std::sync::{Arc, OnceLock};

use super::behaviours::Behaviours;
use super::entry::{Entry, settings_in};
use super::kind::{Typed, built_in};
use super::source::{own_fields, texts};
use crate::defs::{BlockDef, ItemDef};
use crate::json::{Data, Node};
use crate::schema::{Carriers, Walk};
use crate::{Code, Def, Definition, Diagnostic, Span, Tags, ids};

#[derive(Clone)]
pub(super) struct Finished {
    pub definition: Arc<Definition>,
    pub typed: Option<Typed>,
    /// Of a block, the same as an item.
    pub item: Option<Arc<Def<ItemDef>>>,
    /// Whether the engine's own fields name tags, which it needs as the ids that carry them.
    pub names_tags: bool,
}

impl Entry {
    pub(super) fn finish(&mut self, mut node: Node, behaviours: &Behaviours) {
        let (kind, source) = (&self.inputs.kind, &self.inputs.source);
        let (schema, is_built_in) = (kind.schema(), kind.rust_type.is_some());
        self.is_abstract = node.take("abstract").is_some_and(|flag| flag.is_true());
        if node.get("name").is_none()
            && schema.has_field("name")
            && (is_built_in || schema.default_of("name").is_none())
        {
            node.set("name", Node::new(Data::Text(ids::title(&source.id).into()), Span::nowhere()));
        }
        let mut found = Vec::new();
        // A Rust type fills in its own defaults.
        Walk { fill_defaults: !is_built_in, references: Some(&mut self.references), ..Walk::new(&mut found) }
            .over(&mut node, schema);
        let names_tags =
            is_built_in && self.references.iter().any(|used| used.id.starts_with('#') && used.kind != "item");
        for (id, settings) in settings_in(&mut node) {
            let schema = behaviours.settings(id);
            if let Some(schema) = schema.filter(|_| settings.is_map()) {
                Walk { fill_defaults: true, references: Some(&mut self.references), ..Walk::new(&mut found) }
                    .over(settings, schema);
                if is_within_limits(&found) {
                    schema.validate(settings.view(), &mut found);
                }
            }
            self.settings.push((id.clone(), schema.cloned()));
        }
        if is_within_limits(&found) {
            schema.validate(own_fields(&node), &mut found);
        }
        self.weight = node.weight();
        if self.is_abstract || self.is_partial {
            found.retain(|problem| problem.code != Code::MissingKey);
            self.outline = self.is_abstract.then(|| self.definition(node));
        } else if found.is_empty() {
            let finished = self.typed(node).map_err(|problem| found.push(*problem));
            self.finished = finished.ok().map(|finished| Finished { names_tags, ..finished });
        }
        self.problems.extend(found);
    }

    fn definition(&self, node: Node) -> Arc<Definition> {
        let (kind, source) = (&self.inputs.kind, &self.inputs.source);
        let old_ids =
            texts(node.get("renamed_from")).into_iter().map(|(name, span)| ids::whole_id(&name, &span.file.pack));
        Arc::new(Definition {
            id: source.id.clone(),
            tags: Tags::of(&node),
            renamed_from: old_ids.collect(),
            origin: source.origin.clone(),
            node: Arc::new(node),
            kind: Some(kind.clone()),
            is_block_as_item: false,
            json: OnceLock::new(),
        })
    }

    fn typed(&self, node: Node) -> Result<Finished, Box<Diagnostic>> {
        let (kind, source, definition) = (&self.inputs.kind, &self.inputs.source, self.definition(node));
        let typed = kind.rust_type.as_ref().map(|rust| (rust.read)(definition.clone())).transpose();
        let typed =
            typed.map_err(|error| Diagnostic::error(Code::BadValue, error.to_string()).at(source.origin.clone()))?;
        let item = typed.as_ref().and_then(|typed| typed.downcast_ref()).map(as_item);
        Ok(Finished { definition, typed, item, names_tags: false })
    }

    /// Its finished form with each tag replaced by what carries it. That depends on all others, so it is not kept.
    pub(super) fn with_tags_expanded(
        &self,
        finished: &Finished,
        carriers: Carriers,
    ) -> Result<Finished, Box<Diagnostic>> {
        let (mut node, mut references) = (Node::clone(&finished.definition.node), Vec::new());
        Walk { expand_tags: Some(carriers), references: Some(&mut references), ..Walk::new(&mut Vec::new()) }
            .over(&mut node, self.inputs.kind.schema());
        if let Some(tag) = references.into_iter().find(|used| used.id.starts_with('#') && used.kind != "item") {
            let message = format!("one {} belongs here, and a tag stands for any number", tag.kind);
            return Err(Diagnostic::error(Code::BadValue, message).at(tag.span).into());
        }
        self.typed(node)
    }
}

fn is_within_limits(found: &[Diagnostic]) -> bool {
    found.iter().all(|problem| problem.code != Code::OverLimit)
}

fn as_item(block: &Def<BlockDef>) -> Arc<Def<ItemDef>> {
    let Definition { id, tags, renamed_from, origin, node, .. } = &*block.definition;
    let definition = Arc::new(Definition {
        id: id.clone(),
        tags: tags.clone(),
        renamed_from: renamed_from.clone(),
        origin: origin.clone(),
        node: node.clone(),
        kind: built_in("item"),
        is_block_as_item: true,
        json: OnceLock::new(),
    });
    Arc::new(Def {
        definition,
        fields: ItemDef { name: block.name.clone(), sprite: block.sprite.clone(), ..ItemDef::default() },
    })
}
