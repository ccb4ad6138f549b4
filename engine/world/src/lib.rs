//! The simulation: terrain, generation, light, bodies and inventories.

pub mod generation;
pub mod inventory;
pub mod structure;

mod cells;
mod coords;
mod generator;
mod palette;
mod stored;

pub use cells::{BODY_LAYER, Cells, LIQUID_LEVELS, Layer, MAX_LAYERS, WALL_LAYER};
pub use coords::{CHUNK_AREA, CHUNK_SIZE, COORDINATE_LIMIT, CellPos, CellRect, ChunkPos, EntityId};
pub use generator::{Creature, Generated, Generator};
pub use palette::{BlockHandlers, BlockId, BlockProps, Palette, PaletteFull};
pub use stored::{
    CellData, ChunkStore, Header, Hold, Look, MemoryStore, Motion, StoreError, StoredChunk, StoredEntity,
};

/// The simulation's fixed rate.
pub const TICKS_PER_SECOND: u32 = 60;
