//! The blocks of one chunk.

use crate::{BlockId, CHUNK_AREA, Plane};

/// From the side, the layer of back walls.
pub const WALL_LAYER: usize = 0;
/// From the side, the layer in which bodies move.
pub const BODY_LAYER: usize = 1;
/// No cell holds more blocks than this.
pub const MAX_LAYERS: usize = 64;
/// A liquid's variant is how many of these parts of its cell are empty, so 0 is full.
pub const LIQUID_LEVELS: u8 = 16;

/// One z of a chunk, indexed by [`CellPos::index`](crate::CellPos::index).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub blocks: [BlockId; CHUNK_AREA],
    pub variants: Plane,
}

impl Layer {
    pub const EMPTY: Layer = Layer { blocks: [BlockId::AIR; CHUNK_AREA], variants: Plane::ZERO };
}

/// A chunk's layers, from z = 0. Everything above the last is air.
///
/// From above, a cell's ground fills z = 0 up to its height, and its cover, if any, is at z = height.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    pub layers: Vec<Layer>,
}

impl Cells {
    /// So many layers of air.
    pub fn new(layers: usize) -> Cells {
        Cells { layers: vec![Layer::EMPTY; layers] }
    }

    #[inline]
    pub fn block(&self, index: usize, z: usize) -> BlockId {
        self.layers.get(z).map_or(BlockId::AIR, |layer| layer.blocks[index])
    }

    #[inline]
    pub fn variant(&self, index: usize, z: usize) -> u8 {
        self.layers.get(z).map_or(0, |layer| layer.variants[index])
    }

    /// Adds layers as needed.
    #[inline]
    pub fn set(&mut self, index: usize, z: usize, block: BlockId, variant: u8) {
        if z >= self.layers.len() {
            self.layers.resize(z + 1, Layer::EMPTY);
        }
        self.layers[z].blocks[index] = block;
        self.layers[z].variants.set(index, variant);
    }
}
