//! The kind `action`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something that the player can do with a key or a mouse button.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ActionDef {
    /// What players see it called.
    pub name: String,
    /// Its default keys, by position: `KeyW`, `Space`, `Digit1`, `MouseLeft`, `WheelUp` and so on.
    pub keys: Vec<String>,
}
