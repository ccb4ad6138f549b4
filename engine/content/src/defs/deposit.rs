//! The kind `deposit`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BiomeRef, BlockRef, Interval, RefMap, StructureRef};

/// Something found underground in a side-view landscape: veins of an ore, buried rooms, mushrooms in caves.
/// Every loaded deposit joins the world.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DepositDef {
    /// What its veins are made of. Give this or `structure`.
    pub block: Option<BlockRef>,
    /// The structure that it places. Give this or `block`.
    pub structure: Option<StructureRef>,
    /// Where it goes.
    pub place: DepositPlace,
    /// How many are tried in every 1,000 cells. A common ore has about 2, a buried room about 0.05.
    #[schemars(range(min = 0, max = 100))]
    pub frequency: f64,
    /// The least and the most cells in a buried vein. In a cave, a block is placed alone.
    pub size: Interval<1, 256>,
    /// The lowest and highest y at which it is found.
    pub height: Interval,
    /// The least and the most cells below the surface at which it is found.
    pub depth: Interval,
    /// The blocks that a vein may replace, each with `true`. If none is given, the generator's stone and strata.
    pub replaces: RefMap<BlockRef, bool>,
    /// The biomes that it lies under, each with `true`. If none is `true`, all but those that are `false`.
    pub biomes: RefMap<BiomeRef, bool>,
    /// Whether a vein also replaces the back wall, as a pocket of dirt would.
    pub wall: bool,
}

impl Default for DepositDef {
    fn default() -> Self {
        DepositDef {
            block: None,
            structure: None,
            place: DepositPlace::Buried,
            frequency: 1.0,
            size: Interval(4, 9),
            height: Interval(0, 1_000_000),
            depth: Interval(4, 1_000_000),
            replaces: RefMap::default(),
            biomes: RefMap::default(),
            wall: false,
        }
    }
}

impl DepositDef {
    /// What is wrong that a schema cannot say: a JSON pointer and a message.
    pub fn problem(&self) -> Option<(String, String)> {
        match (&self.block, &self.structure) {
            (None, None) => Some((String::new(), "a deposit needs a `block` or a `structure`".into())),
            (Some(_), Some(_)) => {
                Some(("/structure".into(), "a deposit has a `block` or a `structure`, not both".into()))
            }
            _ => None,
        }
    }
}

/// Where a deposit goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DepositPlace {
    /// In the rock.
    Buried,
    /// Standing on the floor of a dry cave.
    CaveFloor,
    /// Hanging from the roof of a dry cave.
    CaveCeiling,
}
