//! The one mapping between a frame's pixels and the world.

use std::ops::RangeInclusive;

/// Where a frame lies over the world. Cells begin and end on whole pixels, so each pixel is in exactly one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
    /// The side of a cell, in pixels.
    pub cell_pixels: u32,
    /// How many pixels the frame's left edge is to the right of x = 0.
    pub left: i64,
    /// How many pixels its top edge is above y = 0.
    pub top: i64,
}

impl Viewport {
    /// The point of the world in the middle of the pixel that holds `pixel`.
    pub fn to_world(&self, pixel: [f64; 2]) -> [f64; 2] {
        let [x, y] = pixel.map(|along| along.floor() + 0.5);
        [self.left as f64 + x, self.top as f64 - y].map(|along| along / f64::from(self.cell_pixels))
    }

    /// The corner between pixels that is nearest to a point of the world.
    #[inline]
    pub fn to_pixel(&self, point: [f64; 2]) -> [i64; 2] {
        let [x, y] = point.map(|along| pixels_in(along, self.cell_pixels));
        [x - self.left, self.top - y]
    }

    /// A length in cells as whole pixels.
    #[inline]
    pub fn pixels(&self, cells: f64) -> i64 {
        pixels_in(cells, self.cell_pixels)
    }

    /// The top left pixel of a cell.
    pub fn cell_corner(&self, x: i32, y: i32) -> [i64; 2] {
        let side = i64::from(self.cell_pixels);
        [i64::from(x) * side - self.left, self.top - (i64::from(y) + 1) * side]
    }

    /// The x of every cell that shows.
    pub fn columns(&self) -> RangeInclusive<i32> {
        self.cell_of(self.left)..=self.cell_of(self.left + i64::from(self.width.max(1)) - 1)
    }

    /// The y of every cell that shows.
    pub fn rows(&self) -> RangeInclusive<i32> {
        self.cell_of(self.top - i64::from(self.height.max(1)))..=self.cell_of(self.top - 1)
    }

    /// The point of the world in the middle of the frame.
    pub fn centre(&self) -> [f64; 2] {
        self.to_world([self.width, self.height].map(|length| f64::from(length / 2)))
    }

    fn cell_of(&self, pixel: i64) -> i32 {
        pixel.div_euclid(i64::from(self.cell_pixels)) as i32
    }
}

/// A length in cells as whole pixels. Halves round up, so that the result is the same on both sides of zero.
#[inline]
pub(super) fn pixels_in(cells: f64, cell_pixels: u32) -> i64 {
    // `floor` is a call into the C library on processors of the baseline instruction set.
    let exact = (cells * f64::from(cell_pixels) + 0.5).clamp(-1e15, 1e15);
    exact as i64 - i64::from(exact as i64 as f64 > exact)
}
