//! The kind `menu`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Behaviours;

/// A screen or a part of one.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MenuDef {
    /// The behaviours that it has, each with its settings.
    pub behaviours: Behaviours,
}
