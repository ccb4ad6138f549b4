//! Which chunks tick, and the start of each tick.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tilewright_content::defs::View;

use crate::error::{Result, at_most};
use crate::hash::mix;
use crate::terrain::within_limit;
use crate::{
    CHUNK_AREA, CHUNK_SIZE, CellPos, CellRect, ChunkPos, EntityId, EntityKind, Event, Hold, Placed, TICKS_PER_SECOND,
    World,
};

/// No more chunks than this are ever active.
pub const MAX_ACTIVE_CHUNKS: u64 = 16384;
/// The most chunks that one pack's holds may cover, counting each hold apart.
const MAX_HELD_CHUNKS: u64 = 4096;

type Holds = BTreeMap<(Arc<str>, Arc<str>), CellRect>;

pub(crate) struct Activity {
    /// By pack and name.
    pub holds: Holds,
    pub pinned: BTreeSet<ChunkPos>,
    /// An entity whose pack is missing stays here, so that it takes up its work when the pack returns.
    pub keepers: BTreeSet<EntityId>,
    /// Sorted.
    pub active: Vec<ChunkPos>,
    /// The areas from which `active` was last worked out, if all of them could be loaded.
    settled_on: Option<Vec<CellRect>>,
}

impl Activity {
    pub fn new(holds: Holds, pinned: BTreeSet<ChunkPos>, keepers: BTreeSet<EntityId>) -> Activity {
        Activity { holds, pinned, keepers, active: Vec::new(), settled_on: None }
    }

    /// Notes whether an entity of this kind is a keeper.
    pub fn enlist(&mut self, id: EntityId, kind: &EntityKind) {
        if kind.keeps_active > 0.0 {
            self.keepers.insert(id);
        } else if kind.def.is_some() {
            self.keepers.remove(&id);
        }
    }
}

impl World {
    /// Counts a tick, and settles which chunks are active during it. A chunk that cannot be read stays inactive and
    /// its error is returned, but the tick has begun all the same.
    pub fn begin_tick(&mut self) -> Result<()> {
        self.tick += 1;
        let keepers = self.fetch_keepers();
        let areas = self.active_areas();
        let activated = if self.activity.settled_on.as_ref() == Some(&areas) { Ok(()) } else { self.activate(areas) };
        self.entities.tidy();
        keepers.and(activated)
    }

    pub(crate) fn fetch_keepers(&mut self) -> Result<()> {
        let away = self.activity.keepers.iter().filter(|&&id| self.entities.get(id).is_none());
        for id in away.copied().collect::<Vec<_>>() {
            if !self.exists(id)? {
                self.activity.keepers.remove(&id);
            }
        }
        Ok(())
    }

    /// Each is made of whole chunks, as far as they are inside the world.
    fn active_areas(&self) -> Vec<CellRect> {
        if self.rules.all_active {
            return vec![self.rules.bounds];
        }
        let kept = self.activity.keepers.iter().filter_map(|&id| {
            let entity = self.entities.get(id)?;
            let kind = &self.kinds[entity.kind()];
            // A keeper's own box, and its next step, are always in the area.
            let radius = kind.keeps_active.max(kind.half[0].max(kind.half[1]) + 2.0);
            (kind.keeps_active > 0.0).then(|| CellRect::around(entity.position(), radius))
        });
        // Those of a missing pack wait for it.
        let is_present = |pack: &str| pack == Hold::CONSOLE || self.content.pack(pack).is_some();
        let held = self.activity.holds.iter().filter(|((pack, _), _)| is_present(pack)).map(|(_, area)| *area);
        let pinned = self.activity.pinned.iter().map(|position| position.origin().into());
        let areas = kept.chain(held).chain(pinned).map(|area| area.intersection(self.rules.bounds));
        let whole = |area: CellRect| area.min.chunk().rect().union(area.max.chunk().rect());
        let mut areas: Vec<_> = areas.filter(|area| !area.is_empty()).map(whole).collect();
        areas.dedup();
        areas
    }

    fn activate(&mut self, areas: Vec<CellRect>) -> Result<()> {
        let mut wanted = BTreeSet::new();
        let mut seen = rustc_hash::FxHashSet::default();
        let mut outcome = Ok(());
        for &area in areas.iter().filter(|&&area| seen.insert(area)) {
            if wanted.len() as u64 + area.chunk_count() <= MAX_ACTIVE_CHUNKS {
                wanted.extend(area.chunks());
                // Only to generate its chunks together; each is fetched again below, where errors count.
                _ = self.fetch(area);
            }
        }
        wanted.retain(|position| self.use_rect(position.rect()).map_err(|error| outcome = Err(error)).is_ok());

        for position in std::mem::replace(&mut self.activity.active, wanted.iter().copied().collect()) {
            if let Some(chunk) = self.chunks.get_mut(&position).filter(|_| !wanted.contains(&position)) {
                chunk.active = false;
                self.events.push(Event::ChunkDeactivated(position));
            }
        }
        for position in wanted {
            if let Some(chunk) = self.chunks.get_mut(&position).filter(|chunk| !chunk.active) {
                chunk.active = true;
                self.events.push(Event::ChunkActivated(position));
            }
        }
        for entity in self.entities.iter_mut() {
            entity.active = self.chunks.get(&entity.chunk()).is_some_and(|chunk| chunk.active);
        }
        self.activity.settled_on = outcome.is_ok().then_some(areas);
        outcome
    }

    /// The chunks that are active in this tick, sorted.
    pub fn active_chunks(&self) -> &[ChunkPos] {
        &self.activity.active
    }

    #[inline]
    pub fn is_active(&self, position: ChunkPos) -> bool {
        self.chunks.get(&position).is_some_and(|chunk| chunk.active)
    }

    /// Keeps an area active from the next tick on, in place of the pack's hold of that name. `None` lets go.
    pub fn keep_active(&mut self, pack: &str, name: &str, area: Option<CellRect>) -> Result<()> {
        let key = (Arc::from(pack), Arc::from(name));
        let Some(area) = area else {
            self.activity.holds.remove(&key);
            return Ok(());
        };
        within_limit(area.min)?;
        within_limit(area.max)?;
        let chunks = |area: &CellRect| area.intersection(self.rules.bounds).chunk_count().max(1);
        // A hold that only moves cannot pass the limit.
        if self.activity.holds.get(&key).is_none_or(|old| chunks(old) < chunks(&area)) {
            let others = self.activity.holds.iter().filter(|(other, _)| other.0 == key.0 && other.1 != key.1);
            let held = others.map(|(_, area)| chunks(area)).sum::<u64>() + chunks(&area);
            at_most("the number of chunks that one pack keeps active", held, MAX_HELD_CHUNKS)?;
        }
        self.activity.holds.insert(key, area);
        Ok(())
    }

    /// Keeps active for good, from the next tick on, an area that a test or the console has written to or spawned
    /// in, with a chunk to spare on every side.
    pub fn pin(&mut self, area: CellRect) {
        if !self.rules.all_active {
            let room = MAX_ACTIVE_CHUNKS as usize;
            let chunks = area.grown(CHUNK_SIZE).intersection(self.rules.bounds).chunks();
            self.activity.pinned.extend(chunks.take(room.saturating_sub(self.activity.pinned.len())));
        }
    }

    /// Picks cells of the active chunks, by a hash of seed, tick and chunk, and sends their blocks `random_tick`.
    /// From above only the cover and the top of the ground get it.
    pub fn random_ticks(&mut self) {
        if !self.rules.has_random_ticks {
            return;
        }
        const STEP: u64 = 0x9e37_79b9_7f4a_7c15;
        let rate = CHUNK_AREA as f64 / (self.content.game.random_tick_interval.max(0.1) * f64::from(TICKS_PER_SECOND));
        let this_tick = mix(mix(self.seed ^ STEP) ^ self.tick);
        for position in &self.activity.active {
            let Some(chunk) = self.chunks.get(position) else { continue };
            let start = mix(this_tick ^ (u64::from(position.x as u32) << 32 | u64::from(position.y as u32)));
            let picks = (rate + (start >> 32) as f64 / (1u64 << 32) as f64) as u64;
            for pick in 1..=picks {
                let index = mix(start.wrapping_add(pick.wrapping_mul(STEP))) as usize % CHUNK_AREA;
                let cell: CellPos = position.cell(index);
                let lowest = match self.rules.view {
                    View::Side => 0,
                    View::Top => usize::from(chunk.stacks[index].height.saturating_sub(1)),
                };
                for z in lowest..=chunk.face(index) {
                    let block = chunk.cells.block(index, z);
                    if self.rules.palette.props(block).handles.random_tick {
                        self.events.push(Event::RandomTick(Placed { cell, z, block }));
                    }
                }
            }
        }
    }
}
