//! What a missing pack left in a world: its name shows under the pointer.

use std::sync::Arc;

use tilewright_ui::scene::{Overlay, Pointer, Scene, Viewport};
use tilewright_world::{BlockId, CellPos, World};

use crate::fog::Fog;

/// Half the side of the square that stands for an entity.
const HALF: f64 = 0.5;

pub fn label(world: &World, scene: &Scene, view: &Viewport, fog: &Fog) -> Option<Overlay> {
    let point = match scene.pointer? {
        Pointer::Pixel(pixel) => view.to_world(pixel),
        Pointer::World(point) => point,
    };
    let id = entity_at(world, point).or_else(|| block_at(world, point)).filter(|_| fog.shows_point(point))?;
    Some(Overlay { text: Some(format!("{id} (missing)")), pointer: true, y: 0.75, ..Overlay::default() })
}

fn entity_at(world: &World, point: [f64; 2]) -> Option<&Arc<str>> {
    let near = world.entities_in(point.map(|along| along - HALF), point.map(|along| along + HALF));
    near.into_iter().map(|entity| world.kind(entity.kind())).find(|kind| kind.def.is_none()).map(|kind| &kind.name)
}

fn block_at(world: &World, [x, y]: [f64; 2]) -> Option<&Arc<str>> {
    let (cell, palette) = (CellPos::containing(x, y), world.palette());
    let layers = &world.chunk(cell.chunk())?.cells().layers;
    let front = layers.iter().map(|layer| layer.blocks[cell.index()]).rfind(|&block| block != BlockId::AIR)?;
    palette.is_placeholder(front).then(|| palette.name(front))
}
