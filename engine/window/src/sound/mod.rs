//! The sound device. Having none is not an error: the game is then silent.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "native.rs")]
mod device;

use tilewright_runtime::SoundOutput;

/// Plays on a thread of its own until the process ends, so that a slow or missing device never holds up a frame.
pub fn play(output: SoundOutput) {
    let report = |reason: &dyn std::fmt::Display| eprintln!("note: playing without sound: {reason}");
    let thread = std::thread::Builder::new().name("sound".into());
    if let Err(error) = thread.spawn(move || device::play(output).map_err(|error| report(&error))) {
        report(&error);
    }
}
