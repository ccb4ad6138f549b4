//! Chunks that were left empty because their generator failed, and get their ground once it works.

use std::sync::Arc;

use super::Chunk;
use crate::{BlockId, CHUNK_AREA, Cells, ChunkPos, World};

impl World {
    /// Those of the chunks that the generator can make.
    pub(super) fn generate_again(&self, positions: &[ChunkPos]) -> Vec<(ChunkPos, Box<Chunk>)> {
        let mut chunks = self.previews.generate(positions, &self.rules);
        chunks.retain(|(_, chunk)| !chunk.is_stand_in);
        chunks
    }

    /// Call it before scripts join the world, since they are not told.
    pub(crate) fn generate_stand_ins(&mut self) {
        for (position, mut fresh) in self.generate_again(&Vec::from_iter(self.stand_ins.iter().copied())) {
            // One that cannot be read now waits for the next load.
            if self.fetch_stored(position).is_err() {
                continue;
            }
            if let Some(stand_in) = self.chunks.remove(&position) {
                fresh.keep_what_was_built(*stand_in);
                fresh.derive_all(position, &self.rules);
            }
            self.stand_ins.remove(&position);
            self.insert_chunk(position, fresh);
            self.make_exist(position);
        }
    }
}

impl Chunk {
    /// Takes over, with all its layers, each cell of a stand-in in which there is a block.
    fn keep_what_was_built(&mut self, stand_in: Chunk) {
        let built: &Cells = &stand_in.cells;
        let is_built = |index: usize| built.layers.iter().any(|layer| layer.blocks[index] != BlockId::AIR);
        let cells = Arc::make_mut(&mut self.cells);
        for index in (0..CHUNK_AREA).filter(|&index| is_built(index)) {
            for z in 0..cells.layers.len().max(built.layers.len()) {
                cells.set(index, z, built.block(index, z), built.variant(index, z));
            }
        }
        self.data.retain(|&(index, _), _| !is_built(index.into()));
        self.data.extend(stand_in.data);
        (self.awake, self.untouched, self.active) = (stand_in.awake, stand_in.untouched, stand_in.active);
    }
}
