//! The kind `biome`.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BlockRef, EntityRef, Interval, RefMap, StructureRef};

/// A kind of landscape. Every loaded biome joins the world.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BiomeDef {
    /// What players see it called.
    pub name: String,
    /// How often it occurs, against the other biomes' weights. With 0 it occurs only where the generator names it.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub weight: f64,
    /// Neighbours have the same temperature, or the next one up or down that any biome has.
    #[schemars(range(min = -16, max = 16))]
    pub temperature: i32,
    /// From the side: the least and the most columns that one stretch of it takes.
    pub width: Interval<4, 2048>,
    /// From the side: the lowest and highest y of the first cell above the ground. Near its ends the ground leaves
    /// this range if it must, to meet the neighbour. By default 3 to 11 above the sea's level, or 64 to 72 with no sea.
    pub height: Option<Interval>,
    /// From the side: the least and the most columns for which the ground stays level before it may step.
    pub flat: Interval<1, 2048>,
    /// From the side: the most cells that the ground rises or falls in one step.
    #[schemars(range(min = 1, max = 64))]
    pub slope: i32,
    /// From the side: the usual distance from one hilltop to the next, in columns.
    #[schemars(range(min = 4, max = 4096))]
    pub hill_width: f64,
    /// From above: how it reshapes the ground.
    pub relief: ReliefDef,
    /// The ground from the surface down. The generator's stone lies beneath.
    #[schemars(length(max = 16))]
    pub layers: Vec<LayerDef>,
    /// From the side: hollows in the surface that are filled with a liquid. From above: what fills its `basin`.
    pub lakes: Option<LakesDef>,
    /// Takes the place of the top cell of its sea and lakes.
    pub ice: Option<BlockRef>,
    /// From the side: scales the caves beneath it. 0 for none.
    #[schemars(range(min = 0, max = 4))]
    pub caves: f64,
    /// Blocks that stand on dry ground, each with its chance per column. A column has one at most.
    pub plants: RefMap<BlockRef, Chance>,
    /// Structures, each with its chance per column. One that does not fit where it falls is left out.
    pub structures: RefMap<StructureRef, Chance>,
    /// Entities that new terrain starts with on dry ground, each with its chance per column.
    pub creatures: RefMap<EntityRef, Chance>,
    /// Entities that new terrain starts with in its sea and lakes, each with its chance per column.
    pub swimmers: RefMap<EntityRef, Chance>,
    /// From above: plants, creatures and structures that each patch of it has a set number of, by any name.
    pub population: IndexMap<String, PopulationDef>,
}

impl Default for BiomeDef {
    fn default() -> Self {
        BiomeDef {
            name: String::new(),
            weight: 1.0,
            temperature: 0,
            width: Interval(80, 160),
            height: None,
            flat: Interval(2, 6),
            slope: 1,
            hill_width: 64.0,
            relief: ReliefDef::default(),
            layers: Vec::new(),
            lakes: None,
            ice: None,
            caves: 1.0,
            plants: RefMap::default(),
            structures: RefMap::default(),
            creatures: RefMap::default(),
            swimmers: RefMap::default(),
            population: IndexMap::new(),
        }
    }
}

impl BiomeDef {
    /// What is wrong that a schema cannot say: a JSON pointer and a message.
    pub fn problem(&self) -> Option<(String, String)> {
        let given = |def: &PopulationDef| [def.block.is_some(), def.entity.is_some(), def.structure.is_some()];
        let (name, _) =
            self.population.iter().find(|(_, def)| given(def).iter().filter(|&&given| given).count() != 1)?;
        Some((super::drawing::pointer("population", name), "give one of `block`, `entity` and `structure`".into()))
    }
}

/// How a biome reshapes ground that is seen from above. It returns to the level at the edges of its patch.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReliefDef {
    /// What it looks like.
    pub shape: ReliefShape,
    /// By how many blocks it raises the ground at most, or lowers it in a basin.
    #[schemars(range(min = 0, max = 62))]
    pub amount: i32,
    /// The distance from one hilltop or ridge to the next, in cells.
    #[schemars(range(min = 2, max = 1024))]
    pub spacing: f64,
}

impl Default for ReliefDef {
    fn default() -> Self {
        ReliefDef { shape: ReliefShape::Flat, amount: 2, spacing: 8.0 }
    }
}

/// The shape of ground that is seen from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReliefShape {
    /// Level.
    Flat,
    /// Round hills.
    Hills,
    /// Ridges that run from east to west.
    EastWest,
    /// Ridges that run from north to south.
    NorthSouth,
    /// One mountain in the middle.
    Mountain,
    /// One hollow in the middle. It is a lake if the biome has `lakes` or the sea is high enough.
    Basin,
}

/// Something that each patch of a biome has a set number of, as far as there is room.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PopulationDef {
    /// The plant, or other block. Give one of `block`, `entity` and `structure`.
    pub block: Option<BlockRef>,
    /// The creature.
    pub entity: Option<EntityRef>,
    /// The structure.
    pub structure: Option<StructureRef>,
    /// How many there are.
    #[schemars(range(max = 16384))]
    pub count: u32,
    /// The lowest and highest ground that it is put on, in blocks.
    pub height: Interval,
    /// The ground that it is put on, each with `true`. If none is `true`, any but liquid and those that are `false`.
    pub on: RefMap<BlockRef, bool>,
    /// Whether it is put only where land and liquid meet.
    pub shore: bool,
}

impl Default for PopulationDef {
    fn default() -> Self {
        let (height, on) = (Interval(0, 64), RefMap::default());
        PopulationDef { block: None, entity: None, structure: None, count: 1, height, on, shore: false }
    }
}

/// A probability, from 0 (never) to 1 (always).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Chance(#[schemars(range(min = 0, max = 1))] pub f64);

/// One layer of a biome's ground.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LayerDef {
    /// What it is made of.
    pub block: BlockRef,
    /// How many cells thick it is.
    #[serde(default = "one")]
    #[schemars(range(min = 0, max = 4096))]
    pub depth: i32,
    /// From the side: up to how many cells thicker it is in places.
    #[serde(default)]
    #[schemars(range(min = 0, max = 256))]
    pub vary: i32,
    /// From the side: the back wall behind it, if not the same block.
    #[serde(default)]
    pub wall: Option<BlockRef>,
    /// The layer is there only where the ground's height is within this range: snow on peaks, grass in valleys.
    #[serde(default)]
    pub height: Option<Interval>,
}

fn one() -> i32 {
    1
}

/// A biome's lakes.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LakesDef {
    /// What they are filled with.
    pub liquid: BlockRef,
    /// The chance per column that one starts. One on steep ground is left out.
    #[serde(default = "lake_chance")]
    pub chance: Chance,
    /// The least and the most columns that one takes.
    #[serde(default = "lake_width")]
    pub width: Interval<2, 512>,
    /// The least and the most cells of liquid at the deepest point.
    #[serde(default = "lake_depth")]
    pub depth: Interval<1, 256>,
    /// Takes the place of the top surface layers under the liquid.
    #[serde(default)]
    pub bed: Option<BlockRef>,
}

fn lake_chance() -> Chance {
    Chance(0.006)
}

fn lake_width() -> Interval<2, 512> {
    Interval(10, 24)
}

fn lake_depth() -> Interval<1, 256> {
    Interval(3, 6)
}
