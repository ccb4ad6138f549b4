//! Things to paint, sorted into bands of rows so that each band is finished while it is in the cache.

use std::sync::Arc;

use tilewright_content::Image;
use tilewright_content::defs::Color;
use tilewright_ui::Rect;

use crate::picture::{Cutout, PictureId, Pictures};
use crate::pixel::{Pixel, Tint, premultiply};

/// Something to paint over `area`.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub area: Rect,
    pub brush: Brush,
}

#[derive(Clone, Copy)]
pub enum Brush {
    Fill(Pixel),
    /// A picture whose top left is at `at`.
    Picture {
        picture: PictureId,
        at: [i32; 2],
    },
    Tinted {
        picture: PictureId,
        at: [i32; 2],
        tint: Tint,
    },
    /// A picture's row, repeated downwards.
    Row {
        picture: PictureId,
        left: i32,
        row: u32,
        tint: Tint,
    },
    /// A place in [`Layer::shapes`].
    Shape(u32),
}

/// What is worked out pixel by pixel.
pub enum Shape {
    /// Part of an image, turned or too large to keep. `to_image` takes a pixel's x, y and 1 to a place within `rect`.
    Image {
        image: Arc<Image>,
        rect: [u32; 4],
        to_image: [[f64; 3]; 2],
        tint: Tint,
    },
    Glyph {
        coverage: Arc<[u8]>,
        rect: Rect,
        color: Pixel,
    },
    Line {
        ends: [[f64; 2]; 2],
        thickness: f64,
        color: Pixel,
    },
    Ring {
        centre: [f64; 2],
        radii: [f64; 2],
        thickness: f64,
        color: Pixel,
    },
}

/// Where and how a cutout is drawn.
#[derive(Clone, Copy)]
pub struct Placement {
    /// Before it is turned.
    pub rect: Rect,
    pub mirrored: bool,
    /// In radians, anticlockwise on the screen, about `pivot`.
    pub rotation: f64,
    pub pivot: [f64; 2],
    pub tint: Tint,
}

impl Placement {
    pub fn upright(rect: Rect, tint: Tint) -> Placement {
        Placement { rect, mirrored: false, rotation: 0.0, pivot: [0.0; 2], tint }
    }
}

/// How a frame is cut into bands. The first may begin above the frame, so that bands line up with rows of cells.
#[derive(Clone, Copy, Default)]
pub struct Bands {
    pub frame: Rect,
    pub top: i32,
    pub height: i32,
}

impl Bands {
    pub fn count(&self) -> usize {
        self.index_of(self.frame.height - 1) + 1
    }

    #[inline]
    pub fn index_of(&self, y: i32) -> usize {
        ((y - self.top) / self.height) as usize
    }

    pub fn rect(&self, index: usize) -> Rect {
        Rect::new(0, self.top + index as i32 * self.height, self.frame.width, self.height).intersect(self.frame)
    }
}

/// Strokes in the order in which they are painted.
#[derive(Default)]
pub struct Layer {
    /// Nothing added from now on reaches outside this.
    pub clip: Rect,
    pub shapes: Vec<Shape>,
    bands: Bands,
    /// For each band, a copy of each stroke that touches it, so that its painter reads them one after another.
    strokes: Vec<Vec<Stroke>>,
}

impl Layer {
    pub fn reset(&mut self, bands: Bands) {
        (self.bands, self.clip) = (bands, bands.frame);
        self.shapes.clear();
        self.strokes.iter_mut().for_each(Vec::clear);
        self.strokes.resize_with(bands.count(), Vec::new);
    }

    /// They may reach into other bands.
    pub fn band(&self, index: usize) -> &[Stroke] {
        &self.strokes[index]
    }

    #[inline(always)]
    pub fn add(&mut self, area: Rect, brush: Brush) {
        let area = area.intersect(self.clip).intersect(self.bands.frame);
        if !area.is_empty() {
            let bands = self.bands.index_of(area.y)..self.bands.index_of(area.bottom() - 1) + 1;
            for band in &mut self.strokes[bands] {
                band.push(Stroke { area, brush });
            }
        }
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        if color.0[3] > 0 {
            self.add(area, Brush::Fill(premultiply(color.0)));
        }
    }

    /// A line just inside a rectangle's edges.
    pub fn outline(&mut self, rect: Rect, thickness: i32, color: Color) {
        let inner = rect.inset(thickness);
        if inner.is_empty() {
            return self.fill(rect, color);
        }
        self.fill(Rect { height: thickness, ..rect }, color);
        self.fill(Rect { y: inner.bottom(), height: thickness, ..rect }, color);
        self.fill(Rect { x: rect.x, width: thickness, ..inner }, color);
        self.fill(Rect { x: inner.right(), width: thickness, ..inner }, color);
    }

    pub fn shape(&mut self, area: Rect, shape: Shape) {
        self.add(area, Brush::Shape(self.shapes.len() as u32));
        self.shapes.push(shape);
    }

    #[inline]
    pub fn picture(&mut self, pictures: &Pictures, picture: PictureId, at: [i32; 2], tint: Tint) {
        let (width, rows) = (pictures[picture].width, &pictures[picture].rows);
        let area = Rect::new(at[0], at[1] + rows.start as i32, width as i32, rows.len() as i32);
        if tint == Tint::NONE {
            self.add(area, Brush::Picture { picture, at });
        } else {
            self.add(area, Brush::Tinted { picture, at, tint });
        }
    }

    /// Gives the picture that it was drawn with, if any.
    pub fn cutout(&mut self, pictures: &mut Pictures, cutout: Cutout, placement: Placement) -> Option<PictureId> {
        let Placement { rect, mirrored, rotation, pivot, tint } = placement;
        let area = if rotation == 0.0 { rect } else { turned_bounds(rect, pivot, rotation) };
        if cutout.is_empty() || rect.is_empty() || area.intersect(self.clip).is_empty() {
            return None;
        }
        let size = [rect.width as usize, rect.height as usize];
        if let Some(picture) = (rotation == 0.0).then(|| pictures.scaled(cutout, size, mirrored)).flatten() {
            self.picture(pictures, picture, [rect.x, rect.y], tint);
            return Some(picture);
        }
        let (sin, cos) = rotation.sin_cos();
        let axis = |index: usize, along: [f64; 2], start: i32, sign: f64| {
            let scale = sign * f64::from(cutout.rect[index + 2]) / size[index] as f64;
            let origin = pivot[index] - f64::from(start) - along[0] * pivot[0] - along[1] * pivot[1];
            [along[0] * scale, along[1] * scale, origin * scale]
        };
        let across =
            if mirrored { axis(0, [cos, -sin], rect.right(), -1.0) } else { axis(0, [cos, -sin], rect.x, 1.0) };
        let to_image = [across, axis(1, [sin, cos], rect.y, 1.0)];
        self.shape(area, Shape::Image { image: cutout.image.clone(), rect: cutout.rect, to_image, tint });
        None
    }
}

/// A rectangle of pixels from its corner and size, brought near enough to the frame for its sums to be safe.
#[inline]
pub fn rect_at(corner: [i64; 2], size: [i64; 2]) -> Rect {
    const FAR: i64 = 1 << 28;
    let [left, top] = corner.map(|along| along.clamp(-FAR, FAR) as i32);
    let [right, bottom] = [0, 1].map(|axis| corner[axis].saturating_add(size[axis]).clamp(-FAR, FAR) as i32);
    Rect::new(left, top, right - left, bottom - top)
}

/// The pixels that hold all of these points, with a margin.
pub fn bounds(points: &[[f64; 2]], margin: f64) -> Rect {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    let least = [0, 1].map(|axis| (along(axis).fold(f64::INFINITY, f64::min) - margin).floor());
    let most = [0, 1].map(|axis| (along(axis).fold(f64::NEG_INFINITY, f64::max) + margin).ceil());
    rect_at(least.map(|start| start as i64), [0, 1].map(|axis| (most[axis] - least[axis]) as i64))
}

fn turned_bounds(rect: Rect, pivot: [f64; 2], rotation: f64) -> Rect {
    let (sin, cos) = rotation.sin_cos();
    let corners = [(rect.x, rect.y), (rect.right(), rect.y), (rect.x, rect.bottom()), (rect.right(), rect.bottom())];
    let turned = corners.map(|(x, y)| {
        let (x, y) = (f64::from(x) - pivot[0], f64::from(y) - pivot[1]);
        [pivot[0] + x * cos + y * sin, pivot[1] - x * sin + y * cos]
    });
    bounds(&turned, 0.0)
}
