//! Entities, and blocks whose sprites stand in their cells instead of filling them.

use tilewright_content::defs::{ART_PIXELS_PER_CELL, Color, GameDef, Shape, View};
use tilewright_ui::Rect;
use tilewright_ui::scene::Viewport;

use crate::grid::Grid;
use crate::layer::{Placement, rect_at};
use crate::look::{Art, Looks};
use crate::picture::Cutout;
use crate::pixel::{FULL, Tint, scatter};
use crate::plan::Plan;
use crate::sheet::disc;
use crate::top::height_brightness;

/// Drawn on the ground under whatever stands on it, from above.
const BLOB: Color = Color([8, 8, 40, 56]);

pub struct Figure<'a> {
    pub cutout: Cutout<'a>,
    /// The point that is rounded to a pixel. For an entity it is the centre, as it is for a camera that follows it.
    pub anchor: [f64; 2],
    /// From the anchor to the bottom centre of what is drawn, in cells.
    pub foot: [f64; 2],
    pub size: [f64; 2],
    pub mirrored: bool,
    pub rotation: f64,
    pub tint: Tint,
    /// A team's colour, and the colours of the art that take it.
    pub team: Option<(Color, &'a [Color])>,
    pub layer: i8,
    /// Within a layer, lower is nearer. From above it is the y on which it stands.
    pub depth: f64,
    /// From above, the width of its shadow.
    pub shadow: f64,
}

/// The standing blocks of a grid, those off the screen included, since their sprites may reach onto it.
pub fn standing_blocks<'a>(grid: &Grid, looks: &Looks<'a>, game: &GameDef) -> Vec<Figure<'a>> {
    let mut figures = Vec::new();
    if !looks.any(|look| look.stands) {
        return figures;
    }
    let (view, by_height) = (game.view, height_brightness(game));
    for (index, spot) in grid.spots.iter().enumerate() {
        for (piece, is_wall) in [(spot.back, true), (spot.front, false)] {
            let look = &looks[piece.look];
            let Art::Sheet(sheet) = look.art else { continue };
            if !look.stands || (is_wall && view == View::Top) {
                continue;
            }
            let cell = grid.cell(index);
            let size = sheet.sprite.size.unwrap_or([1.0; 2]);
            let [right, up, mirror, _] = scatter(cell.y, cell.x).to_le_bytes();
            let [right, up] = [right, up].map(|chance| scattered(chance, sheet.sprite.scatter));
            // From the side it must stay on the ground.
            let up = if view == View::Top { up } else { 0.0 };
            let usual_shadow = if look.shape == Shape::Solid { size[0] * 0.7 } else { 0.0 };
            figures.push(Figure {
                cutout: sheet.frame(look.frame(cell, piece.variant)),
                anchor: [f64::from(cell.x) + 0.5 + right, f64::from(cell.y) + up],
                foot: sheet.sprite.offset,
                size,
                mirrored: sheet.sprite.scatter > 0.0 && mirror < 128,
                rotation: 0.0,
                tint: match view {
                    View::Side if is_wall => Tint::lit([game.sky.wall_brightness; 3], [0.0; 3], 0.0),
                    View::Top if look.is_turf() => height_tint(by_height[usize::from(spot.height)]),
                    _ => Tint::NONE,
                },
                team: None,
                layer: sheet.sprite.layer,
                depth: if view == View::Top { f64::from(cell.y) + up + 0.25 } else { 1.0 + f64::from(is_wall) },
                shadow: if view == View::Top { sheet.sprite.shadow.unwrap_or(usual_shadow) } else { 0.0 },
            });
        }
    }
    figures
}

/// Up to `reach` cells either way, in whole pixels of art.
fn scattered(chance: u8, reach: f64) -> f64 {
    f64::from(((f64::from(chance) / 127.5 - 1.0) * (reach * ART_PIXELS_PER_CELL + 0.49)) as i32) / ART_PIXELS_PER_CELL
}

/// A tint can only darken, so what should be brighter goes towards sunlight instead.
fn height_tint(brightness: u16) -> Tint {
    const SUNLIGHT: [f64; 3] = [0.95, 1.0, 0.55];
    let brightness = f64::from(brightness) / f64::from(FULL);
    Tint::lit([brightness; 3], SUNLIGHT, (brightness - 1.0).max(0.0) * 0.8)
}

/// From the furthest to the nearest: those that lie on the ground, in layers below 0, and the rest. Ties keep their order.
pub fn in_order<'a, 'b>(mut figures: Vec<&'b Figure<'a>>) -> [Vec<&'b Figure<'a>>; 2] {
    figures.sort_by(|one, other| one.layer.cmp(&other.layer).then(other.depth.total_cmp(&one.depth)));
    let upright = figures.split_off(figures.partition_point(|figure| figure.layer < 0));
    [figures, upright]
}

pub fn add_figures(plan: &mut Plan, figures: &[&Figure], viewport: &Viewport) {
    figures.iter().filter(|figure| figure.shadow > 0.0).for_each(|figure| add_shadow(plan, figure, viewport));
    for figure in figures {
        let dyed = figure.team.map(|(color, keys)| plan.pictures.dyed(figure.cutout.image, keys, color));
        let cutout = Cutout { image: dyed.as_ref().unwrap_or(figure.cutout.image), ..figure.cutout };
        plan.lit.cutout(&mut plan.pictures, cutout, figure.placement(viewport));
    }
}

impl Figure<'_> {
    fn rect(&self, view: &Viewport) -> Rect {
        let [x, y] = view.to_pixel(self.anchor);
        let [width, height] = self.size.map(|cells| view.pixels(cells).max(1));
        let [right, up] = self.foot.map(|cells| view.pixels(cells));
        rect_at([x.saturating_add(right - width / 2), y.saturating_sub(up.saturating_add(height))], [width, height])
    }

    fn placement(&self, view: &Viewport) -> Placement {
        let rect = self.rect(view);
        let pivot = [f64::from(rect.x) + f64::from(rect.width) / 2.0, f64::from(rect.y) + f64::from(rect.height) / 2.0];
        Placement { rect, mirrored: self.mirrored, rotation: self.rotation, pivot, tint: self.tint }
    }
}

fn add_shadow(plan: &mut Plan, figure: &Figure, view: &Viewport) {
    let [width, height] = [figure.shadow, figure.shadow * 0.45].map(|cells| view.pixels(cells));
    let [x, y] = view.to_pixel([figure.anchor[0], figure.depth]);
    let rect = rect_at([x - width / 2, y - height * 2 / 3], [width, height]);
    plan.lit.cutout(&mut plan.pictures, disc(), Placement::upright(rect, Tint::by(BLOB)));
}
