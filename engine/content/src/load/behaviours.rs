//! Behaviours' declarations, each with the schema of its settings.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::schema::Schema;
use crate::{BehaviourDecl, Diagnostic};

#[derive(Default)]
pub(super) struct Behaviours {
    pub declared: BTreeMap<Arc<str>, BehaviourDecl>,
    /// Those of earlier loads too, since one that needs a draft is declared only late in each.
    compiled: BTreeMap<Arc<str>, Compiled>,
}

struct Compiled {
    from: BehaviourDecl,
    schema: Option<Arc<Schema>>,
    problems: Vec<Diagnostic>,
}

impl Behaviours {
    /// A behaviour whose file and settings are as they were keeps its schema, so its users are not built again.
    pub fn update(&mut self, declared: &[BehaviourDecl]) {
        self.declared = declared.iter().map(|behaviour| (behaviour.id.clone(), behaviour.clone())).collect();
        for behaviour in declared {
            let is_current =
                |old: &Compiled| old.from.file == behaviour.file && old.from.settings == behaviour.settings;
            if !self.compiled.get(&behaviour.id).is_some_and(is_current) {
                let mut problems = Vec::new();
                let schema = Schema::of_settings(behaviour, &mut problems).map(Arc::new);
                self.compiled.insert(behaviour.id.clone(), Compiled { from: behaviour.clone(), schema, problems });
            }
        }
    }

    pub fn settings(&self, id: &str) -> Option<&Arc<Schema>> {
        self.compiled.get(id).filter(|_| self.declared.contains_key(id))?.schema.as_ref()
    }

    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.declared.keys().flat_map(|id| &self.compiled[id].problems)
    }
}
