//! Copies cells out of the world's chunks.

use tilewright_content::defs::{Shape, View};
use tilewright_world::{BODY_LAYER, BlockId, CellPos, Chunk, Layer, WALL_LAYER, World};

use crate::grid::{Grid, Piece, Spot};
use crate::look::Looks;

pub fn read_cells(grid: &mut Grid, looks: &mut Looks, world: &World) {
    let inside = grid.rect.intersection(world.bounds());
    for position in inside.chunks() {
        let Some(chunk) = world.chunk(position) else { continue };
        let part = position.rect().intersection(inside);
        let length = (part.max.x - part.min.x + 1) as usize;
        for y in part.min.y..=part.max.y {
            let first = CellPos::new(part.min.x, y);
            let (start, from) = (grid.index(first), first.index());
            let spots = &mut grid.spots[start..][..length];
            match world.view() {
                View::Side => read_layers(spots, looks, chunk, from),
                View::Top => (from..).zip(&mut *spots).for_each(|(index, spot)| read_stack(spot, looks, chunk, index)),
            }
            for (spot, &[red, green, blue, sky]) in
                spots.iter_mut().zip(chunk.light().map_or(&[][..], |all| &all[from..]))
            {
                (spot.glow, spot.sky) = ([red, green, blue], sky);
            }
        }
    }
    if inside != grid.rect && !inside.is_empty() {
        // Light goes on unchanged past the world's walls, or they would glow. From above, so does the sea.
        for cell in grid.rect.cells().filter(|&cell| !inside.contains(cell)) {
            let nearest =
                CellPos::new(cell.x.clamp(inside.min.x, inside.max.x), cell.y.clamp(inside.min.y, inside.max.y));
            let (edge, index) = (grid.spots[grid.index(nearest)], grid.index(cell));
            let beyond = if edge.depth > 0 { Spot { front: Piece::default(), ..edge } } else { Spot::default() };
            grid.spots[index] = Spot { sky: edge.sky, glow: edge.glow, ..beyond };
        }
    }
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
