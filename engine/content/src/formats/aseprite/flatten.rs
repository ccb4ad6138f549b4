//! Drawing each frame's visible layers onto one picture.

use flate2::read::ZlibDecoder;

use super::file::{Cel, Document, Form, Frame, Layer};
use super::{Result, Sprite};
use crate::formats::{blend, unpack};

/// The most pixels that are unpacked and drawn for one file.
const MAX_WORK: usize = 1 << 27;

pub fn flatten(document: Document) -> Result<Sprite> {
    let mut painter = Painter { document: &document, work_left: MAX_WORK };
    let frames = document.frames.iter().map(|frame| painter.frame(frame)).collect::<Result<_>>()?;
    let durations = document.frames.iter().map(|frame| frame.duration).collect();
    Ok(Sprite { size: document.size, frames, durations, tags: document.tags })
}

struct Painter<'a> {
    document: &'a Document<'a>,
    work_left: usize,
}

impl Painter<'_> {
    fn frame(&mut self, frame: &Frame) -> Result<Vec<[u8; 4]>> {
        let [width, height] = self.document.size.map(|side| side as usize);
        let mut canvas = vec![[0; 4]; width * height];
        let mut cels: Vec<_> = frame.cels.iter().collect();
        cels.sort_by_key(|&(&layer, cel)| (layer as i32 + cel.lift, cel.lift));
        for (&layer, cel) in cels {
            let Some(layer) = self.document.layers.get(layer).filter(|layer| layer.is_shown) else { continue };
            let (across, pixels) = self.cel(cel, layer, frame)?;
            let opacity = blend::times(cel.opacity, layer.opacity);
            for (y, row) in (cel.position[1]..).zip(pixels.chunks(across.max(1))) {
                let inside = |&(x, _): &(i32, _)| (x as usize) < width && (y as usize) < height;
                for (x, &pixel) in (cel.position[0]..).zip(row).filter(inside) {
                    let below = &mut canvas[y as usize * width + x as usize];
                    *below = blend::over(*below, blend::in_mode(layer.mode, *below, pixel), opacity);
                }
            }
        }
        Ok(canvas)
    }

    /// The number of pixels in a box of these sides, if there is time for them.
    fn afford(&mut self, sides: &[usize]) -> Result<usize> {
        let count = sides.iter().fold(1usize, |count, &side| count.saturating_mul(side));
        self.work_left = self.work_left.checked_sub(count).ok_or("its layers hold too many pixels")?;
        Ok(count)
    }

    /// A cel's width and pixels.
    fn cel(&mut self, cel: &Cel, layer: &Layer, frame: &Frame) -> Result<(usize, Vec<[u8; 4]>)> {
        let (count, pixel_bytes) = (self.afford(&cel.size)?, self.document.pixel_bytes);
        let masks = match cel.form {
            Form::Raw => return Ok((cel.size[0], self.colors(&unpack(cel.data, count * pixel_bytes)?, layer, frame))),
            Form::Packed => {
                let bytes = unpack(ZlibDecoder::new(cel.data), count * pixel_bytes)?;
                return Ok((cel.size[0], self.colors(&bytes, layer, frame)));
            }
            Form::Tiles(masks) => masks,
        };
        let tileset = self.document.tilesets.get(&layer.tileset).ok_or("a tilemap's tiles are in another file")?;
        let [width, height] = tileset.size;
        let length = self.afford(&[tileset.count, width, height])? * pixel_bytes;
        let tiles = self.colors(&unpack(ZlibDecoder::new(tileset.data), length)?, layer, frame);
        let numbers = unpack(ZlibDecoder::new(cel.data), count * 4)?;
        let across = cel.size[0] * width;
        let pixel = |index: usize| {
            let (x, y) = (index % across, index / across);
            let tile = u32::from_le_bytes(numbers.as_chunks().0[y / height * cel.size[0] + x / width]);
            let [number, flips_x, flips_y, turns] = masks.map(|mask| (tile & mask) as usize);
            let x = if flips_x != 0 { width - 1 - x % width } else { x % width };
            let y = if flips_y != 0 { height - 1 - y % height } else { y % height };
            let (x, y) = if turns != 0 && width == height { (y, x) } else { (x, y) };
            tiles.get((number * height + y) * width + x).copied().unwrap_or_default()
        };
        Ok((across, (0..self.afford(&[count, width, height])?).map(pixel).collect()))
    }

    fn colors(&self, bytes: &[u8], layer: &Layer, frame: &Frame) -> Vec<[u8; 4]> {
        let color = |pixel: &[u8]| match *pixel {
            [index] if index == self.document.transparent_index && !layer.is_background => [0; 4],
            [index] => frame.palette[usize::from(index)],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
        };
        bytes.chunks_exact(self.document.pixel_bytes).map(color).collect()
    }
}
