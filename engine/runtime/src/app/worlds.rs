//! The folder of worlds. A world's name is kept inside its file, so any name is safe.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde_json::json;
use tilewright_content::{Image, Json};
use tilewright_render::{Frame, Renderer};
use tilewright_save::{SaveError, WorldInfo};

use crate::home::unused_path;
use crate::{Game, Home};

const ENDING: &str = "world";
const THUMBNAIL: [u32; 2] = [320, 180];
/// A thumbnail is drawn this many times too large, and then shrunk.
const SHRINKING: usize = 2;

pub fn random_seed() -> u64 {
    // Few enough digits to read out to a friend.
    RandomState::new().hash_one(SystemTime::now()) % 1_000_000_000
}

/// A number is itself, nothing is left to chance, and any other text stands for a number.
pub fn seed_of(text: &str) -> u64 {
    match text.trim() {
        "" => random_seed(),
        text => text.parse().unwrap_or_else(|_| xxhash_rust::xxh3::xxh3_64(text.as_bytes())),
    }
}

/// A path for a new world. Only the plainest letters of its name are used, and never so as to name a device.
pub fn new_path(home: &Home, name: &str) -> PathBuf {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.flat_map(|word| ["-", word]).flat_map(str::chars).take(40).collect();
    unused_path(&home.worlds(), &format!("world{}", stem.to_ascii_lowercase()), ENDING)
}

/// The path of a world that the shell names by its file.
pub fn path_of(home: &Home, file: &str) -> PathBuf {
    home.worlds().join(Path::new(file).file_name().unwrap_or_default())
}

fn thumbnail_path(world: &Path) -> PathBuf {
    world.with_added_extension("png")
}

/// What the shell is told of the worlds.
#[derive(Default)]
pub struct Listing {
    /// The latest first.
    pub rows: Vec<Json>,
    /// By the ids that the rows give them.
    pub thumbnails: BTreeMap<String, Arc<Image>>,
}

pub fn list(home: &Home) -> Listing {
    let mut thumbnails = BTreeMap::new();
    let entries = std::fs::read_dir(home.worlds()).into_iter().flatten().flatten();
    let paths =
        entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|ending| ending == ENDING));
    let mut worlds: Vec<_> = paths.map(|path| (WorldInfo::read(&path), path)).collect();
    // The time in the file is in whole seconds.
    let modified = |path: &Path| thumbnail_path(path).metadata().and_then(|file| file.modified()).ok();
    worlds.sort_by_cached_key(|(info, path)| {
        std::cmp::Reverse((info.as_ref().map_or(0, |info| info.last_played), modified(path)))
    });
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let describe = |(info, path): (Result<WorldInfo, SaveError>, PathBuf)| {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let image = std::fs::read(thumbnail_path(&path)).ok().and_then(|bytes| Image::decode(&bytes).ok());
        let thumbnail = image.map(|image| {
            let id = format!("thumbnail:{}", thumbnails.len());
            thumbnails.insert(id.clone(), Arc::new(image));
            id
        });
        let error = info.as_ref().err().map(|error| error.problem.to_string());
        let info = info.unwrap_or_default();
        json!({
            "file": file, "name": if info.name.trim().is_empty() { &*file } else { &info.name }, "game": info.game,
            "packs": info.packs, "options": info.choices, "age": now.saturating_sub(info.last_played),
            "thumbnail": thumbnail, "error": error,
        })
    };
    let rows = worlds.into_iter().map(describe).collect();
    Listing { rows, thumbnails }
}

pub fn copy(home: &Home, from: &Path, name: &str) -> Result<(), SaveError> {
    let to = new_path(home, name);
    tilewright_save::copy_world(from, &to, name)?;
    _ = std::fs::copy(thumbnail_path(from), thumbnail_path(&to));
    Ok(())
}

pub fn delete(path: &Path) -> Result<(), SaveError> {
    tilewright_save::delete_world(path)?;
    _ = std::fs::remove_file(thumbnail_path(path));
    Ok(())
}

/// A world is none the worse if this cannot be written.
pub fn write_thumbnail(world: &Path, game: &Game, renderer: &mut Renderer) {
    let [width, height] = THUMBNAIL.map(|side| side as usize);
    let mut large = vec![0; width * height * SHRINKING * SHRINKING * 4];
    let mut frame =
        Frame { pixels: &mut large, width: (width * SHRINKING) as u32, height: (height * SHRINKING) as u32 };
    let stage = game.stage();
    renderer.draw(&mut frame, &stage.world, &stage.scene, 1.0);
    let mean = |at: usize| {
        let (x, y, channel) = (at / 4 % width * SHRINKING, at / 4 / width * SHRINKING, at % 4);
        let block =
            (y..y + SHRINKING).flat_map(|y| (x..x + SHRINKING).map(move |x| (y * width * SHRINKING + x) * 4 + channel));
        (block.map(|at| usize::from(large[at])).sum::<usize>() / (SHRINKING * SHRINKING)) as u8
    };
    let mut small: Vec<_> = (0..width * height * 4).map(mean).collect();
    if let Ok(png) = (Frame { pixels: &mut small, width: THUMBNAIL[0], height: THUMBNAIL[1] }).to_png() {
        _ = std::fs::write(thumbnail_path(world), png);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_a_plain_file_in_the_folder() {
        let home = Home("home".into());
        for (name, file) in
            [("My World!", "world-my-world"), ("../../etc", "world-etc"), ("CON", "world-con"), ("世界", "world")]
        {
            assert_eq!(new_path(&home, name), home.worlds().join(format!("{file}.world")));
        }
    }

    #[test]
    fn a_seed_is_a_number_or_stands_for_one() {
        assert_eq!([seed_of(" 42 "), seed_of("18446744073709551615")], [42, u64::MAX]);
        assert_eq!(seed_of("glacier"), seed_of("glacier"));
        assert_ne!(seed_of("glacier"), seed_of("Glacier"));
    }
}
