//! Aseprite's own files and its JSON exports, as sprites whose tags are animations.

mod export;
mod file;
mod flatten;
#[cfg(test)]
mod tests;

use serde::Deserialize;
use serde_json::json;

use super::{Converted, Files, Result, play_in_a_loop, sheet};
use crate::Json;

/// The most pixels in all the frames of a sprite.
const MAX_PIXELS: u64 = 1 << 24;
/// The most frames in all its animations.
const MAX_STEPS: usize = 1 << 16;

/// Flattened frames of one size.
#[derive(Debug, PartialEq)]
pub struct Sprite {
    pub size: [u32; 2],
    pub frames: Vec<Vec<[u8; 4]>>,
    /// Of each frame, in milliseconds.
    pub durations: Vec<u32>,
    pub tags: Vec<Tag>,
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub name: String,
    pub from: u32,
    pub to: u32,
    pub direction: Direction,
    /// How many passes it makes, where there and back are two. 0 is for ever.
    pub repeat: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

impl Sprite {
    /// Reads an `.aseprite` file.
    pub fn decode(bytes: &[u8]) -> Result<Sprite> {
        flatten::flatten(file::parse(bytes)?)
    }

    /// Reads the JSON export at `path`, and its sheet.
    pub fn from_export(json: &Json, path: &str, files: &mut dyn Files) -> Result<Sprite> {
        export::read(json, path, files)
    }

    /// The sprite `name`, and its image by the path `image`.
    pub fn convert(&self, name: &str, image: &str) -> Result<Converted> {
        let mut sprite = json!({ "image": image, "frame_size": self.size, "frames": [0] });
        if self.tags.is_empty() && self.frames.len() > 1 {
            play_in_a_loop(&mut sprite, &self.durations);
        }
        let mut animations = serde_json::Map::new();
        let mut steps_left = MAX_STEPS;
        for tag in &self.tags {
            if tag.from > tag.to || tag.to as usize >= self.frames.len() {
                return Err(format!("the tag `{}` has frames that the sprite does not", tag.name));
            }
            let frames: Vec<_> = tag.frames().take(steps_left + 1).collect();
            steps_left = steps_left.checked_sub(frames.len()).ok_or("its tags are too long")?;
            let seconds = |&frame: &u32| f64::from(self.durations[frame as usize].max(1)) / 1000.0;
            let durations: Vec<_> = frames.iter().map(seconds).collect();
            let animation = json!({ "frames": frames, "durations": durations, "loop": tag.repeat == 0 });
            // Aseprite allows two tags of one name, and plays the first.
            animations.entry(&tag.name).or_insert(animation);
        }
        sprite["animations"] = animations.into();
        let images = vec![(image.to_owned(), sheet(self.size, &self.frames)?)];
        Ok(Converted { definitions: vec![("sprite", name.to_owned(), sprite)], images })
    }
}

impl Tag {
    /// One loop, or all of it if it ends.
    fn frames(&self) -> impl Iterator<Item = u32> {
        let last = u64::from(self.to - self.from);
        let turns = matches!(self.direction, Direction::Pingpong | Direction::PingpongReverse) && last > 0;
        let is_reversed = matches!(self.direction, Direction::Reverse | Direction::PingpongReverse);
        let period = if turns { 2 * last } else { last + 1 };
        let length = match u64::from(self.repeat) {
            0 => period,
            passes if turns => passes * last + 1,
            passes => passes * period,
        };
        (0..length).map(move |step| step % period).map(move |step| {
            let along = if step > last { period - step } else { step } as u32;
            if is_reversed { self.to - along } else { self.from + along }
        })
    }
}

fn check_size([width, height]: [u32; 2], frames: usize) -> Result<()> {
    match u64::from(width).saturating_mul(height.into()).saturating_mul(frames as u64) {
        0 => Err("it has no frame, or its frames have no pixel".into()),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(format!("its frames have more than {MAX_PIXELS} pixels in all")),
    }
}
