//! The JSON that Aseprite exports with a sprite sheet, as a hash or as an array.

use serde::Deserialize;

use super::{Direction, Result, Sprite, Tag};
use crate::Json;
use crate::formats::{Files, beside};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Rect,
    #[serde(default)]
    rotated: bool,
    /// Where a trimmed frame lies in the whole one.
    sprite_source_size: Rect,
    source_size: Rect,
    duration: u32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Rect {
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: String,
    frame_tags: Vec<ExportedTag>,
}

#[derive(Deserialize)]
struct ExportedTag {
    name: String,
    from: u32,
    to: u32,
    #[serde(default)]
    direction: Direction,
    /// A number in a string.
    #[serde(default)]
    repeat: String,
}

pub fn read(json: &Json, path: &str, files: &mut dyn Files) -> Result<Sprite> {
    let unreadable = |error| format!("this is not what Aseprite exports: {error}");
    let frames: Vec<&Json> = match &json["frames"] {
        Json::Object(frames) => frames.values().collect(),
        frames => frames.as_array().into_iter().flatten().collect(),
    };
    let frames = frames.into_iter().map(|frame| Frame::deserialize(frame).map_err(unreadable));
    let frames = frames.collect::<Result<Vec<_>>>()?;
    let meta = Meta::deserialize(&json["meta"]).map_err(unreadable)?;
    let longest = |side: fn(&Frame) -> u16| frames.iter().map(side).max().map_or(0, u32::from);
    let size = [longest(|frame| frame.source_size.w), longest(|frame| frame.source_size.h)];
    super::check_size(size, frames.len())?;

    // `meta.image` is often a path on the artist's machine, so the sheet is first looked for beside the export.
    let twin = format!("{}.png", path.rsplit_once('.').map_or(path, |(stem, _)| stem));
    let named = [&meta.image, meta.image.rsplit(['/', '\\']).next().unwrap_or_default()].map(|it| beside(path, it));
    let found = std::iter::once(&twin).chain(&named).find(|path| files.read(path).is_ok());
    let sheet = files.image(found.ok_or_else(|| format!("its sheet is missing: save it as `{twin}`"))?)?;

    let cut = |(number, Frame { frame, rotated, sprite_source_size: at, .. }): (usize, &Frame)| {
        let [x, y, w, h, left, top] = [frame.x, frame.y, frame.w, frame.h, at.x, at.y].map(u32::from);
        if *rotated || x + w > sheet.width || y + h > sheet.height {
            return Err(format!("frame {number} is rotated, or lies outside the sheet: export both files again"));
        }
        let pixel = |index: u32| match ((index % size[0]).wrapping_sub(left), (index / size[0]).wrapping_sub(top)) {
            (dx, dy) if dx < w && dy < h => sheet.pixels[((y + dy) * sheet.width + x + dx) as usize],
            _ => [0; 4],
        };
        Ok((0..size[0] * size[1]).map(pixel).collect())
    };
    let tag = |ExportedTag { name, from, to, direction, repeat }| Tag {
        name,
        from,
        to,
        direction,
        repeat: repeat.parse().unwrap_or(0),
    };
    Ok(Sprite {
        size,
        frames: frames.iter().enumerate().map(cut).collect::<Result<_>>()?,
        durations: frames.iter().map(|frame| frame.duration).collect(),
        tags: meta.frame_tags.into_iter().map(tag).collect(),
    })
}
