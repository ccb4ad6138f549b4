//! The kind `structure`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An arrangement of blocks.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct StructureDef {
    /// The rows, as seen on screen.
    pub rows: Vec<String>,
}
