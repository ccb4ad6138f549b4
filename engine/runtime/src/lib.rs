//! A running game: the tick, input and reload.

mod sound;

pub use sound::{Mixer, SAMPLE_RATE, SoundOutput, Volumes};
