//! Short-lived specks: dust, sparks, splashes.

use std::collections::VecDeque;

use schemars::JsonSchema;
use serde::Deserialize;
use tilewright_content::Content;
use tilewright_content::defs::{Color, SpriteRef};

use super::{SceneError, Stage, TICK, check_point, check_range, lerp};

/// How many particles there can be at once. New ones replace the oldest.
pub const MAX_PARTICLES: usize = 4096;

/// A handful of particles thrown from a point. Lengths are in cells and times in seconds.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Burst {
    pub count: u32,
    pub color: Option<Color>,
    /// Takes each particle's colour from a random pixel of a sprite.
    pub sprite: Option<SpriteRef>,
    /// The same, from an item or a block.
    pub item: Option<String>,
    /// How far from the point they may start.
    pub radius: f64,
    /// The most speed that each gets in a random direction.
    pub speed: f64,
    /// A velocity that all of them get.
    pub vx: f64,
    pub vy: f64,
    /// Negative for smoke.
    pub gravity: f64,
    /// The longest that one lasts.
    pub seconds: f64,
    pub size: f64,
    /// Whether they shine in the dark.
    pub glow: bool,
    /// Whether solid blocks stop them.
    pub collide: bool,
}

impl Default for Burst {
    fn default() -> Self {
        Burst {
            count: 10,
            color: None,
            sprite: None,
            item: None,
            radius: 0.3,
            speed: 4.0,
            vx: 0.0,
            vy: 0.0,
            gravity: 20.0,
            seconds: 0.7,
            size: 0.125,
            glow: false,
            collide: true,
        }
    }
}

/// One square speck.
#[derive(Clone, Debug)]
pub struct Particle {
    pub color: Color,
    pub size: f64,
    pub glow: bool,
    previous: [f64; 2],
    position: [f64; 2],
    velocity: [f64; 2],
    gravity: f64,
    seconds_left: f64,
    collide: bool,
}

impl Particle {
    /// Its centre, `alpha` of the way from the tick before to the last.
    pub fn position(&self, alpha: f64) -> [f64; 2] {
        lerp(self.previous, self.position, alpha)
    }

    /// From 1 down to 0 at the end of its life.
    pub fn opacity(&self) -> f64 {
        (self.seconds_left * 5.0).min(1.0)
    }

    fn tick(&mut self, stage: &impl Stage) {
        let stops = |[x, y]: [f64; 2]| stage.stops_particles(x.floor() as i32, y.floor() as i32);
        self.seconds_left -= TICK;
        self.previous = self.position;
        self.velocity[1] -= self.gravity * TICK;
        // One that starts inside a block, as chips do, is free until it is out.
        let collide = self.collide && !stops(self.position);
        for axis in 0..2 {
            let mut next = self.position;
            next[axis] += self.velocity[axis] * TICK;
            if collide && stops(next) {
                self.velocity[axis] *= -0.3;
                self.velocity[1 - axis] *= 0.6;
            } else {
                self.position = next;
            }
        }
    }
}

/// The particles in flight.
#[derive(Debug, Default)]
pub struct Particles {
    live: VecDeque<Particle>,
    /// A stream of their own, so that they never disturb a pack's random numbers.
    random_state: u64,
}

impl Particles {
    pub fn burst(&mut self, x: f64, y: f64, burst: &Burst, content: &Content) -> Result<(), SceneError> {
        check_point(x, y)?;
        for (field, value, min, max) in [
            ("count", f64::from(burst.count), 0.0, 1000.0),
            ("radius", burst.radius, 0.0, 256.0),
            ("speed", burst.speed, 0.0, 1000.0),
            ("vx", burst.vx, -1000.0, 1000.0),
            ("vy", burst.vy, -1000.0, 1000.0),
            ("gravity", burst.gravity, -1000.0, 1000.0),
            ("seconds", burst.seconds, 0.0, 60.0),
            ("size", burst.size, 0.0, 2.0),
        ] {
            check_range(field, value, min, max)?;
        }
        let item = burst.item.as_deref();
        let item_sprite = item.and_then(|id| content.items.get(id)?.sprite.as_ref());
        let plain = burst.color.or_else(|| content.blocks.get(item?)?.color).unwrap_or(Color::WHITE);
        for _ in 0..burst.count {
            let sampled = burst.sprite.as_ref().or(item_sprite).and_then(|sprite| self.sample(sprite, content));
            let [dx, dy] = self.within(burst.radius);
            let [vx, vy] = self.within(burst.speed);
            let particle = Particle {
                color: sampled.unwrap_or(plain),
                size: burst.size,
                glow: burst.glow,
                previous: [x + dx, y + dy],
                position: [x + dx, y + dy],
                velocity: [burst.vx + vx, burst.vy + vy],
                gravity: burst.gravity,
                seconds_left: burst.seconds * (0.5 + self.random() / 2.0),
                collide: burst.collide,
            };
            if self.live.len() == MAX_PARTICLES {
                self.live.pop_front();
            }
            self.live.push_back(particle);
        }
        Ok(())
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Particle> {
        self.live.iter()
    }

    pub(super) fn tick(&mut self, stage: &impl Stage) {
        self.live.retain_mut(|particle| {
            particle.tick(stage);
            particle.seconds_left > 0.0
        });
    }

    /// A random visible pixel of a sprite's first frame.
    fn sample(&mut self, sprite: &str, content: &Content) -> Option<Color> {
        const TRIES: usize = 64;
        let sprite = content.sprites.get(sprite)?;
        let image = content.images.get(&*sprite.image)?;
        let grid = sprite.grid(image);
        let [left, top, width, height] = grid.rect(sprite.nth_frame(&grid, 0)).map(|length| length as usize);
        (0..TRIES).find_map(|_| {
            let [x, y] = [width, height].map(|length| (self.random() * length as f64) as usize);
            let pixel = image.pixels.get((top + y) * image.width as usize + left + x)?;
            (pixel[3] >= 64).then_some(Color(*pixel))
        })
    }

    /// A random point of a disc.
    fn within(&mut self, radius: f64) -> [f64; 2] {
        let (angle, distance) = (self.random() * std::f64::consts::TAU, self.random().sqrt() * radius);
        [angle.cos() * distance, angle.sin() * distance]
    }

    /// From 0 up to 1, by a linear congruential generator.
    fn random(&mut self) -> f64 {
        self.random_state = self.random_state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.random_state >> 11) as f64 / (1u64 << 53) as f64
    }
}
