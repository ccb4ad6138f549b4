//! The kind `game`.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The world that a game is played in.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GameDef {
    /// Whether the world is seen from the side or from above.
    pub view: View,
    /// Width and height in cells, from 0,0 and walled. `null` is endless, except for the height from the side, which
    /// is 256 unless given and at most 4096.
    #[schemars(inner(range(min = 1, max = 1073741824)))]
    pub size: [Option<u32>; 2],
    /// From the side: how fast bodies gain speed as they fall, in cells per second each second.
    #[schemars(range(min = -10000, max = 10000))]
    pub gravity: f64,
    /// What makes the terrain.
    pub generator: super::GeneratorDef,
    /// On average, how many seconds pass between one block's `random_tick` messages.
    #[schemars(range(min = 0.1))]
    pub random_tick_interval: f64,
    /// What is behind the world, and its day and night.
    pub sky: super::SkyDef,
    /// A menu for `tilewright play` to show in place of the usual title. No script runs behind it: its buttons send
    /// `shell:new_world`, `shell:continue`, `shell:worlds`, `shell:mods`, `shell:settings` or `shell:quit`.
    pub title_menu: Option<super::MenuRef>,
    /// What players choose for a new world, by name.
    pub options: IndexMap<String, super::OptionDef>,
}

impl Default for GameDef {
    fn default() -> Self {
        GameDef {
            view: View::Side,
            size: [None, None],
            gravity: 30.0,
            random_tick_interval: 20.0,
            generator: Default::default(),
            sky: Default::default(),
            title_menu: None,
            options: IndexMap::new(),
        }
    }
}

impl GameDef {
    /// The greatest height of a world seen from the side.
    pub const MAX_SIDE_HEIGHT: u32 = 4096;

    /// The height of the ground, as far as the sky or a flat generator tells.
    pub fn ground_level(&self) -> Option<f64> {
        let flat = if let super::GeneratorDef::Flat(flat) = &self.generator { Some(flat.height.into()) } else { None };
        self.sky.ground_level.or(flat)
    }

    /// What is wrong that a schema cannot say: a JSON pointer and a message.
    pub fn problem(&self) -> Option<(String, String)> {
        if self.view == View::Side && self.size[1] > Some(Self::MAX_SIDE_HEIGHT) {
            let message = format!("a world seen from the side is at most {} cells high", Self::MAX_SIDE_HEIGHT);
            return Some(("/size/1".into(), message));
        }
        self.generator.problem(self)
    }

    /// Width and height in cells, where `None` is endless. From the side there is always a height.
    pub fn extent(&self) -> [Option<u32>; 2] {
        match self.view {
            View::Side => [self.size[0], Some(self.size[1].unwrap_or(256).min(Self::MAX_SIDE_HEIGHT))],
            View::Top => self.size,
        }
    }
}

/// How a world is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// From the side, with gravity.
    #[default]
    Side,
    /// From above.
    Top,
}
