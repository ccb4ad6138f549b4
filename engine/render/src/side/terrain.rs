//! Back walls, blocks and liquids.

use tilewright_content::defs::{Shape, SkyDef};
use tilewright_ui::Rect;
use tilewright_ui::scene::Viewport;
use tilewright_world::LIQUID_LEVELS;

use crate::grid::{Depth, Grid, those};
use crate::layer::Brush;
use crate::look::{LookId, Looks};
use crate::picture::{Picture, PictureId};
use crate::pixel::{FULL, Pixel};
use crate::plan::{At, Plan};
use crate::tiles::{ART_SIDE, Around, Shadow, TileStyle, distances, without_hidden_corners};

/// How far a block's shadow reaches over the wall behind it, in cells, and how dark it is at its darkest.
const SHADOW_REACH: f32 = 0.55;
const SHADOW_ALPHA: f32 = 105.0;
/// Blended over the top of a liquid that light shines through.
const SURFACE_GLINT: Pixel = [70, 70, 70, 70];

/// The part of a cell that liquid fills.
pub struct Pool {
    picture: PictureId,
    area: Rect,
    has_surface: bool,
}

/// How the back walls of a row are drawn.
#[derive(Clone, Copy)]
struct Walls {
    /// What shows where there is none.
    deepest: Option<LookId>,
    brightness: u16,
    /// Whether any block near the screen casts one.
    has_shadows: bool,
}

/// Adds all that is behind entities, and returns the liquid that they show through.
pub fn add_terrain(plan: &mut Plan, grid: &Grid, looks: &mut Looks, view: &Viewport, sky: &SkyDef) -> Vec<Pool> {
    let wall_brightness = (sky.wall_brightness.clamp(0.0, 1.0) * f64::from(FULL)) as u16;
    let underground = sky.underground.as_ref().map(|wall| (wall.below, looks.of_sprite(&wall.sprite)));
    let (mut pools, has_shadows) = (Vec::new(), looks.any(|look| look.casts_shadow));
    let (columns, mut uncovered) = (view.columns().count(), Vec::new());
    for y in view.rows().rev() {
        let deepest = underground.filter(|(below, _)| y < *below).map(|(_, look)| look);
        let walls = Walls { deepest, brightness: wall_brightness, has_shadows };
        let mut gap: Option<Rect> = None;
        let first = At::first(grid, view, y);
        plan.add_covered(looks, &first, columns, &mut uncovered);
        for at in uncovered.iter().map(|&column| first.right_by(column)) {
            let front = &looks[at.spot().front.look];
            let (shape, is_tile) = (front.shape, at.spot().front.look != LookId::AIR && !front.stands);
            let tile = is_tile.then(|| plan.tile(looks, &at, Depth::Front, FULL));
            let hides_wall = shape != Shape::Liquid && tile.is_some_and(|tile| tile.opaque);
            if !hides_wall && !add_walls(plan, looks, &at, walls) {
                gap = Some(gap.map_or(at.area, |gap| Rect { width: at.area.right() - gap.x, ..gap }));
            }
            match tile {
                Some(tile) if shape == Shape::Liquid => {
                    let pool = pool(&at, looks, tile.picture);
                    if tile.opaque { add_pool(plan, &pool) } else { pools.push(pool) }
                }
                Some(tile) => {
                    plan.add_tile(tile.picture, &at);
                    let front = &mut looks[at.spot().front.look];
                    if tile.opaque && shape == Shape::Solid && front.is_uniform() {
                        front.covering = Some(tile.picture);
                    }
                }
                None => {}
            }
            if shape != Shape::Solid && shape != Shape::Liquid && at.spot().front.look != LookId::AIR {
                pools.extend(flooding(plan, looks, &at));
            }
        }
        gap.into_iter().for_each(|gap| plan.add_gap(gap));
    }
    pools
}

pub fn add_liquids(plan: &mut Plan, pools: &[Pool]) {
    for pool in pools {
        add_pool(plan, pool);
        if pool.has_surface {
            let height = (pool.area.width / ART_SIDE as i32).clamp(1, pool.area.height);
            plan.lit.add(Rect { height, ..pool.area }, Brush::Fill(SURFACE_GLINT));
        }
    }
}

/// Returns whether they hide the sky.
#[inline]
fn add_walls(plan: &mut Plan, looks: &mut Looks, at: &At, Walls { deepest, brightness, has_shadows }: Walls) -> bool {
    let wall = at.spot().back.look;
    let wall = (wall != LookId::AIR && !looks[wall].stands).then(|| plan.tile(looks, at, Depth::Wall, brightness));
    let mut opaque = wall.is_some_and(|wall| wall.opaque);
    if let Some(look) = deepest.filter(|_| !opaque) {
        let style = TileStyle { frame: looks[look].frame(at.cell, 0), brightness, ..TileStyle::PLAIN };
        let tile = plan.tiles.block(&mut plan.pictures, look, &looks[look], style);
        plan.add_tile(tile.picture, at);
        opaque = tile.opaque;
    }
    if let Some(wall) = wall {
        plan.add_tile(wall.picture, at);
    }
    let casting =
        if has_shadows && opaque { those(&at.neighbours(), |spot| looks[spot.front.look].casts_shadow) } else { 0 };
    if casting != 0 {
        let shadow = plan.tiles.shadow(&mut plan.pictures, Shadow::Wall(without_hidden_corners(casting)));
        plan.add_tile(shadow, at);
    }
    opaque
}

fn pool(at: &At, looks: &Looks, picture: PictureId) -> Pool {
    let above = looks[at.neighbours()[2].front.look].shape;
    // Under more liquid it is drawn full, so that a falling stream is unbroken.
    let empty = if above == Shape::Liquid { 0 } else { i32::from(at.spot().front.variant.min(LIQUID_LEVELS - 1)) };
    let drop = at.area.height * empty / i32::from(LIQUID_LEVELS);
    let area = Rect { y: at.area.y + drop, height: at.area.height - drop, ..at.area };
    Pool { picture, area, has_surface: empty > 0 || at.neighbours()[2].front.look == LookId::AIR }
}

/// A ladder or a weed under water takes the water's place, but should not look like a bubble.
fn flooding(plan: &mut Plan, looks: &Looks, at: &At) -> Option<Pool> {
    let [left, right, above] = [0, 1, 2].map(|side| at.neighbours()[side].front);
    let between = left.look == right.look && left.variant.max(right.variant) == 0;
    let liquid = [Some(above.look), between.then_some(left.look)]
        .into_iter()
        .flatten()
        .find(|&look| looks[look].shape == Shape::Liquid)?;
    let style = TileStyle { frame: looks[liquid].frame(at.cell, 0), ..TileStyle::PLAIN };
    let tile = plan.tiles.block(&mut plan.pictures, liquid, &looks[liquid], style);
    (!tile.opaque).then_some(Pool { picture: tile.picture, area: at.area, has_surface: above.look == LookId::AIR })
}

/// The top of the tile stays at the surface, wherever that is.
fn add_pool(plan: &mut Plan, pool: &Pool) {
    plan.lit.add(pool.area, Brush::Picture { picture: pool.picture, at: [pool.area.x, pool.area.y] });
}

pub fn wall_shadow(side: usize, from: Around) -> Picture {
    Picture::from_fn([side; 2], |x, y| {
        let point = [x, y].map(|along| (along as f32 + 0.5) / side as f32);
        let open: f32 =
            distances(from, point).map(|away| 1.0 - 0.8 * (1.0 - away / SHADOW_REACH).max(0.0).powi(2)).product();
        [0, 0, 0, ((1.0 - open) * SHADOW_ALPHA) as u8]
    })
}
