//! The kind `entity`.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Behaviours, Color, InventoryDef, SpriteRef};

/// A type of thing that moves freely: a player, a creature, an arrow.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EntityDef {
    /// What players see it called.
    pub name: String,
    /// A sprite's id or an image's path. It wins over `color`.
    pub sprite: Option<SpriteRef>,
    /// A plain colour to draw when there is no sprite.
    pub color: Option<Color>,
    /// Its box. Without one it neither falls nor collides.
    pub body: Option<BodyDef>,
    /// The radius, in cells, within which it keeps the world running.
    #[schemars(range(min = 0, max = 512))]
    pub keeps_active: f64,
    /// The inventories that each one has, by name.
    pub inventories: IndexMap<String, InventoryDef>,
    /// The behaviours that it has, each with its settings.
    pub behaviours: Behaviours,
}

/// A box that falls and collides with blocks.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BodyDef {
    /// Width and height, in cells.
    pub size: [f64; 2],
}

impl Default for BodyDef {
    fn default() -> Self {
        BodyDef { size: [1.0, 1.0] }
    }
}
