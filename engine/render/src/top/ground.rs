//! The tops of the stacks, and the flat cover on them.

use tilewright_content::defs::{GameDef, Pick, Shape};
use tilewright_ui::Rect;
use tilewright_ui::scene::Viewport;

use super::Overhang;
use crate::grid::{Depth, Grid, Spot, those};
use crate::layer::Brush;
use crate::look::{Art, Look, LookId, Looks};
use crate::picture::PictureId;
use crate::pixel::{FULL, Tint, opaque};
use crate::plan::{At, Plan};
use crate::tiles::{Shadow, TileStyle, without_hidden_corners};

/// The height that is drawn in its true colours when nothing says otherwise.
const USUAL_HEIGHT: f64 = 3.0;
/// How much darker a liquid is for each block of depth after the first, in 256ths, and at most.
const DEEPENING: u16 = 22;
const DEEPEST: u16 = 88;

/// A tile of a cliff or its shadow, held back so that it can be drawn over turf.
pub struct Cliff {
    picture: PictureId,
    area: Rect,
}

pub fn add_cliffs(plan: &mut Plan, cliffs: &[Cliff]) {
    for &Cliff { picture, area } in cliffs {
        plan.lit.picture(&plan.pictures, picture, [area.x, area.y], Tint::NONE);
    }
}

/// If there is turf, standing blocks in a layer below 0, it returns the cliffs instead of adding them.
pub fn add_ground(plan: &mut Plan, grid: &Grid, looks: &mut Looks, view: &Viewport, game: &GameDef) -> Vec<Cliff> {
    let by_height = height_brightness(game);
    let mut cliffs = looks.any(|look| look.is_turf()).then(Vec::new);
    for y in view.rows().rev() {
        for at in At::row(grid, view, y) {
            if !add_top(plan, looks, &at, &by_height) {
                plan.add_gap(at.area);
            }
            add_overhangs(plan, looks, &at, &by_height, &mut cliffs);
            let cover = at.spot().front.look;
            if cover != LookId::AIR && !looks[cover].stands {
                let tile = plan.tile(looks, &at, Depth::Front, FULL);
                plan.add_tile(tile.picture, &at);
            }
        }
    }
    cliffs.unwrap_or_default()
}

/// How bright ground of each height is, in 256ths.
pub fn height_brightness(game: &GameDef) -> [u16; 256] {
    let level = game.ground_level().unwrap_or(USUAL_HEIGHT);
    std::array::from_fn(|height| (f64::from(FULL) * (1.0 + 0.36 * ((height as f64 - level) * 0.17).tanh())) as u16)
}

/// Where there is no ground, the sky's colour shows.
pub fn add_void(plan: &mut Plan, game: &GameDef, hour: f64) {
    plan.sky.add(plan.bands.frame, Brush::Fill(opaque(game.sky.color_at(hour))));
}

/// Returns whether it is opaque.
fn add_top(plan: &mut Plan, looks: &mut Looks, at: &At, by_height: &[u16; 256]) -> bool {
    let spot = at.spot();
    if spot.back.look == LookId::AIR {
        return false;
    }
    let brightness = brightness(spot, by_height);
    let top = plan.tile(looks, at, Depth::Ground, brightness);
    let bed = (!top.opaque && spot.bed != LookId::AIR).then(|| {
        let style = TileStyle { frame: looks[spot.bed].frame(at.cell, 0), brightness, ..TileStyle::PLAIN };
        plan.tiles.block(&mut plan.pictures, spot.bed, &looks[spot.bed], style)
    });
    bed.into_iter().chain([top]).for_each(|tile| plan.add_tile(tile.picture, at));
    bed.unwrap_or(top).opaque
}

/// Neighbours that are higher, or as high and more spreading, reach into the cell: the lowest first.
fn add_overhangs(plan: &mut Plan, looks: &Looks, at: &At, by_height: &[u16; 256], cliffs: &mut Option<Vec<Cliff>>) {
    let (here, neighbours) = (at.spot(), at.neighbours());
    let kind = |spot: &Spot| (spot.height, spot.back.look);
    if neighbours.iter().all(|spot| kind(spot) == kind(here)) {
        return;
    }
    let rank = |spot: &Spot| {
        let look = &looks[spot.back.look];
        (spot.height, look.shape != Shape::Liquid, spread(look), look.def.map(|def| def.id()))
    };
    let spills = |spot: &Spot| {
        let soft = |spot: &Spot| spread(&looks[spot.back.look]) > 0;
        spot.height > here.height || (soft(spot) && soft(here) && kind(spot) != kind(here) && rank(spot) > rank(here))
    };
    let mut reaching: Vec<&Spot> = neighbours.into_iter().filter(|spot| spills(spot)).collect();
    reaching.sort_by_key(|spot| rank(spot));
    reaching.dedup_by_key(|spot| kind(spot));

    let drop_from = |spot: &Spot| (spot.height - here.height).min(Overhang::MAX_DROP);
    let mut shadow = reaching.last().map(|highest| drop_from(highest)).filter(|&drop| drop > 0);
    let mut is_awash = here.depth > 0;
    for spot in reaching {
        let mut add = |plan: &mut Plan, picture| match cliffs.as_mut().filter(|_| spot.height > here.height) {
            Some(cliffs) => cliffs.push(Cliff { picture, area: at.area }),
            None => plan.add_tile(picture, at),
        };
        if let Some(drop) = shadow.take_if(|_| spot.height > here.height) {
            let from = without_hidden_corners(those(&neighbours, |spot| spot.height > here.height));
            let picture =
                plan.tiles.shadow(&mut plan.pictures, Shadow::Ground(Overhang { from, drop, mingles: false }));
            add(plan, picture);
        }
        if spot.depth == 0 && std::mem::take(&mut is_awash) {
            let from = without_hidden_corners(those(&neighbours, |spot| spot.depth == 0 && spills(spot)));
            let picture = plan
                .tiles
                .shadow(&mut plan.pictures, Shadow::Foam(Overhang { from, drop: drop_from(spot), mingles: false }));
            add(plan, picture);
        }
        let look = &looks[spot.back.look];
        let patterned = matches!(look.art, Art::Sheet(sheet) if sheet.sprite.pick == Pick::Pattern);
        let from = without_hidden_corners(those(&neighbours, |other| kind(other) == kind(spot)));
        let style = TileStyle {
            frame: look.frame(if patterned { at.cell } else { Default::default() }, spot.back.variant),
            brightness: brightness(spot, by_height),
            overhang: Some(Overhang { from, drop: drop_from(spot), mingles: here.depth > 0 && spot.depth > 0 }),
            ..TileStyle::PLAIN
        };
        let tile = plan.tiles.block(&mut plan.pictures, spot.back.look, look, style);
        add(plan, tile.picture);
    }
}

fn brightness(spot: &Spot, by_height: &[u16; 256]) -> u16 {
    match spot.depth {
        0 => by_height[usize::from(spot.height)],
        depth => FULL - (u16::from(depth - 1) * DEEPENING).min(DEEPEST),
    }
}

fn spread(look: &Look) -> u8 {
    if let Art::Sheet(sheet) = look.art { sheet.sprite.spread.unwrap_or(1) } else { 1 }
}
