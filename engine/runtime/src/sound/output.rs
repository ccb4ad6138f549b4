//! The end of the mixer that a device's thread holds.

use std::convert::Infallible;
use std::sync::Arc;

use kira::backend::{Backend, Renderer};

/// Frames a second, until a device asks for another rate.
pub const SAMPLE_RATE: u32 = 48_000;

/// The mixed sound.
pub struct SoundOutput {
    pub(super) renderer: Renderer,
    /// The mixer stops working once this is dropped.
    pub(super) _listening: Arc<()>,
}

impl SoundOutput {
    pub fn set_sample_rate(&mut self, sample_rate: u32) {
        self.renderer.on_change_sample_rate(sample_rate);
    }

    /// Writes the next samples, interleaved, from -1 to 1. It neither blocks nor allocates.
    pub fn fill(&mut self, samples: &mut [f32], channels: u16) {
        self.renderer.on_start_processing();
        self.renderer.process(samples, channels);
    }
}

/// A backend that plays nothing, and hands the renderer back.
pub(super) struct Handover(pub Option<Renderer>);

impl Backend for Handover {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Handover(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
