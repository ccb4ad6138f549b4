//! The terrain's tiles. There are many and all are one size, so they are listed by row and not as strokes.

use fearless_simd::Simd;
use tilewright_ui::Rect;
use tilewright_ui::scene::Viewport;

use crate::canvas::Canvas;
use crate::kernels::{Over, Replace};
use crate::picture::{PictureId, Pictures};

#[derive(Default)]
pub struct Mosaic {
    /// From the top: each tile's left edge and picture, in the order painted.
    rows: Vec<Vec<(i32, PictureId)>>,
    /// The first row's top edge.
    top: i32,
    side: i32,
}

impl Mosaic {
    pub fn reset(&mut self, view: &Viewport) {
        self.rows.iter_mut().for_each(Vec::clear);
        self.rows.resize_with(view.rows().count(), Vec::new);
        (self.top, self.side) = (view.cell_corner(0, *view.rows().end())[1] as i32, view.cell_pixels as i32);
    }

    #[inline]
    pub fn add(&mut self, row: usize, left: i32, picture: PictureId) {
        self.rows[row].push((left, picture));
    }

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
        let band = canvas.rect;
        for row in (band.y - self.top) / side..=(band.bottom() - 1 - self.top) / side {
            let top = self.top + row * side;
            let strip = Rect { y: top, height: side, ..band }.intersect(band);
            let skipped = ((strip.y - top) * side) as usize;
            for &(left, picture) in &self.rows[row as usize] {
                let (picture, area) = (&pictures[picture], Rect { x: left, width: side, ..strip });
                if picture.is_opaque() {
                    canvas.blend(simd, Replace, area, &picture.pixels[skipped..], side as usize);
                } else {
                    canvas.blend(simd, Over, area, &picture.pixels[skipped..], side as usize);
                }
            }
        }
    }
}
