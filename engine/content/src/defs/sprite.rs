//! The kind `sprite`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ImageRef;

/// A picture, still or animated, cut from an image.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpriteDef {
    /// The path of its image.
    pub image: ImageRef,
}
