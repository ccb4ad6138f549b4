//! The kind `biome`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A kind of landscape.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BiomeDef {
    /// What players see it called.
    pub name: String,
}
