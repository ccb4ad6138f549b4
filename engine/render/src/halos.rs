//! The glow in the air around torches and other small lamps. Light alone can only darken what it does not reach.

use tilewright_content::defs::Color;
use tilewright_ui::scene::Viewport;
use tilewright_world::{CellPos, World};

use crate::grid::Grid;
use crate::light::Lamp;
use crate::look::Looks;
use crate::pixel::{Tint, faded};
use crate::plan::Plan;

/// The radius, in cells, and the opacity in the middle, of the halo of the brightest lamp in the dark.
const RADIUS: f64 = 4.0;
const OPACITY: f64 = 0.36;

/// The blocks that have a halo. Of several side by side, only the first does.
pub fn small_lamps(grid: &Grid, looks: &Looks) -> Vec<Lamp> {
    if !looks.any(|look| look.halo.is_some()) {
        return Vec::new();
    }
    let lamp_at = |index: usize| looks[grid.spots[index].front.look].halo;
    let lamps = (grid.width..grid.spots.len()).filter_map(|index| {
        let (level, color) = lamp_at(index).filter(|_| lamp_at(index - 1).or(lamp_at(index - grid.width)).is_none())?;
        let cell = grid.cell(index);
        Some(Lamp { position: [f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.6], level, color })
    });
    lamps.collect()
}

pub fn add_halos(plan: &mut Plan, lamps: &[Lamp], world: &World, view: &Viewport) {
    let daylight = world.content().game.sky.daylight_at(world.hour()).into_iter().fold(1.0, f64::min);
    for &Lamp { position, level, color: Color([red, green, blue, _]) } in lamps {
        let cell = CellPos::containing(position[0], position[1]);
        let sky = world.chunk(cell.chunk()).and_then(|chunk| chunk.light()).map_or(255, |light| light[cell.index()][3]);
        let (strength, darkness) = (f64::from(level) / 15.0, 1.0 - daylight * f64::from(sky) / 255.0);
        let radius = view.pixels(RADIUS * strength);
        if darkness > 0.05 {
            let picture = plan.pictures.halo(radius as usize);
            let tint = Tint::by(faded(Color([red, green, blue, 255]), OPACITY * darkness * strength.sqrt()));
            plan.lit.picture(&plan.pictures, picture, view.to_pixel(position).map(|at| (at - radius) as i32), tint);
        }
    }
}
