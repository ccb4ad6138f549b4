//! One definition, from its source, its parent and its patches.

use std::sync::Arc;

use super::behaviours::Behaviours;
use super::clash::Writes;
use super::finish::Finished;
use super::patch::{Change, Patch};
use super::source::{Source, check_common};
use super::{Catalogue, Kind};
use crate::json::{Data, Fields, Node, Operation, Text, Verb, escape};
use crate::schema::{Reference, Schema, Walk};
use crate::{Code, Definition, Diagnostic, Json, limits};

/// All that an entry is made from. With the same inputs, a reload keeps the entry.
pub(super) struct Inputs {
    pub kind: Arc<Kind>,
    pub source: Arc<Source>,
    pub parent: Option<Arc<Entry>>,
    /// Of an item, the block of the same id.
    pub block: Option<Arc<Definition>>,
    /// Those that name it, and all of its kind that go by tag or behaviour.
    pub patches: Vec<Arc<Patch>>,
    pub is_parent: bool,
}

pub(crate) struct Entry {
    pub(super) inputs: Inputs,
    /// The schema that each of its behaviours had.
    pub(super) settings: Vec<(Text, Option<Arc<Schema>>)>,
    /// What its children start from, and the patches that are already in that.
    heritage: Option<(Node, Vec<Arc<Patch>>)>,
    /// Whether something that it should have inherited is missing.
    pub(super) is_partial: bool,
    pub is_abstract: bool,
    pub(super) weight: usize,
    /// `None` if it is abstract or not valid.
    pub(super) finished: Option<Finished>,
    /// What it holds, if it is abstract.
    pub(super) outline: Option<Arc<Definition>>,
    pub references: Vec<Reference>,
    pub(super) problems: Vec<Diagnostic>,
}

fn same<T>(a: &Option<Arc<T>>, b: Option<&Arc<T>>) -> bool {
    a.as_ref().map(Arc::as_ptr) == b.map(Arc::as_ptr)
}

impl Entry {
    pub(super) fn is_current(&self, inputs: &Inputs, behaviours: &Behaviours) -> bool {
        let old = &self.inputs;
        Arc::ptr_eq(&old.kind, &inputs.kind)
            && Arc::ptr_eq(&old.source, &inputs.source)
            && same(&old.parent, inputs.parent.as_ref())
            && same(&old.block, inputs.block.as_ref())
            && old.patches.iter().map(Arc::as_ptr).eq(inputs.patches.iter().map(Arc::as_ptr))
            && old.is_parent == inputs.is_parent
            && self.settings.iter().all(|(id, schema)| same(schema, behaviours.settings(id)))
    }

    pub(super) fn build(inputs: Inputs, catalogue: &Catalogue, behaviours: &Behaviours) -> Entry {
        let is_orphan =
            inputs.source.extends.is_some() && inputs.parent.as_ref().is_none_or(|parent| parent.is_partial);
        let mut entry = Entry {
            is_partial: inputs.source.is_flawed || is_orphan,
            inputs,
            settings: Vec::new(),
            heritage: None,
            is_abstract: false,
            weight: 0,
            finished: None,
            outline: None,
            references: Vec::new(),
            problems: Vec::new(),
        };
        let (inputs, source, parent) = (&entry.inputs, &entry.inputs.source, entry.inputs.parent.as_deref());
        let Some(own) = source.tree() else { return entry };
        let mut builder = Builder { inputs, catalogue, behaviours, problems: Vec::new() };
        let inherited = parent.and_then(|parent| parent.heritage.as_ref());
        let mut applied = inherited.map(|(_, applied)| applied.clone()).unwrap_or_default();
        let node = builder.inherit(own, inherited.map(|(node, _)| node));
        let node = builder.patch(node, &mut applied, entry.is_partial);
        entry.problems = builder.problems;
        entry.weight = node.weight();
        if entry.weight > limits::DEFINITION_VALUES {
            let message = format!("the definition holds more than {} values", limits::DEFINITION_VALUES);
            entry.problems.push(Diagnostic::error(Code::OverLimit, message).at(source.origin.clone()));
            entry.is_partial = true;
            return entry;
        }
        if inputs.is_parent {
            let mut heritage = node.clone();
            heritage.take("abstract");
            heritage.take("renamed_from");
            entry.heritage = Some((heritage, applied));
        }
        entry.finish(node, behaviours);
        entry
    }

    pub fn id(&self) -> &Arc<str> {
        &self.inputs.source.id
    }

    pub fn extends(&self) -> Option<&(String, crate::Span)> {
        self.inputs.source.extends.as_ref()
    }
}

struct Builder<'a> {
    inputs: &'a Inputs,
    catalogue: &'a Catalogue,
    behaviours: &'a Behaviours,
    problems: Vec<Diagnostic>,
}

impl Builder<'_> {
    fn make_whole(&mut self, node: &mut Node) {
        let mut walk = Walk::new(&mut self.problems);
        walk.over(node, self.inputs.kind.schema());
        for (id, settings) in settings_in(node) {
            self.behaviours.settings(id).into_iter().for_each(|schema| walk.over(settings, schema));
        }
    }

    fn inherit(&mut self, mut own: Node, parent: Option<&Node>) -> Node {
        if parent.is_some() || self.inputs.block.is_some() || !self.inputs.patches.is_empty() || self.inputs.is_parent {
            self.make_whole(&mut own);
        }
        let span = own.span.clone();
        let mut layers =
            parent.cloned().into_iter().chain(self.inputs.block.iter().map(|block| block.written())).chain([own]);
        let mut node = layers.next().unwrap_or_else(|| Node::empty(span.clone()));
        node.drop_nulls();
        layers.for_each(|layer| node.merge(layer));
        Node { span, ..node }
    }

    /// A patch may give it the tag that an earlier one selects, so this starts again until no more apply.
    fn patch(&mut self, base: Node, applied: &mut Vec<Arc<Patch>>, is_partial: bool) -> Node {
        let is_new = |patch: &&Arc<Patch>| !applied.iter().any(|done| Arc::ptr_eq(done, patch));
        let mut offers: Vec<_> =
            self.inputs.patches.iter().filter(is_new).map(|patch| (patch, patch.selects(&base))).collect();
        if offers.iter().all(|(_, chosen)| !chosen) {
            return base;
        }
        let before = self.problems.len();
        loop {
            let (mut node, mut writes) = (base.clone(), Writes::default());
            self.problems.truncate(before);
            for (patch, _) in offers.iter().filter(|(_, chosen)| *chosen) {
                if let Err(problem) = self.apply(patch, &mut node, &mut writes) {
                    let subject = format!("while patching the {} `{}`", self.inputs.kind.name, self.inputs.source.id);
                    self.problems.extend((!is_partial).then(|| problem.with_note(subject)));
                }
            }
            let newly_chosen = offers.iter_mut().filter(|(patch, chosen)| !chosen && patch.selects(&node));
            if newly_chosen.map(|(_, chosen)| *chosen = true).count() == 0 {
                let subject = format!("the {} `{}`", self.inputs.kind.name, self.inputs.source.id);
                writes.report(&subject, self.catalogue, &mut self.problems);
                applied.extend(offers.into_iter().filter(|(_, chosen)| *chosen).map(|(patch, _)| patch.clone()));
                return node;
            }
        }
    }

    fn apply(&mut self, patch: &Patch, node: &mut Node, writes: &mut Writes) -> Result<(), Box<Diagnostic>> {
        match &patch.change {
            Change::Merge(change) => {
                let mut change = change.clone();
                self.make_whole(&mut change);
                writes.note_merge("/", &change, self.catalogue);
                node.merge(change);
            }
            Change::Ops(operations) => {
                let (mut changed, mut room, mut fields) = (node.clone(), limits::DEFINITION_VALUES, Vec::new());
                for operation in operations {
                    self.supply_default(operation, &mut changed);
                    fields.extend(field_set_by(operation, &changed));
                    operation.clone().apply(&mut changed, &mut room)?;
                }
                if !changed.is_map() || changed.get("extends").is_some() || changed.get("when").is_some() {
                    let message = "a patch must leave an object, and cannot change `extends` or `when`";
                    return Err(Diagnostic::error(Code::BadPatch, message).at(patch.target_span.clone()).into());
                }
                check_common(&mut changed, &mut self.problems);
                self.make_whole(&mut changed);
                for operation in fields {
                    let value = operation.path.value_in(&changed).map_or(Json::Null, Node::to_json);
                    let keys = operation.path.locate(&changed).unwrap_or_default();
                    let field = match operation.path.element {
                        Some(_) => format!("/{}/", operation.path),
                        None => keys.iter().fold("/".to_owned(), |field, key| field + &escape(key) + "/"),
                    };
                    writes.note(field, value, &operation.path.span, self.catalogue);
                }
                *node = changed;
            }
            Change::Replace(..) => {}
        }
        Ok(())
    }

    /// Lets an operation reach into a field that the definition leaves at its default.
    fn supply_default(&self, operation: &Operation, node: &mut Node) {
        let path = &operation.path;
        let Some(key) = path.keys.first().filter(|key| path.element.is_none() && node.get(key).is_none()) else {
            return;
        };
        let no_tags = (key == "tags").then(|| Node::empty(path.span.clone()));
        let default = self.inputs.kind.schema().default_of(key).cloned().or(no_tags);
        default.into_iter().for_each(|default| node.set(key, default));
    }
}

/// The operation, if it sets or removes a field. Inserting into a list gets in nobody's way.
fn field_set_by<'a>(operation: &'a Operation, node: &Node) -> Option<&'a Operation> {
    let keys = operation.path.locate(node).ok()?;
    let parent = keys.split_last()?.1.iter().try_fold(node, |node, key| node.get(key))?;
    match operation.verb {
        Verb::Test(_) => None,
        Verb::Replace(_) => Some(operation),
        Verb::Remove if operation.path.element.is_some() => Some(operation),
        _ => parent.is_map().then_some(operation),
    }
}

/// Each behaviour of a definition, with its settings.
pub(super) fn settings_in(node: &mut Node) -> impl Iterator<Item = (&Text, &mut Node)> {
    let behaviours =
        node.get_mut("behaviours").and_then(|all| if let Data::Map(all) = &mut all.data { Some(all) } else { None });
    behaviours.into_iter().flat_map(Fields::iter_mut)
}
