//! What scripts see of the blocks, entities and items in a world that no loaded pack defines.

use tilewright_content::defs::{BlockDef, EntityDef, ItemDef};
use tilewright_content::{Json, Value};

use crate::Stage;
use crate::globals::has_had_pack;

fn key(kind: &str, id: &str) -> String {
    format!("placeholder/{kind}/{id}")
}

impl Stage {
    /// Whether an id that no loaded pack defines stands for something that the world may hold: its pack has been taken
    /// out, or a pack dropped the definition and a script has come across one since.
    pub(crate) fn is_placeholder(&self, kind: &str, id: &str) -> bool {
        let is_met = |kind| self.globals.contains_key(&key(kind, id));
        match self.is_of_missing_pack(id) {
            true if kind == "block" => {
                self.world.palette().id(id).is_some_and(|block| self.world.palette().is_placeholder(block))
            }
            true => matches!(kind, "entity" | "item"),
            false => is_met(kind) || kind == "item" && is_met("block"),
        }
    }

    /// Notes that a script has been given an id that no loaded pack defines, so that it can look it up.
    #[cold]
    pub(crate) fn meet_placeholder(&mut self, kind: &str, id: &str) {
        if !self.is_of_missing_pack(id) {
            self.globals.insert(key(kind, id), true.into());
        }
    }

    /// As [`Stage::meet_placeholder`], for the items of a stack or of a list of stacks.
    pub(crate) fn meet_items(&mut self, stacks: &Value) {
        let stacks =
            std::iter::once(stacks).chain(stacks.entries().iter().map(|(_, stack)| stack).filter(|_| stacks.is_list()));
        for item in stacks.filter_map(|stack| stack.get("item")?.as_str()) {
            if self.world.content().items.get(item).is_none() {
                self.meet_placeholder("item", item);
            }
        }
    }

    fn is_of_missing_pack(&self, id: &str) -> bool {
        id.split_once(':')
            .is_some_and(|(pack, _)| self.world.content().pack(pack).is_none() && has_had_pack(self, pack))
    }
}

/// The definition that `{}` would make, named by its id.
pub(crate) fn definition(kind: &str, id: &str) -> Value {
    let defaults = match kind {
        "block" => serde_json::to_value(BlockDef::default()),
        "entity" => serde_json::to_value(EntityDef::default()),
        _ => serde_json::to_value(ItemDef::default()),
    };
    let defaults = Value::from(&defaults.unwrap_or(Json::Null));
    let own = Value::record([("name", id.into()), ("tags", Value::table([])), ("placeholder", true.into())]);
    Value::table(defaults.entries().iter().chain(own.entries()).cloned())
}
