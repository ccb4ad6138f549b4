//! The terrain's tiles. There are many and all are one size, so they are listed by row and not as strokes.

use fearless_simd::Simd;
use tilewright_ui::Rect;
use tilewright_ui::scene::Viewport;

use crate::canvas::Canvas;
use crate::kernels::{Over, Replace, blend_row, run};
use crate::picture::{PictureId, Pictures};
use crate::pixel::{CLEAR, Pixel};

#[derive(Default)]
pub struct Mosaic {
    /// From the top: each tile's left edge and picture, in the order painted.
    rows: Vec<Vec<(i32, PictureId)>>,
    /// The first row's top edge.
    top: i32,
    side: i32,
    /// A tile of nothing.
    clear: Vec<Pixel>,
}

impl Mosaic {
    pub fn reset(&mut self, view: &Viewport) {
        self.rows.iter_mut().for_each(Vec::clear);
        self.rows.resize_with(view.rows().count(), Vec::new);
        (self.top, self.side) = (view.cell_corner(0, *view.rows().end())[1] as i32, view.cell_pixels as i32);
        self.clear.resize((self.side * self.side) as usize, CLEAR);
    }

    #[inline]
    pub fn add(&mut self, row: usize, left: i32, picture: PictureId) {
        self.rows[row].push((left, picture));
    }

    /// Adds the tiles of a row's cells that have one, and lists the columns of the others. Which is which is hard to
    /// guess, so there is no branch on it.
    #[inline]
    pub fn add_known(
        &mut self,
        row: usize,
        left: i32,
        known: impl ExactSizeIterator<Item = Option<PictureId>>,
        others: &mut Vec<usize>,
    ) {
        let (tiles, side) = (&mut self.rows[row], self.side);
        let (mut tile_count, mut other_count) = (tiles.len(), 0);
        tiles.resize(tile_count + known.len(), Default::default());
        others.resize(known.len(), 0);
        for (column, picture) in known.enumerate() {
            tiles[tile_count] = (left + column as i32 * side, picture.unwrap_or_default());
            others[other_count] = column;
            tile_count += usize::from(picture.is_some());
            other_count += usize::from(picture.is_none());
        }
        tiles.truncate(tile_count);
        others.truncate(other_count);
    }

    /// Replaces every pixel of a canvas that is whole cells wide.
    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, canvas: &mut Canvas, pictures: &Pictures) {
        // With a known width, the loops are unrolled.
        match self.side {
            8 => self.paint_with_side(simd, canvas, pictures, 8),
            12 => self.paint_with_side(simd, canvas, pictures, 12),
            16 => self.paint_with_side(simd, canvas, pictures, 16),
            32 => self.paint_with_side(simd, canvas, pictures, 32),
            48 => self.paint_with_side(simd, canvas, pictures, 48),
            side => self.paint_with_side(simd, canvas, pictures, side),
        }
    }

    #[inline(always)]
    fn paint_with_side<S: Simd>(&self, simd: S, canvas: &mut Canvas, pictures: &Pictures, side: i32) {
        let (band, width) = (canvas.rect, side as usize);
        let (mut bottoms, mut others) = (Vec::new(), Vec::new());
        for row in (band.y - self.top) / side..=(band.bottom() - 1 - self.top) / side {
            let top = self.top + row * side;
            let strip = Rect { y: top, height: side, ..band }.intersect(band);
            let skipped = ((strip.y - top) * side) as usize;
            bottoms.clear();
            bottoms.resize((band.width / side) as usize, &self.clear[..]);
            others.clear();
            for &(left, picture) in &self.rows[row as usize] {
                let picture = &pictures[picture];
                if picture.is_opaque() {
                    bottoms[(left - band.x) as usize / width] = &picture.pixels;
                    while others.pop_if(|(hidden, _)| *hidden == left).is_some() {}
                } else {
                    others.push((left, picture));
                }
            }
            // Writing whole rows of pixels in order is twice as fast as writing tile after tile.
            for (y, pixels) in canvas.rows(strip).enumerate() {
                let start = (skipped + y * width) as u32;
                for (pixels, tile) in pixels.chunks_exact_mut(width).zip(&bottoms) {
                    blend_row(simd, Replace, pixels, &tile[run(start, width)]);
                }
            }
            for &(left, picture) in &others {
                canvas.blend(simd, Over, Rect { x: left, width: side, ..strip }, &picture.pixels[skipped..], width);
            }
        }
    }
}
