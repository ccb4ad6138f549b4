//! The kind `item`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Behaviours, SpriteRef};

/// Something that an inventory can hold. Every block is also an item.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ItemDef {
    /// What players see it called.
    pub name: String,
    /// A sprite's id or an image's path.
    pub sprite: Option<SpriteRef>,
    /// How many fit in one slot.
    #[schemars(range(min = 1))]
    pub stack: u32,
    /// The behaviours that it has, each with its settings.
    pub behaviours: Behaviours,
}

impl Default for ItemDef {
    fn default() -> Self {
        ItemDef { name: String::new(), sprite: None, stack: 99, behaviours: Behaviours::default() }
    }
}

/// A row of slots on a block or an entity.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct InventoryDef {
    /// How many slots it has.
    #[schemars(range(min = 1, max = 10000))]
    pub size: u32,
}

impl Default for InventoryDef {
    fn default() -> Self {
        InventoryDef { size: 1 }
    }
}
