//! The kind `sprite`.

use std::sync::OnceLock;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AnimationDef, Animations, BlockRef, Color, ImageRef};
use crate::Image;

/// How many pixels of art span a cell when a sprite gives no `size`.
pub const ART_PIXELS_PER_CELL: f64 = 16.0;

/// A picture, still or animated, cut from an image.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpriteDef {
    /// The path of its image.
    pub image: ImageRef,
    /// The part of the image that it uses: left, top, width and height, in pixels. By default all of it.
    pub region: Option<[u32; 4]>,
    /// Cuts the region into frames of this width and height, numbered from 0 in reading order.
    #[schemars(inner(range(min = 1)))]
    pub frame_size: Option<[u32; 2]>,
    /// Pixels between the region's left and top edges and the first frame.
    pub margin: u32,
    /// Pixels between neighbouring frames.
    pub spacing: u32,
    /// Names the frames as they lie in the image: one string for each row, with a word for each frame, or `.` for none.
    /// The frames that share a name are an animation.
    pub names: Vec<String>,
    /// The frames that it uses when no animation is playing. By default all of them.
    pub frames: Vec<u32>,
    /// Uses the frames of this name in place of `frames`.
    pub show: Option<String>,
    /// Plays `frames` in a loop, at this many a second.
    #[schemars(range(min = 0, max = 240))]
    pub fps: f64,
    /// On a block: which of `frames` each cell shows, or starts from if it has `fps`.
    pub pick: Pick,
    /// Animations that an entity can play, by name. It plays `idle`, if there is one, until told otherwise, and from
    /// above `walk` while it moves. `walk_n`, `walk_ne`, `walk_e` and so on are one animation in several directions.
    pub animations: IndexMap<String, AnimationDef>,
    /// On a block: draws an edge on each side where the neighbour does not join it.
    pub joins: Option<Joins>,
    /// On ground seen from above: where two kinds meet, the one with the greater spread reaches raggedly over the other.
    /// By default 1. At 0, as for a floor, its borders are straight.
    pub spread: Option<u8>,
    /// Its width and height in the world, in cells. It stands on the bottom centre of its cell or its entity's box.
    /// By default a block's frame fills its cell, and anything else has 16 pixels to a cell.
    #[schemars(inner(range(min = 0, max = 64)))]
    pub size: Option<[f64; 2]>,
    /// Moves it right and up from where it would stand, in cells.
    #[schemars(inner(range(min = -64, max = 64)))]
    pub offset: [f64; 2],
    /// On a block: each cell mirrors it at random, and moves it by up to this many cells, so that a meadow is no grid.
    #[schemars(range(min = 0, max = 1))]
    pub scatter: f64,
    /// Sprites in higher layers are drawn over those in lower ones, wherever they stand.
    pub layer: i8,
    /// From above: the width of its shadow, in cells. By default that of its entity's box, or of a solid block.
    #[schemars(range(min = 0, max = 64))]
    pub shadow: Option<f64>,
    /// The colours in the image that take an entity's `team_color`. The first becomes exactly that, and the others are
    /// as much lighter or darker as they were.
    #[schemars(length(max = 64))]
    pub team_colors: Vec<Color>,
    /// In a menu: the top, right, bottom and left borders, in pixels, that keep their size when it is stretched.
    pub border: Option<[u32; 4]>,
    /// A cache for [`Self::all_animations`].
    #[serde(skip)]
    pub gathered: OnceLock<Animations>,
}

/// How a block chooses among its sprite's frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    /// Every cell shows the first.
    #[default]
    First,
    /// Each cell shows one at random, always the same. List a frame twice to see it twice as often.
    Random,
    /// The block's variant, such as its growth stage, counts from the first. Higher variants show the last.
    Variant,
    /// The frames repeat across the world as they lie in the image, so one seamless texture spans several cells.
    Pattern,
}

/// Which neighbours a block joins, besides its own kind, and how its other sides look.
///
/// Without `outline`, each frame is a square of 4 by 4 tiles of `frame_size`: a patch of 3 by 3 at the top left, a pillar
/// to its right, a beam below it, and a lone block in the last corner.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Joins {
    /// Joins every solid block.
    pub solid: bool,
    /// Joins the blocks that carry any of these tags, such as `core:soil`.
    #[schemars(extend("items" = { "type": "string", "id_of": "tag" }))]
    pub tags: Vec<String>,
    /// Joins these blocks.
    pub blocks: Vec<BlockRef>,
    /// Draws open sides as a line of this colour, with cut corners, over plain frames. It may be translucent.
    pub outline: Option<Color>,
}

/// Tiles across and down in one frame of a sprite whose joined edges are drawn by hand.
const JOINED_TILES: u32 = 4;

impl SpriteDef {
    /// Whether each frame is a square of tiles, one for each set of joined sides.
    pub fn has_edge_tiles(&self) -> bool {
        self.joins.as_ref().is_some_and(|joins| joins.outline.is_none())
    }

    /// Where its frames lie in `image`. They are inside the image even if [`Self::problem`] finds one.
    pub fn grid(&self, image: &Image) -> FrameGrid {
        let [left, top, width, height] = self.region.unwrap_or([0, 0, image.width, image.height]);
        let tiles = if self.has_edge_tiles() { JOINED_TILES } else { 1 };
        let axis = |start: u32, length: u32, limit: u32, size: Option<u32>| {
            let end = start.saturating_add(length).min(limit);
            let start = start.saturating_add(self.margin).min(end);
            let room = end - start;
            let size = size.unwrap_or(room.saturating_sub(self.spacing.saturating_mul(tiles - 1)) / tiles).min(room);
            let step = size.saturating_add(self.spacing).max(1);
            (start, size, step, (room - size) / step + 1)
        };
        let x = axis(left, width, image.width, self.frame_size.map(|size| size[0]));
        let y = axis(top, height, image.height, self.frame_size.map(|size| size[1]));
        let tiles = if x.3 >= tiles && y.3 >= tiles { tiles } else { 1 };
        FrameGrid { start: [x.0, y.0], size: [x.1, y.1], step: [x.2, y.2], count: [x.3 / tiles, y.3 / tiles], tiles }
    }

    /// Its width and height as anything but a tile.
    pub fn size_in_cells(&self, grid: &FrameGrid) -> [f64; 2] {
        self.size.unwrap_or_else(|| grid.size.map(|pixels| f64::from(pixels) / ART_PIXELS_PER_CELL))
    }

    /// Those of `animations` and those of `names`.
    pub fn all_animations(&self) -> &Animations {
        self.gathered.get_or_init(|| Animations::new(&self.animations, &self.names))
    }

    /// Those of `show`, or else `frames`. None means all.
    pub fn usual_frames(&self) -> &[u32] {
        let shown = self.show.as_ref().and_then(|name| self.all_animations().get(name));
        shown.map_or(&self.frames, |animation| &animation.frames)
    }

    /// The frame at `place` in its usual frames, which wraps around.
    pub fn nth_frame(&self, grid: &FrameGrid, place: u64) -> u32 {
        match self.usual_frames() {
            [] => (place % u64::from(grid.frames())) as u32,
            frames => frames[(place % frames.len() as u64) as usize],
        }
    }

    /// The frame that a script means by a number: one of those of `show`, or without that, one of the whole sheet.
    pub fn held_frame(&self, grid: &FrameGrid, number: u32) -> u32 {
        if self.show.is_some() { self.nth_frame(grid, number.into()) } else { number }
    }

    /// The frame that shows `seconds` after `animation` began, facing south. An unknown or absent name means `show`,
    /// `idle`, or else `frames`.
    pub fn frame_at(&self, grid: &FrameGrid, animation: Option<&str>, seconds: f64) -> u32 {
        let all = self.all_animations();
        let find = |name| all.get(name).or_else(|| Some(all.facing(name, -std::f64::consts::FRAC_PI_2)?.0));
        match animation.and_then(find).or_else(|| find("idle").filter(|_| self.show.is_none())) {
            Some(animation) => animation.frame_at(seconds),
            None => self.nth_frame(grid, (seconds * self.fps) as u64),
        }
    }

    /// The first field that does not fit `image`, and why.
    pub fn problem(&self, image: &Image) -> Option<(&'static str, String)> {
        let [left, top, width, height] = self.region.unwrap_or([0, 0, image.width, image.height]);
        let outside = left.saturating_add(width) > image.width || top.saturating_add(height) > image.height;
        if outside || width == 0 || height == 0 {
            let message =
                format!("the region is empty or leaves the image, which is {} by {}", image.width, image.height);
            return Some(("region", message));
        }
        let grid = self.grid(image);
        if grid.size.contains(&0) || self.frame_size.is_some_and(|size| size != grid.size) {
            return Some(("frame_size", format!("no frame fits in {width} by {height} pixels")));
        }
        if self.has_edge_tiles() && grid.tiles == 1 {
            return Some(("joins", "joined edges need an `outline`, or an image of at least 4 by 4 tiles".into()));
        }
        let [columns, rows] = grid.count.map(|count| count as usize);
        if self.names.len() > rows || self.names.iter().any(|row| row.split_whitespace().count() != columns) {
            let message = format!("each row needs {columns} names, with `.` for none, and there can be {rows} rows");
            return Some(("names", message));
        }
        if let Some(name) = self.animations.keys().find(|name| !self.all_animations().contains(name)) {
            return Some(("animations", format!("`{name}` needs `frames`, or frames of that name in `names`")));
        }
        if let Some(name) = self.show.as_ref().filter(|name| self.all_animations().get(name).is_none()) {
            return Some(("show", format!("no frame or animation is called `{name}`")));
        }
        let animations = self.animations.values().map(|animation| ("animations", &animation.frames));
        for (field, frames) in animations.chain([("frames", &self.frames)]) {
            if let Some(frame) = frames.iter().find(|&&frame| frame >= grid.frames()) {
                return Some((field, format!("there is no frame {frame}: they run from 0 to {}", grid.frames() - 1)));
            }
        }
        let [top, right, bottom, left] = self.border?;
        let [width, height] = grid.size;
        (left.saturating_add(right) > width || top.saturating_add(bottom) > height)
            .then(|| ("border", format!("the borders do not fit in a frame of {width} by {height} pixels")))
    }
}

/// Where a sprite's frames lie in its image. There is always at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameGrid {
    /// A frame's width and height, or a tile's if the sprite has edge tiles.
    pub size: [u32; 2],
    /// Frames across and down.
    pub count: [u32; 2],
    start: [u32; 2],
    step: [u32; 2],
    tiles: u32,
}

impl FrameGrid {
    pub fn frames(&self) -> u32 {
        self.count[0].saturating_mul(self.count[1])
    }

    /// A frame's left, top, width and height. Of edge tiles, it is the lone block.
    pub fn rect(&self, frame: u32) -> [u32; 4] {
        self.tile_rect(frame, [JOINED_TILES - 1; 2])
    }

    /// The same for the edge tile in a given column and row of a frame.
    pub fn tile_rect(&self, frame: u32, tile: [u32; 2]) -> [u32; 4] {
        let frame = frame.min(self.frames() - 1);
        let place = [frame % self.count[0], frame / self.count[0]];
        let [left, top] = [0, 1]
            .map(|axis| self.start[axis] + (place[axis] * self.tiles + tile[axis] % self.tiles) * self.step[axis]);
        [left, top, self.size[0], self.size[1]]
    }
}
