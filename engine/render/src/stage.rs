//! Where the scene meets the world.

use tilewright_content::defs::View;
use tilewright_ui::scene::{Focus, Scene, Stage, Viewport};
use tilewright_world::{CellPos, CellRect, EntityId, World, flags};

use crate::cast;
use crate::plan::visible_cells;

/// How far outside the frame a block may be and still show, by its sprite or its shadow.
const MARGIN: i32 = 4;
/// Slower than this many cells a second, an entity is standing still.
pub const WALKING_SPEED: f64 = 0.05;

struct WorldStage<'a>(&'a World);

impl Stage for WorldStage<'_> {
    fn entity_position(&self, id: u64) -> Option<[f64; 2]> {
        Some(self.0.loaded_entity(EntityId(id))?.position())
    }

    fn world_size(&self) -> [Option<u32>; 2] {
        self.0.content().game.extent()
    }

    fn stops_particles(&self, x: i32, y: i32) -> bool {
        let cell = CellPos::new(x, y);
        let is_solid =
            || self.0.chunk(cell.chunk()).is_some_and(|chunk| chunk.flags()[cell.index()] & flags::SOLID != 0);
        self.0.view() == View::Side && is_solid()
    }
}

/// Moves the camera, the overlays and the particles on. It follows each tick of the world.
pub fn tick_scene(scene: &mut Scene, world: &World) {
    if scene.camera.focus() == Focus::Unset {
        scene.camera.rest_at(usual_target(world, 1.0));
    }
    scene.tick(&WorldStage(world));
    if world.view() == View::Top {
        let walking = world.loaded_entities().filter(|entity| cast::is_walking(entity));
        scene.headings.extend(walking.map(|entity| (entity.id().0, entity.velocity())));
        if scene.headings.len() as u64 > 2 * world.entity_count() {
            scene.headings.retain(|&id, _| world.loaded_entity(EntityId(id)).is_some());
        }
    }
}

/// Where a frame of this width and height lies over the world, `alpha` of the way from the tick before to the last.
pub fn viewport(world: &World, scene: &Scene, size: [u32; 2], alpha: f64) -> Viewport {
    let target = match scene.camera.focus() {
        Focus::Unset => None,
        Focus::Point(point) => Some(point),
        Focus::Entity(id) => cast::pose(world, id, alpha).map(|(centre, _)| centre).or(scene.camera.last_seen()),
    };
    let target = target.unwrap_or_else(|| usual_target(world, alpha));
    scene.camera.viewport(size, target, world.content().game.extent(), alpha)
}

/// The cells to give to [`World::preview`] before drawing.
pub fn cells_needed(view: &Viewport) -> CellRect {
    visible_cells(view).grown(MARGIN)
}

/// With no word from a script, the camera is on whatever keeps the world running, or else on the middle of its ground.
fn usual_target(world: &World, alpha: f64) -> [f64; 2] {
    let keeper = world.keepers().find_map(|id| cast::pose(world, id.0, alpha));
    keeper.map(|(centre, _)| centre).unwrap_or_else(|| {
        let game = &world.content().game;
        let [x, y] = game.extent().map(|size| size.map_or(0.0, |size| f64::from(size) / 2.0));
        [x, game.ground_level().filter(|_| game.view == View::Side).unwrap_or(y)]
    })
}
