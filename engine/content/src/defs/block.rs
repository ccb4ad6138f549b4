//! The kind `block`.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Behaviours, Color, InventoryDef, SpriteRef};

/// What can fill a cell of the world.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BlockDef {
    /// What players see it called.
    pub name: String,
    /// A sprite's id or an image's path. It wins over `color`.
    pub sprite: Option<SpriteRef>,
    /// A plain colour to draw when there is no sprite.
    pub color: Option<Color>,
    /// How bodies meet it.
    pub shape: Shape,
    /// The light that it gives and stops.
    pub light: BlockLight,
    /// From the side: whether it drops when there is nothing under it, as sand does.
    pub falls: bool,
    /// From the side: whether flowing liquids and falling blocks destroy it and take its place.
    pub fragile: bool,
    /// From the side: whether bodies can climb it, as they do a ladder.
    pub climbable: bool,
    /// From the side: what the friction of a body that stands on it is multiplied by. Ice has little.
    #[schemars(range(min = 0, max = 100))]
    pub friction: f64,
    /// How it behaves when its shape is `liquid`.
    pub liquid: LiquidDef,
    /// From above: whether it stands on the ground, as grass or a tree does, instead of being ground.
    pub cover: bool,
    /// From above: how many times longer it takes to cross than a cell of cost 1.
    #[schemars(range(min = 0))]
    pub walk_cost: f64,
    /// The inventories that each one has, by name.
    pub inventories: IndexMap<String, InventoryDef>,
    /// The behaviours that it has, each with its settings.
    pub behaviours: Behaviours,
}

impl Default for BlockDef {
    fn default() -> Self {
        BlockDef {
            name: String::new(),
            sprite: None,
            color: None,
            shape: Shape::default(),
            light: BlockLight::default(),
            falls: false,
            fragile: false,
            climbable: false,
            friction: 1.0,
            liquid: LiquidDef::default(),
            cover: false,
            walk_cost: 1.0,
            inventories: IndexMap::new(),
            behaviours: Behaviours::default(),
        }
    }
}

/// How bodies meet a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Stops bodies from every side.
    #[default]
    Solid,
    /// Bodies pass through.
    None,
    /// Bodies stand on it, and pass through from below and from the sides.
    Platform,
    /// Bodies swim in it.
    Liquid,
}

/// How a liquid flows, and how it holds bodies back, from the side.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LiquidDef {
    /// How many cells it flows in a second. At 0 it stays where it is put.
    #[schemars(range(min = 0, max = 60))]
    pub speed: f64,
    /// How quickly a body in it slows down: at 1 it loses about two thirds of its speed in a second.
    #[schemars(range(min = 0, max = 1000))]
    pub drag: f64,
}

impl Default for LiquidDef {
    fn default() -> Self {
        LiquidDef { speed: 20.0, drag: 4.0 }
    }
}

/// The light that a block gives and stops.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BlockLight {
    /// How bright it shines, from 0 to 15.
    #[schemars(range(max = 15))]
    pub emits: u8,
    /// How much light it stops, from 0 (clear) to 15 (opaque).
    #[schemars(range(max = 15))]
    pub blocks: u8,
    /// The colour of its light.
    pub color: Color,
}

impl Default for BlockLight {
    fn default() -> Self {
        BlockLight { emits: 0, blocks: 15, color: Color::WHITE }
    }
}
