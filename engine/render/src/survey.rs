//! Copies cells out of the world's chunks.

use std::ops::Range;

use tilewright_content::defs::{Shape, View};
use tilewright_world::{BODY_LAYER, BlockId, CellPos, CellRect, Chunk, Layer, WALL_LAYER, World};

use crate::grid::{Grid, Piece, Spot, index_in};
use crate::look::Looks;

/// Some cells that lie side by side in one chunk.
struct Run<'a> {
    chunk: &'a Chunk,
    /// The first one's index in the chunk.
    from: usize,
    /// Their indices in a rectangle whose rows run from the top.
    to: Range<usize>,
}

/// The cells of a rectangle that are in memory.
fn runs(world: &World, rect: CellRect) -> impl Iterator<Item = Run<'_>> {
    let inside = rect.intersection(world.bounds());
    inside.chunks().filter_map(|position| Some((position, world.chunk(position)?))).flat_map(
        move |(position, chunk)| {
            let part = position.rect().intersection(inside);
            (part.min.y..=part.max.y).map(move |y| {
                let first = CellPos::new(part.min.x, y);
                let start = index_in(rect, first);
                Run { chunk, from: first.index(), to: start..start + (part.max.x - part.min.x + 1) as usize }
            })
        },
    )
}

/// The index of each cell of a rectangle that is beyond the world's walls, and that of the nearest one within them.
fn beyond_walls(world: &World, rect: CellRect) -> impl Iterator<Item = (usize, usize)> {
    let inside = rect.intersection(world.bounds());
    let cells = (inside != rect && !inside.is_empty()).then(|| rect.cells()).into_iter().flatten();
    cells.filter(move |&cell| !inside.contains(cell)).map(move |cell| {
        let nearest = CellPos::new(cell.x.clamp(inside.min.x, inside.max.x), cell.y.clamp(inside.min.y, inside.max.y));
        (index_in(rect, cell), index_in(rect, nearest))
    })
}

pub fn read_cells(grid: &mut Grid, looks: &mut Looks, world: &World) {
    let view = world.view();
    for Run { chunk, from, to } in runs(world, grid.rect) {
        let spots = &mut grid.spots[to];
        match view {
            View::Side => read_layers(spots, looks, chunk, from),
            View::Top => (from..).zip(spots).for_each(|(index, spot)| read_stack(spot, looks, chunk, index)),
        }
    }
    if view == View::Top {
        extend_sea(grid, looks, world);
    }
}

/// If there is liquid in the world's first corner, it goes on beyond the walls.
fn extend_sea(grid: &mut Grid, looks: &mut Looks, world: &World) {
    let (corner, mut sea) = (world.bounds().min, Spot::default());
    let Some(chunk) = world.chunk(corner.chunk()).filter(|_| world.content().game.extent().iter().all(Option::is_some))
    else {
        return;
    };
    read_stack(&mut sea, looks, chunk, corner.index());
    if sea.depth > 0 {
        let sea = Spot { front: Piece::default(), ..sea };
        beyond_walls(world, grid.rect).for_each(|(outside, _)| grid.spots[outside] = sea);
    }
}

/// The stored light and the flags of a rectangle, in rows from the top. Light goes on unchanged past the world's walls, or they would glow.
pub fn read_light(stored: &mut Vec<[u8; 4]>, flags: &mut Vec<u8>, world: &World, rect: CellRect) {
    const OPEN_SKY: [u8; 4] = [0, 0, 0, 255];
    stored.clear();
    stored.resize(rect.area() as usize, OPEN_SKY);
    flags.clear();
    flags.resize(stored.len(), 0);
    for Run { chunk, from, to } in runs(world, rect) {
        flags[to.clone()].copy_from_slice(&chunk.flags()[from..][..to.len()]);
        if let Some(light) = chunk.light() {
            stored[to.clone()].copy_from_slice(&light[from..][..to.len()]);
        }
    }
    beyond_walls(world, rect).for_each(|(outside, edge)| stored[outside] = stored[edge]);
}

#[inline]
fn read_layers(spots: &mut [Spot], looks: &mut Looks, chunk: &Chunk, from: usize) {
    let [back, front] = [WALL_LAYER, BODY_LAYER].map(|z| chunk.cells().layers.get(z).unwrap_or(&Layer::EMPTY));
    for (index, spot) in (from..).zip(spots) {
        spot.back = Piece { look: looks.of_block(back.blocks[index]), variant: back.variants[index] };
        spot.front = Piece { look: looks.of_block(front.blocks[index]), variant: front.variants[index] };
    }
}

fn read_stack(spot: &mut Spot, looks: &mut Looks, chunk: &Chunk, index: usize) {
    let (stack, cells) = (chunk.stacks()[index], chunk.cells());
    let height = usize::from(stack.height);
    spot.height = stack.height;
    spot.back = Piece { look: looks.of_block(stack.ground), variant: cells.variant(index, height.saturating_sub(1)) };
    spot.front = Piece { look: looks.of_block(stack.cover), variant: cells.variant(index, stack.top.into()) };
    for block in (0..height).rev().map(|z| cells.block(index, z)).filter(|&block| block != BlockId::AIR) {
        let look = looks.of_block(block);
        if looks[look].shape != Shape::Liquid {
            spot.bed = look;
            break;
        }
        spot.depth += 1;
    }
}
