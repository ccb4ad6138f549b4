//! Chunks made early, for drawing and for light. Nothing here is part of the world's state.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tilewright_content::defs::View;

use super::{Chunk, Rules};
use crate::error::{Result, at_most};
use crate::{BlockId, CHUNK_AREA, CHUNK_SIZE, CellData, CellPos, CellRect, ChunkPos, Generated, Generator, World};

const MAX_PREVIEW_CHUNKS: u64 = 4096;
/// Enough to keep the workers busy, and few enough that a sudden need does not wait long behind them.
const MAX_ORDERS: usize = 16;
/// Fewer chunks than this are not worth waking other threads for.
const SHARED_BATCH: usize = 8;
/// Sky light comes through the chunks above, so those within this many cells are kept too.
const SKY_KEPT: i32 = 8 * CHUNK_SIZE;

/// Runs a generator, on this thread or on workers.
pub(crate) struct Previews {
    pub generator: Arc<dyn Generator>,
    pub threaded: bool,
    ordered: FxHashSet<ChunkPos>,
    delivered: Arc<Mutex<Vec<Delivery>>>,
}

type Delivery = (ChunkPos, Box<Chunk>);

impl Previews {
    pub fn new(generator: Arc<dyn Generator>, threaded: bool) -> Previews {
        Previews { generator, threaded, ordered: FxHashSet::default(), delivered: Arc::default() }
    }

    pub fn generate(&self, positions: &[ChunkPos], rules: &Rules) -> Vec<Delivery> {
        let one = |&position: &ChunkPos| (position, generate(&*self.generator, position, rules));
        if self.threaded && positions.len() >= SHARED_BATCH {
            positions.par_iter().map(one).collect()
        } else {
            positions.iter().map(one).collect()
        }
    }

    fn order(&mut self, position: ChunkPos, rules: &Arc<Rules>) {
        if self.threaded && self.ordered.len() < MAX_ORDERS && self.ordered.insert(position) {
            let (generator, rules, delivered) = (self.generator.clone(), rules.clone(), self.delivered.clone());
            rayon::spawn(move || {
                let chunk = generate(&*generator, position, &rules);
                delivered.lock().unwrap_or_else(PoisonError::into_inner).push((position, chunk));
            });
        }
    }

    pub fn collect(&mut self) -> Vec<Delivery> {
        if self.ordered.is_empty() {
            return Vec::new();
        }
        let delivered = std::mem::take(&mut *self.delivered.lock().unwrap_or_else(PoisonError::into_inner));
        delivered.iter().for_each(|(position, _)| _ = self.ordered.remove(position));
        delivered
    }
}

pub(super) fn generate(generator: &dyn Generator, position: ChunkPos, rules: &Rules) -> Box<Chunk> {
    let Generated { mut cells, states, mut creatures, is_stand_in } = generator.generate(position);
    let inside = position.rect().intersection(rules.bounds);
    cells.layers.truncate(rules.layers());
    if inside != position.rect() {
        for index in (0..CHUNK_AREA).filter(|&index| !inside.contains(position.cell(index))) {
            (0..cells.layers.len()).for_each(|z| cells.set(index, z, BlockId::AIR, 0));
        }
    }
    let is_air = rules.view == View::Side && cells == *rules.air;
    let mut chunk = Chunk::new(position, if is_air { rules.air.clone() } else { Arc::new(cells) }, rules);
    for (cell, z, preset) in states {
        if inside.contains(cell) && chunk.cells.block(cell.index(), z) != BlockId::AIR && !preset.is_nil() {
            chunk.data.insert((cell.index() as u16, z as u8), CellData { preset, ..CellData::default() });
        }
    }
    creatures.retain(|creature| {
        let [x, y] = creature.position;
        x.is_finite() && y.is_finite() && inside.contains(CellPos::containing(x, y))
    });
    (chunk.unborn, chunk.is_stand_in) = (Some(creatures), is_stand_in);
    chunk
}

impl World {
    /// Brings the chunks of a rectangle into memory and lights them, for [`World::chunk`], and has workers prepare
    /// those around it. It changes nothing in the world's state, but may queue [`crate::Event::EntityLoaded`].
    pub fn preview(&mut self, rect: CellRect) -> Result<()> {
        let rect = rect.intersection(self.rules.bounds);
        at_most("the number of chunks in view", rect.chunk_count(), MAX_PREVIEW_CHUNKS)?;
        if rect.is_empty() {
            return Ok(());
        }
        self.fetch(rect.grown(CHUNK_SIZE))?;
        for position in rect.chunks() {
            self.light_chunk(position)?;
        }
        let mut ahead = rect.grown(2 * CHUNK_SIZE);
        if self.rules.view == View::Side {
            ahead.max.y += SKY_KEPT;
        }
        for position in ahead.intersection(self.rules.bounds).chunks() {
            match self.chunks.get_mut(&position) {
                Some(chunk) => chunk.wanted = true,
                None if !self.unloaded.contains(&position) => self.previews.order(position, &self.rules),
                None => {}
            }
        }
        Ok(())
    }

    /// A chunk, if it is in memory. For drawing: what is in memory must never decide anything in the state.
    #[inline]
    pub fn chunk(&self, position: ChunkPos) -> Option<&Chunk> {
        self.chunks.get(&position).map(|chunk| &**chunk)
    }

    /// A chunk, brought into memory if need be without making it exist. `None` outside the world.
    pub fn peek(&mut self, position: ChunkPos) -> Result<Option<&Chunk>> {
        if !self.rules.has_chunk(position) {
            return Ok(None);
        }
        self.fetch(position.rect())?;
        Ok(self.chunk(position))
    }
}
