//! A sprite's animations: those that it lists, those that its grid names, and which way each faces.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The endings of an animation's name that say which way it faces, anticlockwise from the right.
const DIRECTIONS: [&str; 8] = ["e", "ne", "n", "nw", "w", "sw", "s", "se"];
/// In a grid, a frame without a name.
const UNNAMED: &str = ".";

/// A run of frames.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AnimationDef {
    /// The frames' numbers, in the order shown. By default those that have its name in the sprite's `names`.
    pub frames: Vec<u32>,
    /// Frames a second.
    #[schemars(range(min = 0, max = 240))]
    pub fps: f64,
    /// The seconds that each of `frames` lasts, in place of `fps`. A frame beyond this list lasts as long as its last.
    #[schemars(inner(range(min = 0.001, max = 3600)))]
    pub durations: Vec<f64>,
    /// Whether it starts again after the last frame, or stays on it.
    #[serde(rename = "loop")]
    pub repeats: bool,
}

impl Default for AnimationDef {
    fn default() -> Self {
        AnimationDef { frames: Vec::new(), fps: 8.0, durations: Vec::new(), repeats: true }
    }
}

impl AnimationDef {
    /// The frame that shows `seconds` after it began.
    pub fn frame_at(&self, seconds: f64) -> u32 {
        let length = self.frames.len().max(1);
        let step = match self.durations.last() {
            None => (seconds * self.fps) as usize,
            Some(&last) => {
                let durations = self.durations.iter().copied().chain(std::iter::repeat(last)).take(length);
                let mut left = if self.repeats { seconds % durations.clone().sum::<f64>() } else { seconds };
                let is_over = |duration: &f64| {
                    left -= duration;
                    left >= 0.0
                };
                durations.take_while(is_over).count()
            }
        };
        let place = if self.repeats { step % length } else { step.min(length - 1) };
        self.frames.get(place).copied().unwrap_or(0)
    }
}

/// Every animation of one sprite.
#[derive(Clone, Debug, Default)]
pub struct Animations {
    all: IndexMap<String, AnimationDef>,
    /// For `walk`, the place of the `walk_…` to show in each direction, and whether to mirror it.
    by_direction: FxHashMap<String, [(usize, bool); 8]>,
}

impl Animations {
    pub(super) fn new(listed: &IndexMap<String, AnimationDef>, names: &[String]) -> Animations {
        let mut named: IndexMap<&str, Vec<u32>> = IndexMap::new();
        for (frame, name) in (0..).zip(names.iter().flat_map(|row| row.split_whitespace())) {
            named.entry(name).or_default().push(frame);
        }
        named.shift_remove(UNNAMED);

        let mut all = listed.clone();
        for (name, frames) in named {
            let family = || listed.get(split_direction(name)?.0).filter(|family| family.frames.is_empty()).cloned();
            let animation = all.entry(name.to_owned()).or_insert_with(|| family().unwrap_or_default());
            if animation.frames.is_empty() {
                animation.frames = frames;
            }
        }
        all.retain(|_, animation| !animation.frames.is_empty());

        let mut drawn: FxHashMap<&str, Vec<(usize, usize)>> = FxHashMap::default();
        for (place, name) in all.keys().enumerate() {
            if let Some((family, direction)) = split_direction(name) {
                drawn.entry(family).or_default().push((direction, place));
            }
        }
        let choices = |drawn: &[(usize, usize)]| std::array::from_fn(|wanted| nearest(drawn, wanted));
        let by_direction = drawn.iter().map(|(&family, drawn)| (family.to_owned(), choices(drawn))).collect();
        Animations { all, by_direction }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The animation of exactly this name.
    pub fn get(&self, name: &str) -> Option<&AnimationDef> {
        self.all.get(name)
    }

    /// Whether there is one of this name, in any direction.
    pub fn contains(&self, name: &str) -> bool {
        self.all.contains_key(name) || self.by_direction.contains_key(name)
    }

    /// Of the animations `name_n`, `name_se` and so on, the one nearest to an angle, and whether to mirror it.
    pub fn facing(&self, name: &str, radians: f64) -> Option<(&AnimationDef, bool)> {
        let eighths = (radians / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0) as usize;
        let (place, mirrored) = self.by_direction.get(name)?[eighths % 8];
        Some((&self.all[place], mirrored))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &AnimationDef)> {
        self.all.iter().map(|(name, animation)| (name.as_str(), animation))
    }
}

fn split_direction(name: &str) -> Option<(&str, usize)> {
    let (family, ending) = name.rsplit_once('_')?;
    Some((family, DIRECTIONS.iter().position(|direction| *direction == ending)?))
}

/// Between two that are as near, it prefers the more sideways, and then the one that needs no mirror.
fn nearest(drawn: &[(usize, usize)], wanted: usize) -> (usize, bool) {
    let both_ways = drawn.iter().flat_map(|&(faces, place)| [(faces, place, false), ((12 - faces) % 8, place, true)]);
    let best = both_ways.min_by_key(|&(faces, _, mirrored)| {
        let turn = faces.abs_diff(wanted);
        (turn.min(8 - turn), (faces % 4).min(4 - faces % 4), mirrored)
    });
    best.map_or((0, false), |(_, place, mirrored)| (place, mirrored))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn animations(listed: &str, names: &[&str]) -> Animations {
        let names: Vec<_> = names.iter().map(|&row| row.to_owned()).collect();
        Animations::new(&serde_json::from_str(listed).unwrap(), &names)
    }

    #[test]
    fn a_grid_names_frames_and_a_listed_animation_times_them() {
        let all = animations(r#"{ "die": { "fps": 2, "loop": false } }"#, &["idle die  .", "die  idle die"]);
        assert_eq!(all.get("idle").unwrap().frames, [0, 4]);
        assert_eq!([0.0, 0.5, 1.0, 9.0].map(|seconds| all.get("die").unwrap().frame_at(seconds)), [1, 3, 5, 5]);
        assert!(!all.contains("."));
    }

    #[test]
    fn a_direction_that_is_not_drawn_takes_the_nearest_or_its_mirror_image() {
        let all = animations(r#"{ "walk": { "fps": 3 } }"#, &["walk_n walk_e walk_s"]);
        let shown = [0, 1, 2, 3, 4, -3, -2, -1].map(|eighths| {
            let (animation, mirrored) = all.facing("walk", f64::from(eighths) * 0.78).unwrap();
            assert_eq!(animation.fps, 3.0);
            (animation.frames[0], mirrored)
        });
        let (east, west) = ((1, false), (1, true));
        assert_eq!(shown, [east, east, (0, false), west, west, west, (2, false), east]);
    }
}
