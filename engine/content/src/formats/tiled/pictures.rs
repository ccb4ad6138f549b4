//! The sprite of a pile of tiles.

use std::collections::BTreeMap;

use serde_json::json;

use super::model::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, TileRef};
use crate::formats::{Files, Result, beside, blend, play_in_a_loop, sheet};
use crate::{Image, Json};

/// The most pixels that are decoded, cut and drawn for one map.
const MAX_WORK: u64 = 1 << 27;

pub struct Pictures<'a> {
    files: &'a mut dyn Files,
    sheets: BTreeMap<String, Image>,
    /// The width and height of a cell, in pixels.
    cell: [u32; 2],
    work: u64,
}

impl<'a> Pictures<'a> {
    pub fn new(files: &'a mut dyn Files, cell: [u32; 2]) -> Pictures<'a> {
        Pictures { files, sheets: BTreeMap::new(), cell, work: 0 }
    }

    /// A sprite's definition without its `image`, and that image. The tiles come from the bottom up with their
    /// opacities, and the first that is animated sets the pace.
    pub fn sprite(&mut self, pile: &[(TileRef, u8)]) -> Result<(Json, Image)> {
        let mut animations = pile.iter().filter_map(|(tile, _)| tile.own()).map(|tile| &tile.animation);
        let pace = animations.find(|steps| !steps.is_empty());
        let durations = pace.map_or(vec![0], |steps| steps.iter().map(|step| step.duration).collect());
        let mut size = self.cell;
        let mut frames = Vec::new();
        for frame in 0..durations.len() {
            let mut pictures = Vec::new();
            for &(tile, opacity) in pile {
                let steps = tile.own().map_or(&[][..], |tile| &tile.animation);
                let id = steps.get(frame % steps.len().max(1)).map_or(tile.id, |step| step.tileid);
                let picture = self.cut(TileRef { id, ..tile })?;
                size = [size[0].max(picture.width), size[1].max(picture.height)];
                pictures.push((picture, opacity));
            }
            frames.push(pictures);
        }
        self.spend(u64::from(size[0]) * u64::from(size[1]) * frames.len() as u64)?;
        let frames: Vec<_> = frames.iter().map(|pictures| stack(size, pictures)).collect();

        let cells = [0, 1].map(|axis| f64::from(size[axis]) / f64::from(self.cell[axis]));
        let mut sprite = json!({ "frame_size": size, "size": cells, "spread": 0 });
        if frames.len() > 1 {
            play_in_a_loop(&mut sprite, &durations);
        }
        Ok((sprite, sheet(size, &frames)?))
    }

    fn spend(&mut self, pixels: u64) -> Result<()> {
        self.work += pixels;
        if self.work <= MAX_WORK { Ok(()) } else { Err("the map's tiles have too many pixels".into()) }
    }

    fn cut(&mut self, tile: TileRef) -> Result<Image> {
        let (set, alone) = (tile.set, tile.own().filter(|own| !own.image.is_empty()));
        let missing = || format!("the tileset `{}` has no tile {}", set.name, tile.id);
        let image = Some(alone.map_or(&set.image, |own| &own.image)).filter(|image| !image.is_empty());
        let path = beside(&set.path, image.ok_or_else(missing)?);
        if !self.sheets.contains_key(&path) {
            let sheet = self.files.image(&path)?;
            self.spend(sheet.pixels.len() as u64)?;
            self.sheets.insert(path.clone(), sheet);
        }
        let sheet = &self.sheets[&path];
        let [left, top, width, height] = match alone {
            Some(own) => {
                [own.x, own.y, own.width.unwrap_or(sheet.width), own.height.unwrap_or(sheet.height)].map(u64::from)
            }
            None => {
                let [id, margin, spacing, width, height] =
                    [tile.id, set.margin, set.spacing, set.tilewidth, set.tileheight].map(u64::from);
                let fitting = (u64::from(sheet.width) + spacing).saturating_sub(margin) / (width + spacing).max(1);
                let columns = if set.columns > 0 { set.columns.into() } else { fitting.max(1) };
                [margin + id % columns * (width + spacing), margin + id / columns * (height + spacing), width, height]
            }
        };
        if left + width > sheet.width.into() || top + height > sheet.height.into() || width * height == 0 {
            return Err(missing());
        }

        let clear = u32::from_str_radix(set.transparentcolor.trim_start_matches('#'), 16).ok().map(u32::to_be_bytes);
        let is_turned = tile.flips & FLIP_DIAGONAL != 0;
        let (across, down) = if is_turned { (height, width) } else { (width, height) };
        let pixel = |index: u64| {
            let x = if tile.flips & FLIP_X != 0 { across - 1 - index % across } else { index % across };
            let y = if tile.flips & FLIP_Y != 0 { down - 1 - index / across } else { index / across };
            let (x, y) = if is_turned { (y, x) } else { (x, y) };
            let pixel = sheet.pixels[((top + y) * u64::from(sheet.width) + left + x) as usize];
            if clear.is_some_and(|clear| clear[1..] == pixel[..3]) { [0; 4] } else { pixel }
        };
        let pixels = (0..across * down).map(pixel).collect();
        self.spend(across * down)?;
        Ok(Image { width: across as u32, height: down as u32, pixels })
    }
}

/// Draws pictures over each other with their bottom left corners together, as Tiled does.
fn stack([width, height]: [u32; 2], pictures: &[(Image, u8)]) -> Vec<[u8; 4]> {
    let mut canvas = vec![[0; 4]; (width * height) as usize];
    for (picture, opacity) in pictures {
        let rows = canvas.chunks_mut(width as usize).rev().zip(picture.pixels.chunks(picture.width as usize).rev());
        for (below, &above) in rows.flat_map(|(below, above)| below.iter_mut().zip(above)) {
            *below = blend::over(*below, above, *opacity);
        }
    }
    canvas
}
