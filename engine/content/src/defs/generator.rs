//! A game's `generator`: what fills the world before anyone changes it.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BiomeRef, BlockRef, EntityRef, GameDef, StructureRef, View, drawing};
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
    /// From above: a round island with a ragged coast that fills the game's `size`. Its biomes are those of `rows`
    /// in the middle, and where there is room beyond those, all that are loaded.
    Island(PatchworkDef),
    /// From above: the biomes of `rows`, centred in the world and repeated to its edges.
    Grid(PatchworkDef),
    /// From above: every loaded biome, placed by noise, without end.
    Noise(PatchworkDef),
    /// A fixed map, drawn with characters.
    Map(MapDef),
    /// One structure, such as a Tiled map, with its origin at 0,0.
    Level(LevelDef),
    /// A generator written in Lua.
    Script(ScriptGeneratorDef),
}

impl Default for GeneratorDef {
    fn default() -> Self {
        GeneratorDef::Empty {}
    }
}

impl GeneratorDef {
    /// What is wrong that a schema cannot say: a JSON pointer into the game, and a message.
    pub fn problem(&self, game: &GameDef) -> Option<(String, String)> {
        use GeneratorDef::{Biomes, Grid, Island, Map, Noise};
        let (field, message) = match self {
            Biomes(_) if game.view == View::Top => {
                ("/type", "`biomes` is for the side view: from above, use `island`, `grid` or `noise`")
            }
            Island(_) | Grid(_) | Noise(_) if game.view == View::Side => {
                ("/type", "this generator is for the top view: from the side, use `biomes`")
            }
            Island(_) if game.size.contains(&None) => {
                ("/type", "an island needs a game with both a width and a height")
            }
            Island(def) if def.sea.is_none() => ("", "an island needs a `sea`"),
            Grid(def) if def.rows.is_empty() => ("", "a grid needs `rows` of biomes"),
            Noise(def) if !def.rows.is_empty() => {
                ("/rows", "`noise` places the biomes itself: use `grid` to name them")
            }
            Island(def) | Grid(def) if def.rows.iter().any(|row| row.is_empty() || row.len() != def.rows[0].len()) => {
                ("/rows", "every row must have the same number of biomes, and at least one")
            }
            Island(def) | Grid(def) | Noise(def) if def.sea.as_ref().is_some_and(|sea| sea.level > def.height) => {
                ("/sea/level", "the sea is higher than the land's `height`, so it would flood everything")
            }
            Map(def) => {
                let problem = drawing::key_problem("key", def.key.keys())
                    .or_else(|| drawing::rows_problem("rows", &def.rows, |key| def.key.contains_key(key)));
                return problem.map(|(pointer, message)| (format!("/generator{pointer}"), message));
            }
            _ => return None,
        };
        Some((format!("/generator{field}"), message.into()))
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
    /// From the side, it fills the open cells below this y. From above, it fills lower stacks up to this height.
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

/// Land seen from above, made of patches of one biome each.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PatchworkDef {
    /// What lies under the biomes' surface layers.
    pub stone: BlockRef,
    /// How many blocks high level land is. Each biome's `relief` starts from here.
    #[serde(default = "number::<2>")]
    #[schemars(range(min = 1, max = 62))]
    pub height: i32,
    /// The biomes, north row first.
    #[serde(default)]
    pub rows: Vec<Vec<BiomeRef>>,
    /// The width and height of one patch, in cells.
    #[serde(default = "number::<32>")]
    #[schemars(range(min = 4, max = 128))]
    pub biome_size: i32,
    /// How far the patches' borders wander, from 0 (square) to 1. By default 0 with `rows`, and 1 without.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub warp: Option<f64>,
    /// Surrounds an island, and fills all ground that is lower than its level.
    #[serde(default)]
    pub sea: Option<SeaDef>,
    /// Another liquid for the sea near its coast.
    #[serde(default)]
    pub shallows: Option<ShallowsDef>,
    /// About what share of the land is taken by bays and inland seas.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub water: f64,
    /// How many cells of the sea's `bed` line the coast.
    #[serde(default = "number::<1>")]
    #[schemars(range(min = 0, max = 64))]
    pub beach: i32,
    /// The least number of cells of sea between an island and the edge of the world.
    #[serde(default = "number::<1>")]
    #[schemars(range(min = 0, max = 4096))]
    pub margin: i32,
    /// The share of an island's radius by which its coast wanders.
    #[serde(default = "raggedness")]
    #[schemars(range(min = 0, max = 1))]
    pub raggedness: f64,
}

/// The sea near its coast.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShallowsDef {
    /// What it is made of.
    pub block: BlockRef,
    /// About how many cells it reaches from the land.
    #[schemars(range(min = 0, max = 4096))]
    pub width: f64,
}

fn number<const N: i32>() -> i32 {
    N
}

fn raggedness() -> f64 {
    0.15
}

/// A fixed map, drawn with characters.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MapDef {
    /// What each character stands for.
    pub key: IndexMap<String, MapCellDef>,
    /// The rows, as seen on screen. The bottom left is the cell 0,0.
    pub rows: Vec<String>,
    /// What a space stands for, and every cell beyond the rows.
    #[serde(default)]
    pub outside: MapCellDef,
}

/// One cell of a fixed map.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MapCellDef {
    /// From z = 0 up: the back wall and the block from the side; the ground and then any cover from above.
    #[schemars(length(max = 64))]
    pub blocks: Vec<BlockRef>,
    /// The entity that stands in it. `outside` has none.
    pub entity: Option<EntityRef>,
    /// What `world.biome` answers there.
    pub biome: Option<BiomeRef>,
}

/// A world that is one structure.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LevelDef {
    /// The structure.
    pub structure: StructureRef,
    /// What every cell holds before the structure is put there, from z = 0 up.
    #[serde(default)]
    #[schemars(length(max = 64))]
    pub fill: Vec<BlockRef>,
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
