//! The system's own sound API, through cpal.

use std::error::Error;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use tilewright_runtime::SoundOutput;

pub fn play(mut output: SoundOutput) -> Result<(), Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config = device.default_output_config()?.config();
    let channels = config.channels;
    output.set_sample_rate(config.sample_rate);
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| output.fill(samples, channels);
    let stream = device.build_output_stream(config, fill, |error| eprintln!("note: sound: {error}"), None)?;
    stream.play()?;
    // The stream plays for as long as it lives.
    loop {
        std::thread::park();
    }
}
