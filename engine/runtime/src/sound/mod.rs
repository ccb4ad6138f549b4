//! Mixes the sounds that a scene asks for. It knows no device: whoever holds the [`SoundOutput`] pulls samples from it.

mod mixer;
mod output;

pub use mixer::{Mixer, Volumes};
pub use output::{SAMPLE_RATE, SoundOutput};

#[cfg(test)]
mod tests;
