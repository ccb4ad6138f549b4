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
    /// The light that it carries.
    pub light: EntityLight,
    /// The radius, in cells, within which it keeps the world running.
    #[schemars(range(min = 0, max = 512))]
    pub keeps_active: f64,
    /// The radius, in cells, within which it shows the world to its team.
    #[schemars(range(min = 0, max = 128))]
    pub sight: f64,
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
    #[schemars(inner(range(min = 0.01, max = 32)))]
    pub size: [f64; 2],
    /// From the side: what the game's gravity is multiplied by. At 0 it flies.
    #[schemars(range(min = -100, max = 100))]
    pub gravity: f64,
    /// How much speed it loses on the ground, in cells per second each second.
    #[schemars(range(min = 0))]
    pub friction: f64,
    /// How quickly it slows down anywhere: at 1 it loses about two thirds of its speed in a second.
    #[schemars(range(min = 0, max = 1000))]
    pub drag: f64,
    /// The share of its speed with which it rebounds from a block.
    #[schemars(range(min = 0, max = 1))]
    pub bounce: f64,
    /// From the side: the highest ledge, in cells, that it walks up without jumping.
    #[schemars(range(min = 0, max = 4))]
    pub step: f64,
    /// From the side: how hard liquid lifts it. Above 1 it floats, and below 1 it sinks.
    #[schemars(range(min = 0, max = 100))]
    pub buoyancy: f64,
    /// From above: how many blocks it can go up from one cell to the next.
    pub climb: u8,
    /// From above: how many blocks it can go down from one cell to the next.
    pub drop: u8,
    /// From above: where it can go.
    pub moves_on: MovesOn,
    /// From above: whether it steers round others that have this, makes way for them, and keeps clear of them at rest.
    pub crowd: bool,
    /// Whether it stays where it is put and makes the cells under its box solid, as a building does.
    pub obstacle: bool,
}

impl Default for BodyDef {
    fn default() -> Self {
        BodyDef {
            size: [1.0, 1.0],
            gravity: 1.0,
            friction: 0.0,
            drag: 0.0,
            bounce: 0.0,
            step: 0.0,
            buoyancy: 0.8,
            climb: 1,
            drop: 1,
            moves_on: MovesOn::default(),
            crowd: false,
            obstacle: false,
        }
    }
}

/// Where a body can go in a world seen from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MovesOn {
    /// It keeps out of liquid.
    #[default]
    Land,
    /// It keeps to liquid.
    Liquid,
    /// It walks and swims.
    Both,
    /// It flies: heights, liquids and walk costs mean nothing to it, and only solid cover stops it.
    Air,
}

/// The light that an entity carries. It passes through blocks.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EntityLight {
    /// How bright it shines, from 0 to 15. It loses one level in each cell.
    #[schemars(range(max = 15))]
    pub emits: u8,
    /// The colour of its light.
    pub color: Color,
}

impl Default for EntityLight {
    fn default() -> Self {
        EntityLight { emits: 0, color: Color::WHITE }
    }
}
