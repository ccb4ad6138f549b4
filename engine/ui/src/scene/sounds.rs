//! The sounds that scripts have asked for.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::{SceneError, check_point, check_range};

/// How many loops can play at once.
pub const MAX_LOOPS: usize = 32;
/// How many sounds wait for the mixer. A new one replaces the oldest.
const MAX_WAITING: usize = 64;

/// A sound and how to play it.
#[derive(Clone, Debug, PartialEq)]
pub struct Playback {
    /// The whole id of a sound.
    pub sound: Arc<str>,
    /// Where in the world it comes from. Without a place it is heard everywhere.
    pub position: Option<[f64; 2]>,
    /// Multiplies the definition's.
    pub volume: f64,
    /// Multiplies the definition's.
    pub pitch: f64,
}

impl Playback {
    fn check(&self) -> Result<(), SceneError> {
        self.position.map_or(Ok(()), |[x, y]| check_point(x, y))?;
        check_range("volume", self.volume, 0.0, 4.0)?;
        check_range("pitch", self.pitch, 0.1, 10.0)
    }
}

/// Sounds to play once, and loops that should be playing.
#[derive(Debug, Default)]
pub struct Sounds {
    waiting: VecDeque<Playback>,
    loops: BTreeMap<String, Playback>,
}

impl Sounds {
    pub fn play(&mut self, playback: Playback) -> Result<(), SceneError> {
        playback.check()?;
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(playback);
        Ok(())
    }

    /// Starts a loop, or changes the one of that name.
    pub fn set_loop(&mut self, name: String, playback: Playback) -> Result<(), SceneError> {
        playback.check()?;
        if self.loops.len() >= MAX_LOOPS && !self.loops.contains_key(&name) {
            return Err(SceneError::TooMany { what: "loops", limit: MAX_LOOPS });
        }
        self.loops.insert(name, playback);
        Ok(())
    }

    pub fn stop_loop(&mut self, name: &str) {
        self.loops.remove(name);
    }

    pub fn loops(&self) -> &BTreeMap<String, Playback> {
        &self.loops
    }

    /// Takes the sounds asked for since the last call.
    pub fn drain(&mut self) -> impl Iterator<Item = Playback> {
        self.waiting.drain(..)
    }
}
