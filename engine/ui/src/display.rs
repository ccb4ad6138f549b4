//! What to draw, in the window's pixels, for a renderer that knows nothing of menus.

use std::sync::Arc;

use tilewright_content::defs::Color;

/// A box of pixels, measured from the window's top left. It may reach outside the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    #[inline]
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { x, y, width, height }
    }

    #[inline]
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    #[inline]
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub fn contains(self, [x, y]: [i32; 2]) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn center(self) -> [i32; 2] {
        [self.x + self.width / 2, self.y + self.height / 2]
    }

    /// The part that both cover, which may be empty.
    #[inline]
    pub fn intersect(self, other: Rect) -> Rect {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Rect::new(x, y, (self.right().min(other.right()) - x).max(0), (self.bottom().min(other.bottom()) - y).max(0))
    }

    /// Smaller by this much on every side.
    pub fn inset(self, by: i32) -> Rect {
        Rect::new(self.x + by, self.y + by, (self.width - 2 * by).max(0), (self.height - 2 * by).max(0))
    }

    #[inline]
    pub fn moved(self, [x, y]: [i32; 2]) -> Rect {
        Rect { x: self.x + x, y: self.y + y, ..self }
    }
}

/// Things to paint in order, back to front.
pub type DisplayList = Vec<Draw>;

/// One thing to paint, blended over what is there.
#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    pub rect: Rect,
    /// Nothing outside this is touched. It lies within the window.
    pub clip: Rect,
    /// The colour of a fill or a glyph, or what a picture is multiplied by.
    pub color: Color,
    pub paint: Paint,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    Fill,
    /// The current frame of a key of `Content::sprites`, stretched over `rect` without smoothing.
    Sprite(Arc<str>),
    /// The same, cut in nine. `border` is top, right, bottom and left in the sprite's pixels, each of which is drawn
    /// `scale` pixels wide. The edges and the middle fill the rest.
    NineSlice {
        sprite: Arc<str>,
        border: [u32; 4],
        scale: u32,
    },
    /// Coverage from 0 to 255, `rect.width` by `rect.height`, top row first.
    Glyph(Arc<[u8]>),
    /// A map of this part of the world.
    Minimap(crate::scene::MapArea),
}
