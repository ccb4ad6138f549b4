//! A frame, from start to finish.

use std::sync::{Arc, Weak};

use tilewright_content::Content;
use tilewright_content::defs::View;
use tilewright_ui::scene::{Scene, Viewport};
use tilewright_ui::{Draw, Typesetter};
use tilewright_world::{TICKS_PER_SECOND, World};

use crate::effects::Effects;
use crate::figures::standing_blocks;
use crate::fog::Fog;
use crate::grid::{Grid, Spot};
use crate::halos::{add_halos, small_lamps};
use crate::look::Looks;
use crate::menus::Sources;
use crate::minimap::Atlas;
use crate::paint::Painters;
use crate::plan::{Plan, visible_cells};
use crate::{Frame, cast, menus, side, stage, survey, top};

/// Draws worlds and menus. It keeps only caches: the same arguments always give the same pixels.
pub struct Renderer {
    pub(crate) painters: Painters,
    plan: Plan,
    spots: Vec<Spot>,
    typesetter: Typesetter,
    /// What the last world was drawn from. When it changes, the pictures of the old images are let go.
    content: Weak<Content>,
}

impl Renderer {
    /// `threads` counts the caller's.
    pub fn new(threads: usize) -> Renderer {
        Renderer {
            painters: Painters::new(threads),
            plan: Plan::default(),
            spots: Vec::new(),
            typesetter: Typesetter::default(),
            content: Weak::new(),
        }
    }

    /// Replaces every pixel with the world as it is `alpha` of the way from the tick before to the last, and returns
    /// where the frame lay. Cells that are neither loaded nor previewed are drawn empty: see [`crate::cells_needed`].
    pub fn draw(&mut self, frame: &mut Frame, world: &World, scene: &Scene, alpha: f64) -> Viewport {
        let alpha = if alpha.is_nan() { 1.0 } else { alpha.clamp(0.0, 1.0) };
        let viewport = stage::viewport(world, scene, [frame.width, frame.height], alpha);
        let Some(rect) = frame.rect() else { return viewport };
        if self.content.as_ptr() != Arc::as_ptr(world.content()) {
            self.content = Arc::downgrade(world.content());
            self.plan.forget_pictures();
        }
        self.plan.begin_world(rect, &viewport);
        self.plan_world(world, scene, &viewport, alpha);
        self.painters.paint_world(frame.as_pixels(), &self.plan);
        viewport
    }

    /// Draws over what is there. Sprites come from `content`, and have been playing for `seconds`.
    pub fn draw_menus(&mut self, frame: &mut Frame, list: &[Draw], content: &Content, seconds: f64) {
        self.draw_list(frame, list, Sources { content, seconds, atlas: None });
    }

    /// The same for the menus of a running game, whose minimaps show its world. `view` is what [`Renderer::draw`] gave.
    pub fn draw_game_menus(&mut self, frame: &mut Frame, list: &[Draw], world: &World, scene: &Scene, view: &Viewport) {
        let seconds = world.tick() as f64 / f64::from(TICKS_PER_SECOND);
        let fog = Fog::new(world, scene);
        self.draw_list(
            frame,
            list,
            Sources { content: world.content(), seconds, atlas: Some(Atlas { world, view, fog }) },
        );
    }

    fn draw_list(&mut self, frame: &mut Frame, list: &[Draw], sources: Sources) {
        let Some(rect) = frame.rect().filter(|_| !list.is_empty()) else { return };
        self.plan.begin_menus(rect);
        menus::add_draws(&mut self.plan.unlit, &mut self.plan.pictures, list, sources);
        self.painters.paint_over(frame.as_pixels(), &self.plan);
    }

    fn plan_world(&mut self, world: &World, scene: &Scene, view: &Viewport, alpha: f64) {
        let (plan, content) = (&mut self.plan, &**world.content());
        let (game, hour) = (&content.game, world.hour());
        let seconds = (world.tick() as f64 - 1.0 + alpha).max(0.0) / f64::from(TICKS_PER_SECOND);
        let (fog, level) = (Fog::new(world, scene), self.painters.level);
        let (spots, mut light) = (&mut self.spots, std::mem::take(&mut plan.light));

        let terrain = || {
            let mut looks = Looks::new(content, world.palette(), seconds);
            let mut grid = Grid::new(stage::cells_needed(view), std::mem::take(spots));
            survey::read_cells(&mut grid, &mut looks, world);
            let (pools, cliffs) = match game.view {
                View::Side => {
                    let pools = side::add_terrain(plan, &grid, &mut looks, view, &game.sky);
                    side::add_sky(plan, content, view, hour, seconds);
                    (pools, Vec::new())
                }
                View::Top => {
                    let cliffs = top::add_ground(plan, &grid, &mut looks, view, game);
                    top::add_void(plan, game, hour);
                    (Vec::new(), cliffs)
                }
            };
            let standing = standing_blocks(&grid, &looks, game);
            let lamps = small_lamps(&grid, &looks);
            *spots = grid.spots;
            (standing, lamps, pools, cliffs)
        };
        let entities_and_light = || {
            let (figures, lamps) = cast::Cast { world, scene, fog, alpha, seconds }.gather(view);
            light.build(level, world, view, &lamps);
            fog.at_corners(visible_cells(view)).inspect(|factors| light.dim(factors));
            figures
        };
        let ((standing, lamps, pools, cliffs), entities) = self.painters.join(terrain, entities_and_light);
        plan.light = light;

        let effects = Effects { scene, content, view, world, fog, alpha, seconds };
        let troupe = standing.in_order_with(entities);
        let (lying, upright) = troupe.lying_and_upright();
        troupe.add(plan, lying, view);
        top::add_cliffs(plan, &cliffs);
        effects.add_overlays(plan, &mut self.typesetter, true);
        troupe.add(plan, upright, view);
        add_halos(plan, &lamps, world, view);
        effects.add_particles(plan);
        effects.add_overlays(plan, &mut self.typesetter, false);
        side::add_liquids(plan, &pools);
    }
}
