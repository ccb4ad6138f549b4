//! A sprite together with its image.

use std::sync::{Arc, LazyLock};

use tilewright_content::defs::{FrameGrid, SpriteDef};
use tilewright_content::{Content, Image};

use crate::picture::Cutout;

static PLAIN: LazyLock<SpriteDef> = LazyLock::new(SpriteDef::default);
/// A magenta and black check, which nobody mistakes for art.
static PLACEHOLDER: LazyLock<Arc<Image>> = LazyLock::new(|| {
    let check =
        |index: u32| if (index / 8 + index / 128).is_multiple_of(2) { [255, 0, 220, 255] } else { [24, 0, 24, 255] };
    Arc::new(Image { width: 16, height: 16, pixels: (0..256).map(check).collect() })
});

static WHITE: LazyLock<Arc<Image>> = LazyLock::new(|| Arc::new(Image { width: 1, height: 1, pixels: vec![[255; 4]] }));
static DISC: LazyLock<Arc<Image>> = LazyLock::new(|| {
    let inside = |index: i32| (index % 32 * 2 - 31).pow(2) + (index / 32 * 2 - 31).pow(2) < 32 * 32;
    Arc::new(Image {
        width: 32,
        height: 32,
        pixels: (0..1024).map(|index| [255, 255, 255, 255 * u8::from(inside(index))]).collect(),
    })
});

/// Tinted, it draws a box of any colour.
pub fn white() -> Cutout<'static> {
    Cutout { image: &WHITE, rect: [0, 0, 1, 1] }
}

/// Tinted, it draws an ellipse of any colour.
pub fn disc() -> Cutout<'static> {
    Cutout { image: &DISC, rect: [0, 0, 32, 32] }
}

#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub sprite: &'a SpriteDef,
    pub image: &'a Arc<Image>,
    pub grid: FrameGrid,
}

impl<'a> Sheet<'a> {
    /// A key of `Content::sprites`, or the placeholder if there is no such key.
    pub fn find(content: &'a Content, id: &str) -> Sheet<'a> {
        let found = content.sprites.get(id).and_then(|sprite| Some((sprite, content.images.get(&*sprite.image)?)));
        found.map_or_else(Sheet::placeholder, |(sprite, image)| Sheet { sprite, image, grid: sprite.grid(image) })
    }

    pub fn placeholder() -> Sheet<'a> {
        Sheet { sprite: &PLAIN, image: &PLACEHOLDER, grid: PLAIN.grid(&PLACEHOLDER) }
    }

    pub fn frame(&self, frame: u32) -> Cutout<'a> {
        Cutout { image: self.image, rect: self.grid.rect(frame) }
    }

    /// The frame that shows `seconds` into an animation.
    pub fn playing(&self, animation: Option<&str>, seconds: f64) -> Cutout<'a> {
        self.frame(self.sprite.frame_at(&self.grid, animation, seconds))
    }

    /// The width and height, in cells, of anything but a tile.
    pub fn size(&self) -> [f64; 2] {
        self.sprite.size_in_cells(&self.grid)
    }
}
