//! What the shell pack may ask of the program that runs it.

use schemars::JsonSchema;
use serde::Deserialize;
use tilewright_content::{Json, Value};

/// A call of a function of the `shell` table, which describes each.
#[derive(Clone, Debug)]
pub enum ShellRequest {
    Refresh { check: bool },
    Review(WorldPlan),
    Play(WorldPlan),
    Leave,
    Quit,
    Abandon,
    Pause(bool),
    ShowTitle(bool),
    RenameWorld { file: String, name: String },
    CopyWorld { file: String, name: String },
    DeleteWorld { file: String },
    RemovePack { id: String },
    ChangeSettings(Value),
    Rebind { action: String, keep_others: bool },
    ResetKeys { action: String },
    Zoom(i32),
    Console(String),
    Watch { inspect: bool, profile: bool },
    Regenerate(bool),
    Report,
}

/// A world as the player has set it up.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WorldPlan {
    /// The file of a world to continue.
    pub file: Option<String>,
    pub name: String,
    /// As typed.
    pub seed: String,
    /// The game and the mods.
    pub packs: Vec<String>,
    /// The values of options, by pack and then by name.
    pub options: Json,
}
