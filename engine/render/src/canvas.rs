//! Paints strokes on one band of pixels.

use fearless_simd::Simd;
use tilewright_ui::Rect;

use crate::kernels::{Blend, Over, Replace, blend_row, run};
use crate::layer::{Brush, Layer, Shape, Stroke};
use crate::picture::{Picture, Pictures};
use crate::pixel::{Pixel, Tint, over, premultiply};

/// The pixels of a rectangle, row by row with no padding.
pub struct Canvas<'a> {
    pub pixels: &'a mut [Pixel],
    pub rect: Rect,
}

impl Canvas<'_> {
    /// The part of each row that lies in `area`, from the top.
    #[inline(always)]
    pub fn rows(&mut self, area: Rect) -> impl Iterator<Item = &mut [Pixel]> {
        let (stride, width) = (self.rect.width as usize, area.width as usize);
        let start = (area.y - self.rect.y) as usize * stride + (area.x - self.rect.x) as usize;
        self.pixels[start..].chunks_mut(stride).take(area.height as usize).map(move |row| &mut row[..width])
    }

    /// Paints the parts of strokes that lie in `clip`.
    #[inline(always)]
    pub fn paint<S: Simd>(&mut self, simd: S, layer: &Layer, band: usize, clip: Rect, pictures: &Pictures) {
        for Stroke { area, brush } in layer.band(band) {
            let area = area.intersect(clip);
            if area.is_empty() {
                continue;
            }
            match *brush {
                Brush::Fill(color) => self.fill(simd, area, color),
                Brush::Picture { picture, at } if area.y - at[1] >= pictures[picture].opaque_from as i32 => {
                    self.picture(simd, Replace, area, &pictures[picture], at);
                }
                Brush::Picture { picture, at } => self.picture(simd, Over, area, &pictures[picture], at),
                Brush::Tinted { picture, at, tint } => {
                    let picture = &pictures[picture];
                    self.blend(simd, tint, area, from_corner(picture, area, at), picture.width);
                }
                Brush::Row { picture, left, row, tint } => {
                    let source = from_corner(&pictures[picture], area, [left, area.y - row as i32]);
                    self.blend(simd, tint, area, source, 0);
                }
                Brush::Shape(shape) => self.shape(area, &layer.shapes[shape as usize]),
            }
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, area: Rect, color: Pixel) {
        let run = [color; 64];
        for row in self.rows(area) {
            if color[3] == 255 {
                row.fill(color);
            } else {
                for part in row.chunks_mut(run.len()) {
                    blend_row(simd, Over, part, &run);
                }
            }
        }
    }

    #[inline(always)]
    fn picture<S: Simd>(&mut self, simd: S, blend: impl Blend, area: Rect, picture: &Picture, at: [i32; 2]) {
        let source = from_corner(picture, area, at);
        // Small sprites have such short rows that a known width, which unrolls the loop, halves their cost.
        match area.width {
            16 => self.blend(simd, blend, Rect { width: 16, ..area }, source, picture.width),
            32 => self.blend(simd, blend, Rect { width: 32, ..area }, source, picture.width),
            _ => self.blend(simd, blend, area, source, picture.width),
        }
    }

    #[inline(always)]
    pub fn blend<S: Simd>(&mut self, simd: S, blend: impl Blend, area: Rect, source: &[Pixel], source_stride: usize) {
        let (pixels, stride, width) = (&mut *self.pixels, self.rect.width as u32, area.width as u32 as usize);
        let (mut to, mut from) = ((area.y - self.rect.y) as u32 * stride + (area.x - self.rect.x) as u32, 0);
        for _ in 0..area.height {
            blend_row(simd, blend, &mut pixels[run(to, width)], &source[run(from, width)]);
            (to, from) = (to + stride, from + source_stride as u32);
        }
    }

    fn shape(&mut self, area: Rect, shape: &Shape) {
        match *shape {
            Shape::Image { ref image, rect, to_image, tint } => self.shade(area, |x, y| {
                let [across, down] = to_image.map(|axis| axis[0] * x + axis[1] * y + axis[2]);
                let inside = (0.0..f64::from(rect[2])).contains(&across) && (0.0..f64::from(rect[3])).contains(&down);
                let index =
                    || (rect[1] + down as u32) as usize * image.width as usize + (rect[0] + across as u32) as usize;
                inside.then(|| tint.apply(premultiply(image.pixels[index()])))
            }),
            Shape::Glyph { ref coverage, rect, color } => self.shade(area, |x, y| {
                let covered = *coverage.get(((y as i32 - rect.y) * rect.width + x as i32 - rect.x) as usize)?;
                part_of(color, f64::from(covered) / 255.0)
            }),
            Shape::Line { ends: [from, to], thickness, color } => {
                let along = [to[0] - from[0], to[1] - from[1]];
                let length_squared = (along[0] * along[0] + along[1] * along[1]).max(1e-9);
                for y in area.y..area.bottom() {
                    self.shade(near_line(Rect { y, height: 1, ..area }, from, along, thickness), |x, y| {
                        let (x, y) = (x - from[0], y - from[1]);
                        let nearest = ((x * along[0] + y * along[1]) / length_squared).clamp(0.0, 1.0);
                        let (x, y) = (x - along[0] * nearest, y - along[1] * nearest);
                        part_of(color, (thickness + 1.0) / 2.0 - (x * x + y * y).sqrt())
                    });
                }
            }
            Shape::Ring { centre, radii, thickness, color } => {
                let rows = (area.y..area.bottom()).map(|y| Rect { y, height: 1, ..area });
                for part in rows.flat_map(|row| near_ring(row, centre, radii, thickness)) {
                    self.shade(part, |x, y| {
                        let (x, y) = ((x - centre[0]) / radii[0], (y - centre[1]) / radii[1]);
                        let (slope_x, slope_y, reach) = (x / radii[0], y / radii[1], (x * x + y * y).sqrt());
                        let inside_by = (1.0 - reach) * reach / (slope_x * slope_x + slope_y * slope_y).sqrt();
                        part_of(color, (thickness + 1.0) / 2.0 - (inside_by - thickness / 2.0).abs())
                    });
                }
            }
        }
    }

    /// Blends in whatever `color_at` gives for the centre of each pixel.
    fn shade(&mut self, area: Rect, color_at: impl Fn(f64, f64) -> Option<Pixel>) {
        if area.is_empty() {
            return;
        }
        for (y, row) in (area.y..).zip(self.rows(area)) {
            for (x, pixel) in (area.x..).zip(row) {
                if let Some(color) = color_at(f64::from(x) + 0.5, f64::from(y) + 0.5) {
                    *pixel = over(color, *pixel);
                }
            }
        }
    }
}

/// A picture's pixels from the one that falls on the top left of `area`.
#[inline(always)]
fn from_corner(picture: &Picture, area: Rect, at: [i32; 2]) -> &[Pixel] {
    &picture.pixels[(area.y - at[1]) as usize * picture.width + (area.x - at[0]) as usize..]
}

fn part_of(color: Pixel, coverage: f64) -> Option<Pixel> {
    (coverage > 0.0).then(|| Tint { scale: [(coverage.min(1.0) * 256.0) as u16; 4], ..Tint::NONE }.apply(color))
}

/// The part of one row that a line can touch, so that a long diagonal costs its length and not its bounding box.
fn near_line(row: Rect, from: [f64; 2], along: [f64; 2], thickness: f64) -> Rect {
    if along[1].abs() < 1.0 {
        return row;
    }
    let (y, reach) = (f64::from(row.y), thickness + 1.0);
    let ends = [y - reach, y + 1.0 + reach].map(|y| [from[0] + (y - from[1]) / along[1] * along[0], y]);
    crate::layer::bounds(&ends, reach).intersect(row)
}

/// The parts of one row on either side of a ring's hole, so that a wide ring costs its outline and not its area.
fn near_ring(row: Rect, centre: [f64; 2], radii: [f64; 2], thickness: f64) -> [Rect; 2] {
    let shrunk = (1.0 - (thickness + 2.0) / radii[0].min(radii[1])).max(0.0);
    let down = (f64::from(row.y) + 0.5 - centre[1]) / radii[1];
    let half_hole = (shrunk * shrunk - down * down).max(0.0).sqrt() * radii[0];
    let [left, right] = [-half_hole, half_hole].map(|end| ((centre[0] + end) as i32).clamp(row.x, row.right()));
    [Rect { width: left - row.x, ..row }, Rect { x: right, width: row.right() - right, ..row }]
}
