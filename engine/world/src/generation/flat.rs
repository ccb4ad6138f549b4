//! Level ground of one block.

use std::sync::Arc;

use tilewright_content::defs::View;

use super::Sources;
use crate::{BlockId, CHUNK_SIZE, Cells, ChunkPos, Generated, Generator, MAX_LAYERS};

pub struct Flat {
    view: View,
    block: BlockId,
    height: i32,
}

impl Flat {
    pub fn new(sources: &Sources, block: &str, height: u32) -> Flat {
        Flat { view: sources.content.game.view, block: sources.block(block), height: height as i32 }
    }
}

impl Generator for Flat {
    fn generate(&self, chunk: ChunkPos) -> Generated {
        let (layers, rows) = match self.view {
            View::Side => (2, (self.height - chunk.origin().y).clamp(0, CHUNK_SIZE)),
            // The last layer is kept for cover.
            View::Top => ((self.height as usize).min(MAX_LAYERS - 1), CHUNK_SIZE),
        };
        let mut cells = Cells::new(layers);
        for layer in &mut cells.layers {
            layer.blocks[..(rows * CHUNK_SIZE) as usize].fill(self.block);
        }
        Generated { cells, ..Generated::default() }
    }

    fn biome(&self, _: i32, _: i32) -> Option<Arc<str>> {
        None
    }
}
