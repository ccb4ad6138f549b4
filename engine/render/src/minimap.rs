//! A map of the world in a menu.

use rustc_hash::FxHashMap;
use tilewright_content::defs::{Color, View};
use tilewright_ui::Rect;
use tilewright_ui::scene::{MapArea, Viewport};
use tilewright_world::{BODY_LAYER, BlockId, CellPos, Chunk, WALL_LAYER, World};

use crate::fog::Fog;
use crate::layer::{Layer, rect_at};
use crate::look::Art;
use crate::picture::{Picture, Pictures};
use crate::pixel::{CLEAR, FULL, Pixel, Tint, brightened, opaque, over, premultiply};
use crate::top::height_brightness;

/// Any more in one frame are left blank.
const MOST_MAPS: usize = 8;
const UNKNOWN: Pixel = [0, 0, 0, 255];
const CAMERA_FRAME: Color = Color([255, 255, 255, 220]);
/// How much brighter ground is where it rises from the north, and darker where it falls, in 256ths.
const SLOPE: u16 = 48;
/// No entity's dot is less than this share of the map's width.
const SMALLEST_DOT: f64 = 1.0 / 80.0;

/// The world that minimaps show.
#[derive(Clone, Copy)]
pub struct Atlas<'a> {
    pub world: &'a World,
    pub fog: Fog<'a>,
    /// What is on the screen.
    pub view: &'a Viewport,
}

impl Atlas<'_> {
    pub fn add(&self, layer: &mut Layer, pictures: &mut Pictures, rect: Rect, area: MapArea) {
        let outer_clip = layer.clip;
        layer.clip = rect.intersect(outer_clip);
        if !layer.clip.is_empty() && pictures.added_for_now() < MOST_MAPS {
            let terrain = self.terrain(pictures, layer.clip, rect, area);
            let terrain = pictures.add_for_now(terrain);
            layer.picture(pictures, terrain, [layer.clip.x, layer.clip.y], Tint::NONE);
            self.add_entities(layer, pictures, rect, area);
            let corners = [[0, 0], [self.view.width, self.view.height]];
            let [from, to] = corners.map(|corner| area.to_pixel(rect, self.view.to_world(corner.map(f64::from))));
            let seen = rect_at(from, [to[0] - from[0], to[1] - from[1]]);
            layer.outline(seen.intersect(rect), (rect.width / 200).max(1), CAMERA_FRAME);
        }
        layer.clip = outer_clip;
    }

    /// The `shown` part of a map that fills `rect`. Pixels that fall in one cell are worked out once.
    fn terrain(&self, pictures: &mut Pictures, shown: Rect, rect: Rect, area: MapArea) -> Picture {
        let cell_at = |pixel| {
            let [x, y] = area.to_world(rect, pixel);
            CellPos::containing(x, y)
        };
        let columns: Vec<_> = (shown.x..shown.right()).map(|x| cell_at([x, shown.y]).x).collect();
        let rows: Vec<_> = (shown.y..shown.bottom()).map(|y| cell_at([shown.x, y]).y).collect();
        let mut palette = Swatches::new(self.world, pictures);
        let mut pixels: Vec<Pixel> = Vec::with_capacity(columns.len() * rows.len());
        let mut heights_north = vec![None; columns.len()];
        for same_row in rows.chunk_by(|one, other| one == other) {
            let mut chunk: Option<(_, _, _)> = None;
            for (run, north) in columns.chunk_by(|one, other| one == other).zip(&mut heights_north) {
                let cell = CellPos::new(run[0], same_row[0]);
                chunk = chunk.filter(|(position, ..)| *position == cell.chunk());
                let look_up = || (cell.chunk(), self.world.chunk(cell.chunk()), self.fog.of_chunk(cell.chunk()));
                let (_, found, brightness) = *chunk.get_or_insert_with(look_up);
                let color = found.filter(|_| self.world.bounds().contains(cell)).map_or(UNKNOWN, |chunk| {
                    brightened(palette.of_cell(chunk, cell.index(), north), brightness(cell).into())
                });
                pixels.extend(std::iter::repeat_n(color, run.len()));
            }
            (1..same_row.len()).for_each(|_| pixels.extend_from_within(pixels.len() - columns.len()..));
        }
        Picture::new(columns.len(), pixels)
    }

    fn add_entities(&self, layer: &mut Layer, pictures: &mut Pictures, rect: Rect, area: MapArea) {
        let scale = f64::from(rect.width) / area.size[0];
        let least = (f64::from(rect.width) * SMALLEST_DOT).max(2.0);
        let mut by_kind = FxHashMap::default();
        for entity in self.world.entities_in(area.min, [0, 1].map(|axis| area.min[axis] + area.size[axis])) {
            let (kind, shows) = (self.world.kind(entity.kind()), !entity.look().hidden && self.fog.shows(entity));
            let Some(def) = kind.def.as_ref().filter(|def| def.body.is_some() && shows) else {
                continue;
            };
            let usual = || match def.color {
                Some(color) => color.0,
                None => mean_color(pictures, Art::of(self.world.content(), def.sprite.as_deref(), None)),
            };
            let usual = *by_kind.entry(entity.kind()).or_insert_with(usual);
            let [red, green, blue, _] = entity.look().team_color.map_or(usual, |color| color.0);
            let size = kind.half.map(|half| (half * 2.0 * scale).max(least).round() as i64);
            let centre = area.to_pixel(rect, entity.position());
            layer.fill(rect_at([0, 1].map(|axis| centre[axis] - size[axis] / 2), size), Color([red, green, blue, 255]));
        }
    }
}

/// One colour for each kind of block.
struct Swatches<'a> {
    world: &'a World,
    pictures: &'a mut Pictures,
    by_block: Vec<Option<Pixel>>,
    by_height: [u16; 256],
    sky: Pixel,
}

impl<'a> Swatches<'a> {
    fn new(world: &'a World, pictures: &'a mut Pictures) -> Swatches<'a> {
        let game = &world.content().game;
        let by_block = vec![None; world.palette().names().len()];
        Swatches {
            world,
            pictures,
            by_block,
            by_height: height_brightness(game),
            sky: opaque(game.sky.color_at(world.hour())),
        }
    }

    /// `north` holds the height of the cell that was drawn above it.
    fn of_cell(&mut self, chunk: &Chunk, index: usize, north: &mut Option<u8>) -> Pixel {
        let (front, back, brightness) = match self.world.view() {
            View::Side => (chunk.cells().block(index, BODY_LAYER), chunk.cells().block(index, WALL_LAYER), FULL / 2),
            View::Top => {
                let stack = chunk.stacks()[index];
                let slope = north.replace(stack.height).map_or(0, |north| stack.height.cmp(&north) as i16);
                let brightness = self.by_height[usize::from(stack.height)].saturating_add_signed(slope * SLOPE as i16);
                (stack.cover, stack.ground, brightness)
            }
        };
        let back = over(brightened(self.of_block(back), brightness.into()), self.sky);
        over(self.of_block(front), back)
    }

    fn of_block(&mut self, block: BlockId) -> Pixel {
        *self.by_block[usize::from(block.0)].get_or_insert_with(|| match self.world.palette().def(block) {
            None => CLEAR,
            Some(def) => premultiply(match def.color {
                Some(color) => color.0,
                None => mean_color(self.pictures, Art::of(self.world.content(), def.sprite.as_deref(), None)),
            }),
        })
    }
}

/// The mean of what shows, not premultiplied. Art that covers half of its frame counts as opaque.
fn mean_color(pictures: &mut Pictures, art: Art) -> [u8; 4] {
    let cutout = match art {
        Art::Plain(color) => return color.0,
        Art::Sheet(sheet) => sheet.playing(None, 0.0),
    };
    let Some(dot) = pictures.scaled(cutout, [1, 1], false) else { return CLEAR };
    let [red, green, blue, alpha] = pictures[dot].pixels[0];
    let straight = |channel: u8| (u32::from(channel) * 255 / u32::from(alpha.max(1))).min(255) as u8;
    [straight(red), straight(green), straight(blue), alpha.saturating_mul(2)]
}
