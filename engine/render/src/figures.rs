//! Entities, and blocks whose sprites stand in their cells instead of filling them.

use tilewright_content::defs::{ART_PIXELS_PER_CELL, Color, GameDef, Shape, View};
use tilewright_ui::scene::Viewport;

use crate::grid::Grid;
use crate::layer::{Placement, rect_at};
use crate::look::{Art, Looks};
use crate::picture::{Cutout, PictureId};
use crate::pixel::{FULL, Tint, scatter};
use crate::plan::Plan;
use crate::sheet::disc;
use crate::top::height_brightness;

/// Drawn on the ground under whatever stands on it, from above.
const BLOB: Color = Color([8, 8, 40, 56]);

/// Figures, and the costumes that they share.
#[derive(Default)]
pub struct Troupe<'a> {
    pub figures: Vec<Figure>,
    pub costumes: Vec<Costume<'a>>,
}

#[derive(Clone, Copy)]
pub struct Figure {
    /// The point that is rounded to a pixel. For an entity it is the centre, as it is for a camera that follows it.
    pub anchor: [f64; 2],
    /// Within a layer, lower is nearer. From above it is the y on which it stands.
    pub depth: f64,
    pub layer: i8,
    /// A place in [`Troupe::costumes`].
    pub costume: u32,
}

pub struct Costume<'a> {
    pub cutout: Cutout<'a>,
    /// From the anchor to the bottom centre of what is drawn, in cells.
    pub foot: [f64; 2],
    pub size: [f64; 2],
    pub mirrored: bool,
    pub rotation: f64,
    pub tint: Tint,
    /// A team's colour, and the colours of the art that take it.
    pub team: Option<(Color, &'a [Color])>,
    /// From above, the width of its shadow.
    pub shadow: f64,
}

/// The standing blocks of a grid, those off the screen included, since their sprites may reach onto it.
pub fn standing_blocks<'a>(grid: &Grid, looks: &Looks<'a>, game: &GameDef) -> Troupe<'a> {
    let mut troupe = Troupe::default();
    if !looks.any(|look| look.stands) {
        return troupe;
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
            troupe.figures.push(Figure {
                anchor: [f64::from(cell.x) + 0.5 + right, f64::from(cell.y) + up],
                depth: if view == View::Top { f64::from(cell.y) + up + 0.25 } else { 1.0 + f64::from(is_wall) },
                layer: sheet.sprite.layer,
                costume: troupe.costumes.len() as u32,
            });
            troupe.costumes.push(Costume {
                cutout: sheet.frame(look.frame(cell, piece.variant)),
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
                shadow: if view == View::Top { sheet.sprite.shadow.unwrap_or(usual_shadow) } else { 0.0 },
            });
        }
    }
    troupe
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

impl<'a> Troupe<'a> {
    /// Both, from the furthest to the nearest. Of two at one depth, this one's is behind.
    pub fn in_order_with(mut self, mut other: Troupe<'a>) -> Troupe<'a> {
        self.figures.iter_mut().for_each(|figure| figure.costume += other.costumes.len() as u32);
        other.costumes.append(&mut self.costumes);
        other.figures.splice(..0, self.figures);
        other.figures.sort_by(|one, other| one.layer.cmp(&other.layer).then(other.depth.total_cmp(&one.depth)));
        other
    }

    /// Those that lie on the ground, in layers below 0, and the rest.
    pub fn lying_and_upright(&self) -> (&[Figure], &[Figure]) {
        self.figures.split_at(self.figures.partition_point(|figure| figure.layer < 0))
    }

    pub fn add(&self, plan: &mut Plan, figures: &[Figure], view: &Viewport) {
        let costume_of = |figure: &Figure| &self.costumes[figure.costume as usize];
        for figure in figures.iter().filter(|figure| costume_of(figure).shadow > 0.0) {
            add_shadow(plan, figure, costume_of(figure).shadow, view);
        }
        // Once a costume has been drawn: its picture, and the way from the anchor to that picture's top left.
        let mut fitted: Vec<Option<(PictureId, [i32; 2])>> = vec![None; self.costumes.len()];
        for figure in figures {
            let (costume, fitted) = (costume_of(figure), &mut fitted[figure.costume as usize]);
            let anchor = rect_at(view.to_pixel(figure.anchor), [0; 2]);
            if let Some((picture, [right, down])) = *fitted {
                plan.lit.picture(&plan.pictures, picture, [anchor.x + right, anchor.y + down], costume.tint);
                continue;
            }
            let dyed = costume.team.map(|(color, keys)| plan.pictures.dyed(costume.cutout.image, keys, color));
            let cutout = Cutout { image: dyed.as_ref().unwrap_or(costume.cutout.image), ..costume.cutout };
            let placement = costume.placement(figure.anchor, view);
            let picture = plan.lit.cutout(&mut plan.pictures, cutout, placement);
            *fitted = picture.map(|picture| (picture, [placement.rect.x - anchor.x, placement.rect.y - anchor.y]));
        }
    }
}

impl Costume<'_> {
    fn placement(&self, anchor: [f64; 2], view: &Viewport) -> Placement {
        let [x, y] = view.to_pixel(anchor);
        let [width, height] = self.size.map(|cells| view.pixels(cells).max(1));
        let [right, up] = self.foot.map(|cells| view.pixels(cells));
        let corner = [x.saturating_add(right - width / 2), y.saturating_sub(up.saturating_add(height))];
        let rect = rect_at(corner, [width, height]);
        let pivot = [f64::from(rect.x) + f64::from(rect.width) / 2.0, f64::from(rect.y) + f64::from(rect.height) / 2.0];
        Placement { rect, mirrored: self.mirrored, rotation: self.rotation, pivot, tint: self.tint }
    }
}

fn add_shadow(plan: &mut Plan, figure: &Figure, width: f64, view: &Viewport) {
    let [width, height] = [width, width * 0.45].map(|cells| view.pixels(cells));
    let [x, y] = view.to_pixel([figure.anchor[0], figure.depth]);
    let rect = rect_at([x - width / 2, y - height * 2 / 3], [width, height]);
    plan.lit.cutout(&mut plan.pictures, disc(), Placement::upright(rect, Tint::by(BLOB)));
}
