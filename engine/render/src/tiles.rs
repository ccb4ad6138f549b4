//! Pictures of single cells, made once for each zoom.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::Image;
use tilewright_content::defs::Color;

use crate::look::{Art, Look, LookId};
use crate::picture::{Cutout, Picture, PictureId, Pictures};
use crate::pixel::{CLEAR, FULL, Pixel, brightened, over, premultiply};
use crate::side::wall_shadow;
use crate::top::{Overhang, foam, ground_shadow};

/// A set of a cell's neighbours.
pub type Around = u8;
pub const LEFT: Around = 1;
pub const RIGHT: Around = 2;
pub const ABOVE: Around = 4;
pub const BELOW: Around = 8;
pub const SIDES: Around = 15;
/// The step right and down to the neighbour that each bit of an `Around` stands for.
pub const NEIGHBOURS: [[i32; 2]; 8] = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
/// The side of a cell in pixels of art, which outlines and ragged borders are drawn in.
pub const ART_SIDE: usize = 16;

/// One way of drawing a block in a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileStyle {
    pub frame: u32,
    /// The sides on which it joins its neighbours.
    pub joined: Around,
    /// In 256ths.
    pub brightness: u16,
    /// Draws only the part that reaches into this cell from those around it.
    pub overhang: Option<Overhang>,
}

impl TileStyle {
    pub const PLAIN: TileStyle = TileStyle { frame: 0, joined: SIDES, brightness: FULL, overhang: None };
}

/// A picture that belongs to no block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shadow {
    /// On a back wall, from the blocks in front of those around it.
    Wall(Around),
    /// On the ground, from higher ground around it.
    Ground(Overhang),
    /// On liquid, along the shore.
    Foam(Overhang),
}

#[derive(Clone, Copy)]
pub struct Tile {
    pub picture: PictureId,
    pub opaque: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum Source {
    Plain(Color),
    /// An image's address, a rectangle of it, and an outline.
    Image(usize, [u32; 4], Option<Color>),
}

/// A tile and its image, which is held so that its address is not reused.
type Kept = (Tile, Option<Arc<Image>>);

#[derive(Default)]
pub struct Tiles {
    side: usize,
    blocks: FxHashMap<(usize, Source, TileStyle), Kept>,
    shadows: FxHashMap<(usize, Shadow), PictureId>,
    /// The same tiles by a key that is quicker to hash, but means something for only one frame.
    this_frame: FxHashMap<u128, Tile>,
}

impl Tiles {
    pub fn begin_frame(&mut self, cell_pixels: u32) {
        self.side = cell_pixels as usize;
        self.this_frame.clear();
    }

    pub fn forget(&mut self) {
        *self = Tiles { side: self.side, ..Tiles::default() };
    }

    #[inline]
    pub fn block(&mut self, pictures: &mut Pictures, id: LookId, look: &Look, style: TileStyle) -> Tile {
        let overhang = style
            .overhang
            .map_or(0, |overhang| u16::from_le_bytes([overhang.from, overhang.drop << 1 | u8::from(overhang.mingles)]));
        let rest = u64::from(style.joined) | u64::from(style.brightness) << 8 | u64::from(overhang) << 24;
        let key = u128::from(id.0) | u128::from(style.frame) << 32 | u128::from(rest) << 64;
        if let Some(tile) = self.this_frame.get(&key) {
            return *tile;
        }
        let tile = self.find_or_make(pictures, look, style);
        self.this_frame.insert(key, tile);
        tile
    }

    #[inline]
    pub fn shadow(&mut self, pictures: &mut Pictures, shadow: Shadow) -> PictureId {
        *self.shadows.entry((self.side, shadow)).or_insert_with(|| {
            pictures.add(match shadow {
                Shadow::Wall(from) => wall_shadow(self.side, from),
                Shadow::Foam(overhang) => foam(self.side, overhang),
                Shadow::Ground(overhang) => ground_shadow(self.side, overhang),
            })
        })
    }

    #[cold]
    fn find_or_make(&mut self, pictures: &mut Pictures, look: &Look, style: TileStyle) -> Tile {
        let side = self.side;
        let outline = look.joins.and_then(|joins| joins.outline);
        let (source, cutout) = match look.art {
            Art::Plain(color) => (Source::Plain(color), None),
            Art::Sheet(sheet) => {
                let rect = sheet.grid.tile_rect(style.frame, edge_tile(style.joined));
                (
                    Source::Image(Arc::as_ptr(sheet.image) as usize, rect, outline),
                    Some(Cutout { image: sheet.image, rect }),
                )
            }
        };
        let plain = if let Source::Plain(color) = source { premultiply(color.0) } else { CLEAR };
        let entry = self.blocks.entry((side, source, TileStyle { frame: 0, ..style })).or_insert_with(|| {
            let relief = style.overhang.map(Overhang::relief);
            let picture = Picture::from_fn([side; 2], |x, y| {
                let [art_x, art_y] = [x, y].map(|along| along * ART_SIDE / side);
                let Some(shade) = relief.as_ref().map_or(Some(FULL), |relief| relief[art_y][art_x]) else {
                    return CLEAR;
                };
                let pixel = cutout.map_or(plain, |cutout| cutout.sample([side; 2], x, y));
                let pixel = outline.map_or(pixel, |color| outlined(pixel, [x, y], side, style.joined, color));
                brightened(pixel, u32::from(style.brightness) * u32::from(shade) / u32::from(FULL))
            });
            let opaque = picture.is_opaque();
            (Tile { picture: pictures.add(picture), opaque }, cutout.map(|cutout| cutout.image.clone()))
        });
        entry.0
    }
}

/// The column and row, in a square of 4 by 4 edge tiles, of the one that joins on these sides.
fn edge_tile(joined: Around) -> [u32; 2] {
    [(LEFT, RIGHT), (ABOVE, BELOW)].map(|(before, after)| match (joined & before != 0, joined & after != 0) {
        (false, true) => 0,
        (true, true) => 1,
        (true, false) => 2,
        (false, false) => 3,
    })
}

fn outlined(pixel: Pixel, at: [usize; 2], side: usize, joined: Around, Color(color): Color) -> Pixel {
    let thickness = (side / ART_SIDE).max(1);
    let [across, down] = [(at[0], LEFT, RIGHT), (at[1], ABOVE, BELOW)].map(|(along, before, after)| {
        let open = [(before, along), (after, side - 1 - along)].into_iter().filter(|(edge, _)| joined & edge == 0);
        open.map(|(_, distance)| distance / thickness).min().unwrap_or(side)
    });
    if across + down == 0 {
        CLEAR
    } else if across.min(down) == 0 {
        let alpha = (u16::from(color[3]) * u16::from(pixel[3]) / 255) as u8;
        over(premultiply([color[0], color[1], color[2], alpha]), pixel)
    } else {
        pixel
    }
}

/// How far a point is from each of these neighbours of the cell that spans 0 to 1, with y downwards.
pub fn distances(around: Around, point: [f32; 2]) -> impl Iterator<Item = f32> {
    NEIGHBOURS.into_iter().enumerate().filter(move |(bit, _)| around >> bit & 1 == 1).map(move |(_, step)| {
        let [x, y] = [0, 1].map(|axis| ((point[axis] - 0.5 - step[axis] as f32).abs() - 0.5).max(0.0));
        (x * x + y * y).sqrt()
    })
}

/// Leaves out each corner that is next to a side in the set, since it adds nothing to that side's shape.
#[inline]
pub fn without_hidden_corners(around: Around) -> Around {
    let hidden = [(LEFT, 0b0101), (RIGHT, 0b1010), (ABOVE, 0b0011), (BELOW, 0b1100)];
    hidden
        .into_iter()
        .fold(around, |kept, (side, corners)| if around & side != 0 { kept & !(corners << 4) } else { kept })
}
