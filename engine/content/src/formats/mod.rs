//! The files of other tools, read as definitions: Aseprite's sprites and Tiled's maps.

pub mod aseprite;
mod blend;
pub mod tiled;

use std::io::Read;

use serde_json::json;

use crate::{Image, Json, ids};

/// Why a file cannot be used, in plain words.
pub type Result<T> = std::result::Result<T, String>;

/// The files that a file refers to, by paths that [`beside`] makes.
pub trait Files {
    fn read(&mut self, path: &str) -> Result<Vec<u8>>;

    fn image(&mut self, path: &str) -> Result<Image> {
        Image::decode(&self.read(path)?).map_err(|problem| format!("`{path}`: {}", problem.message))
    }
}

impl<F: FnMut(&str) -> Result<Vec<u8>>> Files for F {
    fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        self(path)
    }
}

/// What one file stands for.
#[derive(Debug, Default)]
pub struct Converted {
    /// Each with its kind and its bare name.
    pub definitions: Vec<(&'static str, String, Json)>,
    /// The images that they use, by paths that no file has.
    pub images: Vec<(String, Image)>,
}

/// The path that `relative` means in the file at `path`.
pub fn beside(path: &str, relative: &str) -> String {
    let mut parts: Vec<_> = path.split('/').collect();
    parts.pop();
    if relative.starts_with(['/', '\\']) || relative.get(1..2) == Some(":") {
        return relative.replace('\\', "/");
    }
    for part in relative.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        match parts.last() {
            Some(&last) if part == ".." && !matches!(last, ".." | "") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Text as a name in an id: `PlayerSpawn 2` gives `player_spawn_2`.
pub fn snake_case(text: &str) -> String {
    let mut spaced = String::new();
    for (before, letter) in std::iter::once(' ').chain(text.chars()).zip(text.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(letter);
    }
    ids::to_name(&spaced)
}

/// Unpacks exactly `length` bytes. Memory grows with what is really there, not with what the file claims.
fn unpack(packed: impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    packed.take(length as u64).read_to_end(&mut bytes).map_err(|error| format!("packed data is damaged: {error}"))?;
    if bytes.len() == length { Ok(bytes) } else { Err("packed data is cut short".into()) }
}

/// Frames of one size, laid out in a grid, as a sprite's `frame_size` cuts them.
fn sheet([width, height]: [u32; 2], frames: &[Vec<[u8; 4]>]) -> Result<Image> {
    let side = crate::limits::IMAGE_SIDE;
    let across = (side / width).min(frames.len() as u32).max(1);
    let down = (frames.len() as u32).div_ceil(across);
    if width > side || down.saturating_mul(height) > side {
        return Err(format!("its frames do not fit in an image of {side} by {side} pixels"));
    }
    let stride = (across * width) as usize;
    let mut pixels = vec![[0; 4]; stride * (down * height) as usize];
    for (number, frame) in (0..).zip(frames) {
        let corner = (number / across * height) as usize * stride + (number % across * width) as usize;
        for (y, row) in frame.chunks(width as usize).enumerate() {
            pixels[corner + y * stride..][..row.len()].copy_from_slice(row);
        }
    }
    Ok(Image { width: stride as u32, height: down * height, pixels })
}

/// Makes a sprite loop through its frames, which last so many milliseconds each. A sprite has one rate, so a longer
/// frame is listed several times.
fn play_in_a_loop(sprite: &mut Json, durations: &[u32]) {
    const SHORTEST: u32 = 5;
    const MOST_STEPS: u64 = 4096;
    fn gcd(a: u32, b: u32) -> u32 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let total: u64 = durations.iter().map(|&duration| u64::from(duration)).sum();
    let step = durations.iter().copied().fold(0, gcd).max(SHORTEST).max((total / MOST_STEPS) as u32);
    let steps = |duration: u32| (duration.saturating_add(step / 2) / step).max(1) as usize;
    let frames = (0..).zip(durations).flat_map(|(frame, &duration)| std::iter::repeat_n(frame, steps(duration)));
    sprite["frames"] = frames.collect::<Vec<u32>>().into();
    sprite["fps"] = json!(1000.0 / f64::from(step));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_relative_to_the_file_that_names_them() {
        assert_eq!(beside("structures/town/a.tmx", r"..\tiles/./b.tsx"), "structures/tiles/b.tsx");
        assert_eq!(beside("a.tmx", "../../b.tsx"), "../../b.tsx");
        assert_eq!(beside("/maps/a.tmx", "../b.tsx"), "/b.tsx");
    }

    #[test]
    fn any_text_makes_a_name() {
        assert_eq!(
            ["PlayerSpawn 2", "map-base64", "9 lives", "?"].map(snake_case),
            ["player_spawn_2", "map_base64", "9_lives", "unnamed"]
        );
    }

    #[test]
    fn a_longer_frame_is_listed_more_often() {
        let mut sprite = json!({});
        play_in_a_loop(&mut sprite, &[100, 300, 200]);
        assert_eq!(sprite, json!({ "frames": [0, 1, 1, 1, 2, 2], "fps": 10.0 }));
    }
}
