//! The kind `sound`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::AudioRef;

/// Something to hear, with its variations.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SoundDef {
    /// The paths of WAV or Ogg Vorbis files. Each time, one is played at random, but not the same twice running.
    pub files: Vec<AudioRef>,
    /// What its loudness is multiplied by.
    #[schemars(range(min = 0, max = 4))]
    pub volume: f64,
    /// Each time, it is played at a random speed between these two: at 2 it is an octave higher.
    #[schemars(inner(range(min = 0.1, max = 10)))]
    pub pitch: [f64; 2],
    /// How far from the middle of the screen it can be heard, in cells.
    #[schemars(range(min = 1))]
    pub range: f64,
    /// Whether it is music, which players turn up and down apart from the rest.
    pub music: bool,
}

impl Default for SoundDef {
    fn default() -> Self {
        SoundDef { files: Vec::new(), volume: 1.0, pitch: [1.0, 1.0], range: 32.0, music: false }
    }
}
