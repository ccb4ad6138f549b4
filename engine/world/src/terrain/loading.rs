//! Chunks entering and leaving memory.
//!
//! To *fetch* a chunk is to have it in memory, which no script can notice. To *use* it is to make it exist.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Chunk;
use crate::error::Result;
use crate::{CHUNK_AREA, CellPos, CellRect, ChunkPos, EntityId, Event, StoredChunk, StoredEntity, World};

/// A chunk unloads when nothing has wanted it for between one and two such spans.
const SWEEP_TICKS: u64 = 300;
/// So many new chunks bring the next sweep forward.
const SWEEP_GROWTH: usize = 256;

impl World {
    /// Has every chunk of the rectangle in memory, as far as it is inside the world.
    pub(crate) fn fetch(&mut self, rect: CellRect) -> Result<()> {
        for (position, chunk) in self.previews.collect() {
            if !self.chunks.contains_key(&position) && !self.unloaded.contains(&position) {
                self.insert_chunk(position, chunk);
            }
        }
        let mut missing = Vec::new();
        for position in rect.intersection(self.rules.bounds).chunks() {
            if let Some(chunk) = self.chunks.get_mut(&position) {
                chunk.wanted = true;
            } else if !self.fetch_stored(position)? {
                missing.push(position);
            }
        }
        for (position, chunk) in self.previews.generate(&missing, &self.rules) {
            self.insert_chunk(position, chunk);
        }
        Ok(())
    }

    /// Loads a chunk if the store has it and memory does not, and says whether it did.
    pub(crate) fn fetch_stored(&mut self, position: ChunkPos) -> Result<bool> {
        if !self.unloaded.contains(&position) {
            return Ok(false);
        }
        let stored = self.store().load(position)?;
        self.unloaded.remove(&position);
        let Some(mut stored) = stored else { return Ok(false) };
        let entities = std::mem::take(&mut stored.entities);
        let mut chunk = self.revive(position, stored);
        chunk.unsaved |= !entities.is_empty();
        self.insert_chunk(position, chunk);
        entities.into_iter().for_each(|entity| self.admit(entity, position));
        Ok(true)
    }

    pub(crate) fn revive(&self, position: ChunkPos, stored: StoredChunk) -> Box<Chunk> {
        let mut chunk = Chunk::new(position, stored.cells, &self.rules);
        let mut unsaved = chunk.unsaved;
        chunk.untouched = stored.untouched;
        chunk.data = stored.data;
        chunk.data.retain(|&(index, _), _| usize::from(index) < CHUNK_AREA);
        for data in chunk.data.values_mut() {
            unsaved |= data.inventories.rename(&self.rules.item_renames);
        }
        stored.awake.into_iter().for_each(|index| chunk.wake(usize::from(index) % CHUNK_AREA));
        chunk.unsaved = unsaved;
        chunk
    }

    pub(super) fn insert_chunk(&mut self, position: ChunkPos, mut chunk: Box<Chunk>) {
        self.stamps += 1;
        self.chunks_fetched += 1;
        chunk.revision = self.stamps;
        chunk.stamp_footprints(position, self.footprints.in_chunk(position));
        self.chunks.insert(position, chunk);
    }

    /// Makes every chunk of the rectangle exist, as far as it is inside the world, or else none of them.
    pub(crate) fn use_rect(&mut self, rect: CellRect) -> Result<()> {
        self.fetch(rect)?;
        rect.intersection(self.rules.bounds).chunks().for_each(|position| self.make_exist(position));
        Ok(())
    }

    /// Uses the chunk of a cell that is inside the world.
    #[inline]
    pub(crate) fn use_cell(&mut self, cell: CellPos) -> Result<&mut Chunk> {
        if !self.chunks.get(&cell.chunk()).is_some_and(|chunk| chunk.wanted && chunk.exists()) {
            self.use_rect(cell.into())?;
        }
        self.chunks.get_mut(&cell.chunk()).map(|chunk| &mut **chunk).ok_or(crate::WorldError::Outside(cell))
    }

    pub(crate) fn make_exist(&mut self, position: ChunkPos) {
        let Some(chunk) = self.chunks.get_mut(&position) else { return };
        let Some(creatures) = chunk.unborn.take() else { return };
        chunk.unsaved = true;
        if chunk.is_stand_in {
            self.stand_ins.insert(position);
        }
        for creature in creatures {
            if let Some(kind) = self.kinds.defined(&creature.kind) {
                self.create_entity(kind, creature.position);
            }
        }
    }

    /// The chunks that nothing has wanted lately. Call it after each tick; it is mostly empty and then costs nothing.
    /// Write back the state of their blocks and of [`World::entities_of_chunks`], then [`World::unload`] them.
    pub fn chunks_to_unload(&mut self) -> Vec<ChunkPos> {
        let (tick, count) = self.last_sweep;
        if self.tick < tick + SWEEP_TICKS && self.chunks.len() < count + SWEEP_GROWTH {
            return Vec::new();
        }
        let idle = self.chunks.iter_mut().filter_map(|(&position, chunk)| {
            (!std::mem::replace(&mut chunk.wanted, chunk.active) && !chunk.active).then_some(position)
        });
        let mut idle: Vec<_> = idle.collect();
        idle.sort_unstable();
        self.last_sweep = (self.tick, self.chunks.len() - idle.len());
        idle
    }

    /// The loaded entities whose centre is in one of these chunks, by id.
    pub fn entities_of_chunks(&self, positions: &[ChunkPos]) -> Vec<EntityId> {
        let positions: FxHashSet<_> = positions.iter().collect();
        let inside = self.entities.iter().filter(|entity| positions.contains(&entity.chunk()));
        let mut ids: Vec<_> = inside.map(|entity| entity.id()).collect();
        ids.sort_unstable();
        ids
    }

    /// Moves chunks from memory to the store, with their entities. Active ones stay.
    pub fn unload(&mut self, positions: &[ChunkPos]) {
        let mut positions = positions.to_vec();
        positions.retain(|position| self.chunks.get(position).is_some_and(|chunk| !chunk.active));
        if positions.is_empty() {
            return;
        }
        self.spread_light_changes();
        let mut leaving: BTreeMap<ChunkPos, Vec<StoredEntity>> = BTreeMap::new();
        for id in self.entities_of_chunks(&positions) {
            if let Some(entity) = self.entities.get(id) {
                leaving.entry(entity.chunk()).or_default().push(entity.to_stored(&self.kinds));
                self.entities.remove(id);
            }
        }
        for position in positions {
            let Some(chunk) = self.chunks.remove(&position).filter(|chunk| chunk.exists()) else { continue };
            let entities = leaving.remove(&position).unwrap_or_default();
            if chunk.unsaved || !entities.is_empty() {
                self.store().stash(position, chunk.to_stored(entities));
            }
            self.unloaded.insert(position);
        }
    }

    /// Every chunk in memory, previews included, sorted.
    pub fn loaded_chunks(&self) -> Vec<ChunkPos> {
        let mut positions: Vec<_> = self.chunks.keys().copied().collect();
        positions.sort_unstable();
        positions
    }

    /// How many chunks have been generated or loaded so far. A call that raised it spent time waiting for chunks.
    #[inline]
    pub fn chunks_fetched(&self) -> u64 {
        self.chunks_fetched
    }

    /// Generates afresh, with the present generator, every chunk whose blocks and inventories are as they were
    /// generated, and says how many there were. Their entities stay, and no new ones are spawned.
    pub fn regenerate_untouched(&mut self) -> Result<usize> {
        let mut in_store: Vec<_> = self.unloaded.iter().copied().collect();
        in_store.sort_unstable();
        let mut count = 0;
        for position in in_store {
            let Some(stored) = self.store().load(position)?.filter(|stored| stored.untouched) else { continue };
            for (_, fresh) in self.generate_again(&[position]) {
                self.store().stash(position, fresh.to_stored(stored.entities.clone()));
                count += 1;
            }
        }
        let mut in_memory = self.loaded_chunks();
        in_memory.retain(|position| self.chunks[position].exists() && self.chunks[position].untouched);
        for (position, mut fresh) in self.generate_again(&in_memory) {
            count += 1;
            (fresh.unborn, fresh.unsaved, fresh.active) = (None, true, self.chunks[&position].active);
            self.insert_chunk(position, fresh);
            self.events.push(Event::ChunkReplaced(position));
        }
        self.chunks.values_mut().for_each(|chunk| chunk.light = None);
        self.paths.forget();
        self.revision += 1;
        Ok(count)
    }
}

impl Chunk {
    pub(crate) fn to_stored(&self, entities: Vec<StoredEntity>) -> StoredChunk {
        StoredChunk {
            cells: self.cells.clone(),
            untouched: self.untouched,
            awake: self.awake_cells().map(|index| index as u16).collect(),
            data: self.data.clone(),
            entities,
        }
    }
}
