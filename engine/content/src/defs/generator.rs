//! A game's `generator`: what fills the world before anyone changes it.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BiomeRef, BlockRef};
use crate::Json;

/// What fills the world before anyone changes it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum GeneratorDef {
    /// Nothing but air.
    Empty {},
    /// Level ground of one block.
    Flat(FlatDef),
    /// From the side: a landscape made of every loaded biome and deposit.
    Biomes(LandscapeDef),
    /// A generator written in Lua.
    Script(ScriptGeneratorDef),
}

impl Default for GeneratorDef {
    fn default() -> Self {
        GeneratorDef::Empty {}
    }
}

/// Level ground of one block.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FlatDef {
    /// What the ground is made of.
    pub block: BlockRef,
    /// From the side, both layers are filled below this y. From above, every stack is this high.
    #[serde(default = "one")]
    #[schemars(range(max = 1_000_000))]
    pub height: u32,
}

fn one() -> u32 {
    1
}

/// A side-view landscape made of every loaded biome and deposit.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LandscapeDef {
    /// What lies under the biomes' surface layers.
    pub stone: BlockRef,
    /// Other rock that takes the place of `stone` lower down, by any name.
    #[serde(default)]
    pub strata: IndexMap<String, StratumDef>,
    /// The ragged floor of the world, one to three cells thick, which caves never pierce.
    #[serde(default)]
    pub bedrock: Option<BlockRef>,
    /// Floods all ground that is lower than its level. An ocean is a biome whose `height` is below that.
    #[serde(default)]
    pub sea: Option<SeaDef>,
    /// The hollows underground.
    #[serde(default)]
    pub caves: CavesDef,
    /// The biome around x = 0. Without it, the seed picks one that is above the sea.
    #[serde(default)]
    pub start: Option<BiomeRef>,
}

/// A band of rock.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StratumDef {
    /// What it is made of.
    pub block: BlockRef,
    /// It lies below this y, give or take a few cells, down to the next stratum.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub below: i32,
}

/// The sea.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SeaDef {
    /// What it is made of.
    pub liquid: BlockRef,
    /// It fills the open cells below this y.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub level: i32,
    /// Takes the place of the top surface layers under the sea and on its beaches.
    #[serde(default)]
    pub bed: Option<BlockRef>,
}

/// The hollows underground. They keep their back walls, and stay clear of seas and lakes.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CavesDef {
    /// How wide the winding tunnels are, in cells. 0 for none.
    #[schemars(range(min = 0, max = 32))]
    pub tunnels: f64,
    /// About what share of the deep rock is open caverns. 0 for none.
    #[schemars(range(min = 0, max = 1))]
    pub caverns: f64,
    /// The usual distance between tunnels, in cells.
    #[schemars(range(min = 16, max = 1024))]
    pub scale: f64,
    /// About what share of the tunnels that near the surface break through it.
    #[schemars(range(min = 0, max = 1))]
    pub entrances: f64,
    /// A liquid, such as lava, that fills the deepest caves.
    pub flood: Option<FloodDef>,
}

impl Default for CavesDef {
    fn default() -> Self {
        CavesDef { tunnels: 4.0, caverns: 0.12, scale: 56.0, entrances: 0.4, flood: None }
    }
}

/// A liquid in the deepest caves.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FloodDef {
    /// What it is made of.
    pub liquid: BlockRef,
    /// It fills the caves below this y.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub level: i32,
}

/// A generator written in Lua.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScriptGeneratorDef {
    /// The module that returns it: `terrain` is the game's `scripts/terrain.lua`, `moon:terrain` is the pack `moon`'s.
    pub script: String,
    /// Anything, for the script to read.
    #[serde(default)]
    pub settings: serde_json::Map<String, Json>,
}
