//! What happened, as data for the script host.

use crate::{BlockId, CellData, CellPos, ChunkPos, EntityId, StoredEntity};

/// A block in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placed {
    pub cell: CellPos,
    pub z: usize,
    pub block: BlockId,
}

/// Why an entity gave up an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No path leads to the goal.
    Unreachable,
    /// It got no nearer for some seconds.
    Blocked,
    /// The entity that it was going to has been removed.
    Gone,
}

impl Failure {
    /// What scripts call it.
    pub fn name(self) -> &'static str {
        match self {
            Failure::Unreachable => "unreachable",
            Failure::Blocked => "blocked",
            Failure::Gone => "gone",
        }
    }
}

/// Events about coming and going are made for scripted blocks and entities, those with any handler or inventory.
/// The others are made only when a behaviour handles the message of the same name.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    EntitySpawned(EntityId),
    /// It came back from the store. When that happens is not part of the state, so no script may hear of it.
    EntityLoaded(EntityId),
    EntityRemoved(Box<StoredEntity>),
    BlockPlaced(Placed),
    BlockRemoved(Placed, CellData),
    /// `swap` replaced `old`, keeping its state and inventories.
    BlockSwapped {
        old: BlockId,
        new: Placed,
    },
    /// A block fell, or cover rode on its stack, with its state and inventories.
    BlockMoved {
        from: Placed,
        to: Placed,
    },
    /// The block at `changed`, beside `to` or in another layer of its cell, is a different one now.
    Neighbour {
        to: Placed,
        changed: CellPos,
    },
    RandomTick(Placed),
    /// The liquid `to` touches a different one.
    Mix {
        to: Placed,
        other: Placed,
    },
    /// Sent again for every active chunk after a world opens.
    ChunkActivated(ChunkPos),
    ChunkDeactivated(ChunkPos),
    /// The chunk was generated afresh: the state of its blocks is gone.
    ChunkReplaced(ChunkPos),
    /// A body came down on the ground at this speed.
    Land {
        entity: EntityId,
        speed: f64,
    },
    /// A body ran into a cell, or landed on it. `normal` points away from the side that it hit.
    Collide {
        entity: EntityId,
        cell: CellPos,
        normal: [i8; 2],
        speed: f64,
    },
    /// A body entered a liquid.
    Splash {
        entity: EntityId,
        liquid: BlockId,
        speed: f64,
    },
    /// An entity reached the goal of its order.
    Arrived(EntityId),
    /// An entity gave up its order.
    Failed(EntityId, Failure),
    /// An entity's box overlaps these others' in this tick. They are sorted.
    Contacts {
        entity: EntityId,
        others: Vec<EntityId>,
    },
}
