//! The kind `item`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Behaviours, ItemRef, RefMap, SpriteRef};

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
    /// The items and `#tags` that it takes (`true`) or refuses (`false`). An item's own entry wins over its tags.
    /// Unlisted items are refused if any entry is `true`.
    pub accepts: RefMap<ItemRef, bool>,
    /// Whether items go into it when a script, such as a pipe, names only the block or entity.
    pub input: bool,
    /// Whether items come out of it when a script names only the block or entity.
    pub output: bool,
}

impl Default for InventoryDef {
    fn default() -> Self {
        InventoryDef { size: 1, accepts: RefMap::default(), input: true, output: true }
    }
}
