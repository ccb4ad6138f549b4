//! What the world asks of whatever makes its terrain.

use std::sync::Arc;

use tilewright_content::Value;

use crate::{CellPos, Cells, ChunkPos};

/// A pure function of position: any order of calls, on any threads, gives the same answers.
pub trait Generator: Send + Sync {
    /// The world clears whatever lies outside its bounds.
    fn generate(&self, chunk: ChunkPos) -> Generated;

    /// The whole id of the biome at a cell, if this generator has biomes.
    fn biome(&self, x: i32, y: i32) -> Option<Arc<str>>;

    /// Whether a chunk took so long that it now gives only stand-ins.
    fn has_given_up(&self) -> bool {
        false
    }
}

/// A new chunk. States and creatures that lie outside it are ignored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Generated {
    pub cells: Cells,
    /// The state that some blocks start with, by cell and z: a table from behaviour id to that behaviour's state.
    pub states: Vec<(CellPos, usize, Value)>,
    /// Spawned in this order when the chunk is first used.
    pub creatures: Vec<Creature>,
    /// Whether it only stands in for a chunk that could not be made. The world asks again after each load and reload.
    pub is_stand_in: bool,
}

/// An entity that comes with a chunk.
#[derive(Clone, Debug, PartialEq)]
pub struct Creature {
    /// The whole id of its type.
    pub kind: Arc<str>,
    /// The centre of its box.
    pub position: [f64; 2],
}
