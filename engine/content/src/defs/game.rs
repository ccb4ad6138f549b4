//! The kind `game`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The world that a game is played in.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GameDef {
    /// Whether the world is seen from the side or from above.
    pub view: View,
    /// What is behind the world, and its day and night.
    pub sky: super::SkyDef,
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
