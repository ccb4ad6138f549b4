//! A chunk that is being generated.

use std::ops::Range;

use tilewright_content::Value;
use tilewright_content::defs::View;

use crate::structure::Stamp;
use crate::{
    BODY_LAYER, BlockId, CHUNK_SIZE, CellPos, CellRect, Cells, ChunkPos, Creature, Generated, MAX_LAYERS, Palette,
    WALL_LAYER,
};

/// A chunk that is being generated. It ignores whatever is drawn outside it, so every chunk that a feature touches
/// can draw the whole feature.
pub struct Canvas {
    pub rect: CellRect,
    view: View,
    chunk: Generated,
}

impl Canvas {
    pub fn new(chunk: ChunkPos, view: View) -> Canvas {
        let cells = Cells::new(if view == View::Side { 2 } else { 0 });
        Canvas { rect: chunk.rect(), view, chunk: Generated { cells, ..Generated::default() } }
    }

    pub fn finish(self) -> Generated {
        self.chunk
    }

    /// The cells in which a creature may stand whose centre is in the chunk.
    pub fn feet(&self) -> CellRect {
        const HALF_THE_TALLEST: i32 = 16;
        let below = if self.view == View::Side { HALF_THE_TALLEST } else { 0 };
        CellRect { min: self.rect.min.offset(0, -below), max: self.rect.max }
    }

    pub fn touches(&self, rect: CellRect) -> bool {
        !self.rect.intersection(rect).is_empty()
    }

    /// Air outside the chunk.
    #[inline]
    pub fn get(&self, cell: CellPos, z: usize) -> BlockId {
        if self.rect.contains(cell) { self.chunk.cells.block(cell.index(), z) } else { BlockId::AIR }
    }

    #[inline]
    pub fn set(&mut self, cell: CellPos, z: usize, block: BlockId) {
        self.put(cell, z, block, 0, &Value::Nil);
    }

    /// Paints part of a column of the chunk, in a layer that it has, before anything with a state or a variant is drawn.
    #[inline]
    pub(super) fn fill_column(&mut self, x: i32, rows: Range<i32>, z: usize, block: BlockId) {
        let CellRect { min, max } = self.rect;
        let blocks = &mut self.chunk.cells.layers[z].blocks;
        for y in rows.start.max(min.y) - min.y..rows.end.min(max.y + 1) - min.y {
            blocks[(y * CHUNK_SIZE + (x & (CHUNK_SIZE - 1))) as usize] = block;
        }
    }

    #[inline]
    fn put(&mut self, cell: CellPos, z: usize, block: BlockId, variant: u8, state: &Value) {
        if self.rect.contains(cell) && z < MAX_LAYERS {
            self.chunk.cells.set(cell.index(), z, block, variant);
            if !self.chunk.states.is_empty() {
                self.chunk.states.retain(|&(other, other_z, _)| (other, other_z) != (cell, z));
            }
            if !state.is_nil() {
                self.chunk.states.push((cell, z, state.clone()));
            }
        }
    }

    /// From above: the number of ground blocks in a cell.
    pub fn height(&self, cell: CellPos, palette: &Palette) -> usize {
        let is_ground = |block| block != BlockId::AIR && !palette.props(block).cover;
        (0..MAX_LAYERS).take_while(|&z| is_ground(self.get(cell, z))).count()
    }

    /// The layer that a block goes to when none is named: the bodies' from the side; from above, the cover's or the
    /// top of the ground.
    pub fn usual_layer(&self, cell: CellPos, block: BlockId, palette: &Palette) -> usize {
        match self.view {
            View::Side => BODY_LAYER,
            View::Top if block == BlockId::AIR || palette.props(block).cover => self.height(cell, palette),
            View::Top => self.height(cell, palette).saturating_sub(1),
        }
    }

    /// The layer that is seen: the bodies' from the side; from above, the cover's or else the top of the ground.
    pub fn face(&self, cell: CellPos, palette: &Palette) -> usize {
        let z = self.usual_layer(cell, BlockId::AIR, palette);
        if self.view == View::Top && self.get(cell, z) == BlockId::AIR { z.saturating_sub(1) } else { z }
    }

    pub fn creatures(&mut self) -> &mut Vec<Creature> {
        &mut self.chunk.creatures
    }

    pub fn spawn(&mut self, creature: Creature) {
        if self.rect.contains(CellPos::containing(creature.position[0], creature.position[1])) {
            self.chunk.creatures.push(creature);
        }
    }

    pub fn stamp(&mut self, stamp: &Stamp, origin: CellPos, palette: &Palette) {
        if self.touches(stamp.bounds_at(origin)) {
            for part in &stamp.cells {
                let cell = origin.offset(part.offset.x, part.offset.y);
                let is_wall = part.back && self.view == View::Side;
                let z = if is_wall { WALL_LAYER } else { self.usual_layer(cell, part.block, palette) };
                self.put(cell, z, part.block, part.variant, &part.state);
            }
        }
        // A tall creature's centre may lie in a chunk that the blocks do not reach.
        stamp.creatures.iter().for_each(|creature| self.spawn(creature.moved_to(origin)));
    }
}
