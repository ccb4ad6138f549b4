//! The pictures and sounds that the files name, or placeholders for them.

use std::path::Path;

use tilewright_content::formats::{Result, snake_case};
use tilewright_content::{Audio, Image};

use super::Importer;
use crate::draft::{self, color_of};

/// Squares in a colour of its own, to tell it from others, with a magenta corner to show that it is missing.
pub fn placeholder(name: &str) -> Image {
    const SIDE: u32 = 16;
    let light @ [red, green, blue, _] = color_of(name);
    let pixels = (0..SIDE * SIDE).map(|index| match (index % SIDE / 4, index / SIDE / 4) {
        (0, 0) => [255, 0, 255, 255],
        (x, y) if (x + y) % 2 == 0 => [red / 4 * 3, green / 4 * 3, blue / 4 * 3, 255],
        _ => light,
    });
    Image { width: SIDE, height: SIDE, pixels: pixels.collect() }
}

/// A WAV file of a twentieth of a second of square wave.
fn beep() -> Vec<u8> {
    const RATE: u32 = 8000;
    let samples: Vec<u8> = (0..RATE / 20).map(|sample| if sample / 8 % 2 == 0 { 112 } else { 144 }).collect();
    let (length, rate) = (samples.len() as u32, RATE.to_le_bytes());
    let format = [&[16, 0, 0, 0, 1, 0, 1, 0][..], &rate, &rate, &[1, 0, 8, 0]].concat();
    [b"RIFF", &(length + 36).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &length.to_le_bytes(), &samples].concat()
}

/// Where a file goes in a folder of the pack, without its ending. It cannot lead out of that folder.
fn place(folder: &str, written: &str) -> String {
    let stem = written.rsplit_once('.').map_or(written, |(stem, _)| stem);
    let parts = stem.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..") && *part != folder);
    std::iter::once(folder.to_owned()).chain(parts.map(snake_case)).collect::<Vec<_>>().join("/")
}

impl Importer<'_> {
    /// A file inside the folder that is being imported.
    fn supplied(&self, written: &str) -> Result<Vec<u8>> {
        let path = self.folder.join(written.replace('\\', "/")).canonicalize().ok();
        let is_inside = |path: &Path| self.folder.canonicalize().is_ok_and(|folder| path.starts_with(folder));
        draft::read(&path.filter(|path| is_inside(path)).ok_or("it is not supplied")?)
    }

    pub(super) fn picture(&mut self, written: &str) -> Image {
        let decoded = self.supplied(written).and_then(|bytes| Image::decode(&bytes).map_err(|problem| problem.message));
        decoded.unwrap_or_else(|why| {
            self.warn(format!("`{written}` is a placeholder: {why}"));
            placeholder(written)
        })
    }

    /// Adds a picture to the pack, and gives its path there.
    pub(super) fn texture(&mut self, written: &str) -> Result<String> {
        let (path, image) = (format!("{}.png", place("textures", written)), self.picture(written));
        self.draft.add_image(&path, &image).map(|()| path)
    }

    /// Adds a sound's file to the pack, and gives its path there.
    pub(super) fn audio(&mut self, written: &str) -> String {
        let bytes =
            self.supplied(written).and_then(|bytes| Audio::decode(&bytes).map(|_| bytes)).unwrap_or_else(|why| {
                self.warn(format!("`{written}` is a placeholder: {why}"));
                beep()
            });
        let path = format!("{}.{}", place("audio", written), if bytes.starts_with(b"OggS") { "ogg" } else { "wav" });
        self.draft.add(&path, bytes);
        path
    }
}
