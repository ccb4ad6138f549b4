//! What a player sees and hears beyond the world itself. Scripts write it and never read it, and it is not saved, so
//! nothing here can reach the game's state.

mod camera;
mod map;
mod overlay;
mod particles;
mod sounds;
mod viewport;

pub use camera::{Camera, Focus, ZOOM_RANGE};
pub use map::MapArea;
pub use overlay::{Anchor, MAX_OVERLAYS, Overlay, OverlayShape, Overlays};
pub use particles::{Burst, MAX_PARTICLES, Particle, Particles};
pub use sounds::{MAX_LOOPS, Playback, Sounds};
pub use viewport::Viewport;

/// The length of a tick, in seconds.
const TICK: f64 = 1.0 / 60.0;

/// The presentation of one running game.
#[derive(Debug, Default)]
pub struct Scene {
    pub camera: Camera,
    pub overlays: Overlays,
    pub particles: Particles,
    pub sounds: Sounds,
    /// Where overlays that follow the pointer go. `None`, as over a menu, hides them.
    pub pointer: Option<Pointer>,
    /// From above, the velocity with which each entity last walked, so that it faces that way when it stops.
    pub headings: rustc_hash::FxHashMap<u64, [f64; 2]>,
}

/// Where the pointer is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    /// On a pixel of the frame, so that it moves through the world as the camera does.
    Pixel([f64; 2]),
    /// At a point of the world, when there is no window.
    World([f64; 2]),
}

/// What a scene needs to know of the world.
pub trait Stage {
    /// The centre of an entity, if it exists.
    fn entity_position(&self, id: u64) -> Option<[f64; 2]>;

    /// In cells. `None` is endless.
    fn world_size(&self) -> [Option<u32>; 2];

    /// Whether a cell stops particles. Asking must not load it.
    fn stops_particles(&self, x: i32, y: i32) -> bool;
}

/// A request that the scene cannot meet. It has changed nothing.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SceneError {
    #[error("`{field}` must be from {min} to {max}, but is {value}")]
    OutOfRange { field: &'static str, value: f64, min: f64, max: f64 },
    #[error("there can be at most {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("{0}")]
    Incomplete(&'static str),
}

impl Scene {
    /// Moves everything on by one tick. It follows each tick of the world.
    pub fn tick(&mut self, stage: &impl Stage) {
        self.camera.tick(stage);
        self.overlays.tick(stage);
        self.particles.tick(stage);
    }
}

fn check_range(field: &'static str, value: f64, min: f64, max: f64) -> Result<(), SceneError> {
    if (min..=max).contains(&value) { Ok(()) } else { Err(SceneError::OutOfRange { field, value, min, max }) }
}

fn check_point(x: f64, y: f64) -> Result<(), SceneError> {
    const EDGE: f64 = (1 << 30) as f64;
    check_range("x", x, -EDGE, EDGE)?;
    check_range("y", y, -EDGE, EDGE)
}

fn lerp(from: [f64; 2], to: [f64; 2], amount: f64) -> [f64; 2] {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * amount)
}

#[cfg(test)]
mod tests;
