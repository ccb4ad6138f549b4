//! Chunks that were left empty because their generator failed, and get their ground once it works.

use std::sync::Arc;

use tilewright_content::defs::{Shape, View};

use super::{Chunk, Rules, preview};
use crate::{BlockId, CHUNK_AREA, ChunkPos, World};

impl World {
    /// Those of the chunks that the generator can make.
    pub(super) fn generate_again(&self, positions: &[ChunkPos]) -> Vec<(ChunkPos, Box<Chunk>)> {
        let mut chunks = self.previews.generate(positions, &self.rules);
        chunks.retain(|(_, chunk)| !chunk.is_stand_in);
        chunks
    }

    /// Call it before scripts join the world, since they are not told.
    pub(crate) fn generate_stand_ins(&mut self) {
        if self.stand_ins.is_empty() {
            return;
        }
        // One of its own, so that a chunk which is still too slow does not stop the world's.
        let generator = (self.make_generator)(self.content(), &self.rules.palette, self.seed());
        let waiting = std::mem::take(&mut self.stand_ins);
        let mut too_slow = None;
        for position in waiting {
            let had_given_up = generator.has_given_up();
            let mut fresh = preview::generate(&*generator, position, &self.rules);
            if generator.has_given_up() && !had_given_up {
                too_slow = Some(position);
                continue;
            }
            // One that cannot be read now waits for the next load.
            if fresh.is_stand_in || self.fetch_stored(position).is_err() {
                self.stand_ins.insert(position);
                continue;
            }
            if let Some(stand_in) = self.chunks.remove(&position) {
                fresh.keep_what_was_built(*stand_in, &self.rules);
                fresh.derive_all(position, &self.rules);
            }
            self.insert_chunk(position, fresh);
            self.make_exist(position);
        }
        // Last, so that it keeps no other from its next try.
        self.stand_ins.extend(too_slow);
    }
}

impl Chunk {
    /// Takes over a stand-in's blocks: from above each cell's whole stack, and from the side each block, but for
    /// liquid that has run to where there is now ground.
    fn keep_what_was_built(&mut self, stand_in: Chunk, rules: &Rules) {
        let (built, fresh) = (&*stand_in.cells, self.cells.clone());
        let is_built = |index: usize, z: usize| match (rules.view, built.block(index, z)) {
            (View::Top, _) => built.layers.iter().any(|layer| layer.blocks[index] != BlockId::AIR),
            (View::Side, BlockId::AIR) => false,
            (View::Side, block) => {
                rules.palette.props(block).shape != Shape::Liquid || fresh.block(index, z) == BlockId::AIR
            }
        };
        let cells = Arc::make_mut(&mut self.cells);
        for z in 0..fresh.layers.len().max(built.layers.len()) {
            for index in (0..CHUNK_AREA).filter(|&index| is_built(index, z)) {
                cells.set(index, z, built.block(index, z), built.variant(index, z));
            }
        }
        self.data.retain(|&(index, z), _| !is_built(index.into(), z.into()));
        self.data.extend(stand_in.data.into_iter().filter(|&((index, z), _)| is_built(index.into(), z.into())));
        (self.awake, self.untouched, self.active) = (stand_in.awake, stand_in.untouched, stand_in.active);
    }
}
