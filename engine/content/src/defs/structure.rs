//! The kind `structure`.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BehaviourRef, BlockRef, EntityRef, RefMap, drawing};
use crate::Json;

/// An arrangement of blocks and entities, drawn with characters.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct StructureDef {
    /// The block that each character stands for. `air` clears the cell.
    pub key: IndexMap<String, BlockRef>,
    /// The rows, as seen on screen. A space leaves the cell alone.
    #[schemars(length(max = StructureDef::MAX_SIDE), inner(length(max = StructureDef::MAX_SIDE)))]
    pub rows: Vec<String>,
    /// The back wall from the side, or the ground from above. Its bottom left lines up with that of `rows`.
    #[schemars(length(max = StructureDef::MAX_SIDE), inner(length(max = StructureDef::MAX_SIDE)))]
    pub back_rows: Vec<String>,
    /// The cell that is put at the given position, counted from the bottom left. In a biome, that position is the
    /// first cell above the ground, so rows below the origin are buried.
    #[schemars(inner(range(min = -4096, max = 4096)))]
    pub origin: [i32; 2],
    /// The entity that stands in the cell of each character. A character may be in `key` as well.
    pub entities: IndexMap<String, EntityRef>,
    /// More entities, at exact places.
    pub spawns: Vec<SpawnDef>,
    /// The variant, such as a growth stage, that each character's block starts with.
    pub variants: IndexMap<String, u8>,
    /// What each character's block starts with in its behaviours' state, such as a chest's loot pool:
    /// `{"C": {"loot": {"pool": "ruins:treasure"}}}`. The values are plain data, so write ids in them whole.
    pub state: IndexMap<String, RefMap<BehaviourRef, serde_json::Map<String, Json>>>,
    /// Whether the generator flips it left to right half of the time.
    pub mirror: bool,
    /// The least number of free columns between it and the next generated structure. Below 0, crowns may overlap.
    #[schemars(range(min = -256, max = 256))]
    pub spacing: i32,
    /// By how many cells the ground under its base may be higher or lower than at its origin. The base is
    /// extended down to lower ground.
    #[schemars(range(min = 0, max = 64))]
    pub unevenness: i32,
    /// Whether a biome puts it on the bed of a sea or lake, instead of on dry ground.
    pub underwater: bool,
}

/// An entity that comes with a structure.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpawnDef {
    /// Its type.
    pub entity: EntityRef,
    /// The centre of its box, in cells from the bottom left corner of the rows.
    #[schemars(inner(range(min = 0, max = 4096)))]
    pub at: [f64; 2],
}

impl Default for StructureDef {
    fn default() -> Self {
        StructureDef {
            key: IndexMap::new(),
            rows: Vec::new(),
            back_rows: Vec::new(),
            origin: [0, 0],
            entities: IndexMap::new(),
            spawns: Vec::new(),
            variants: IndexMap::new(),
            state: IndexMap::new(),
            mirror: false,
            spacing: 0,
            unevenness: 1,
            underwater: false,
        }
    }
}

impl StructureDef {
    /// The most rows that it has, and the most characters in a row.
    pub const MAX_SIDE: usize = 4096;
    /// The most cells in the rectangle around its rows.
    pub const MAX_CELLS: usize = 1 << 20;

    /// What is wrong that a schema cannot say: a JSON pointer and a message.
    pub fn problem(&self) -> Option<(String, String)> {
        let widest = self.rows.iter().chain(&self.back_rows).map(|row| row.chars().count()).max().unwrap_or(0);
        if widest * self.rows.len().max(self.back_rows.len()) > Self::MAX_CELLS {
            return Some(("/rows".into(), format!("a structure has at most {} cells", Self::MAX_CELLS)));
        }
        let is_known = |key: &str| self.key.contains_key(key) || self.entities.contains_key(key);
        let unknown = |field, keys: Vec<&String>| {
            let key = keys.into_iter().find(|key| !self.key.contains_key(*key))?;
            Some((drawing::pointer(field, key), format!("`{key}` is not in `key`")))
        };
        drawing::key_problem("key", self.key.keys())
            .or_else(|| drawing::key_problem("entities", self.entities.keys()))
            .or_else(|| unknown("variants", self.variants.keys().collect()))
            .or_else(|| unknown("state", self.state.keys().collect()))
            .or_else(|| self.oversized_state())
            .or_else(|| drawing::rows_problem("rows", &self.rows, is_known))
            .or_else(|| drawing::rows_problem("back_rows", &self.back_rows, is_known))
    }

    /// A save holds a character's state once for each of its cells.
    fn oversized_state(&self) -> Option<(String, String)> {
        const MAX_BYTES: usize = 64 << 10;
        let is_oversized = |state| serde_json::to_vec(state).is_ok_and(|text| text.len() > MAX_BYTES);
        let (key, _) = self.state.iter().find(|(_, state)| is_oversized(*state))?;
        Some((drawing::pointer("state", key), format!("a block starts with at most {} KiB of state", MAX_BYTES >> 10)))
    }
}
