//! The simulation: terrain, generation, light, bodies and inventories.

pub mod generation;
pub mod inventory;
pub mod paths;
mod plane;
pub mod structure;

mod activity;
mod bodies;
mod cells;
mod coords;
mod entities;
mod error;
mod event;
mod footprints;
mod generator;
mod hash;
mod matching;
mod palette;
mod routes;
mod side;
mod stored;
mod terrain;
#[cfg(test)]
mod tests;
mod top;
mod vision;
mod world;

pub use activity::MAX_ACTIVE_CHUNKS;
pub use bodies::{Medium, RayHit};
pub use cells::{BODY_LAYER, Cells, LIQUID_LEVELS, Layer, MAX_LAYERS, WALL_LAYER};
pub use coords::{CHUNK_AREA, CHUNK_SIZE, COORDINATE_LIMIT, CellPos, CellRect, ChunkPos, EntityId};
pub use entities::{Belongings, Entity, EntityFilter, EntityKind, KindId};
pub use error::WorldError;
pub use event::{Event, Failure, Placed};
pub use generator::{Creature, Generated, Generator};
pub use matching::{BlockSet, KindSet};
pub use palette::{BlockHandlers, BlockId, BlockProps, Palette, PaletteFull};
pub use plane::Plane;
pub use routes::{Goal, Order};
pub use stored::{
    CellData, ChunkStore, Header, Hold, Look, MemoryStore, Motion, SharedLook, StoreError, StoredChunk, StoredEntity,
};
pub use terrain::{BlockFilter, Chunk, ChunkLight, Placement, flags};
pub use top::{CellStack, Footing, can_step};
pub use vision::{Sight, Team};
pub use world::{MakeGenerator, Services, World};

/// The simulation's fixed rate.
pub const TICKS_PER_SECOND: u32 = 60;
