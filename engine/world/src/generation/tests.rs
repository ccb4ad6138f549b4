use std::sync::Arc;

use tilewright_content::Content;

use crate::{BlockId, ChunkPos, Palette};

#[test]
fn with_no_game_the_world_is_empty() {
    let content = Arc::new(Content::default());
    let chunk = super::build(&content, &Palette::new(&content).unwrap(), 0).generate(ChunkPos::new(0, 0));
    assert!(chunk.cells.layers.iter().flat_map(|layer| layer.blocks).all(|block| block == BlockId::AIR));
}
