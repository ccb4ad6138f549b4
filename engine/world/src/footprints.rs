//! The cells that obstacles, such as buildings, make solid.
//!
//! They are in the header, so a chunk has its footprints whether or not the entities that own them are loaded.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::bodies::Aabb;
use crate::terrain::flags::FOOTPRINT;
use crate::{CellPos, CellRect, ChunkPos, EntityId, World};

#[derive(Default)]
pub(crate) struct Footprints {
    by_owner: BTreeMap<EntityId, CellRect>,
    by_chunk: FxHashMap<ChunkPos, Vec<CellRect>>,
}

impl Footprints {
    /// No body covers more cells than this each way.
    const MAX_SIDE: i32 = 33;

    pub fn from_stored(stored: Vec<(EntityId, CellRect)>, bounds: CellRect) -> Footprints {
        let mut footprints = Footprints::default();
        for (owner, area) in stored {
            let largest = CellRect::from(area.min).grown(Footprints::MAX_SIDE);
            footprints.replace(owner, Some(area.intersection(largest).intersection(bounds)));
        }
        footprints
    }

    pub fn to_stored(&self) -> Vec<(EntityId, CellRect)> {
        self.by_owner.iter().map(|(&owner, &area)| (owner, area)).collect()
    }

    /// Those that reach into a chunk.
    pub fn in_chunk(&self, position: ChunkPos) -> &[CellRect] {
        self.by_chunk.get(&position).map_or(&[], Vec::as_slice)
    }

    /// The smallest rectangle that holds all those on a cell.
    pub fn covering(&self, cell: CellPos) -> Option<CellRect> {
        self.in_chunk(cell.chunk()).iter().copied().filter(|area| area.contains(cell)).reduce(CellRect::union)
    }

    /// Gives the owner's old footprint.
    fn replace(&mut self, owner: EntityId, new: Option<CellRect>) -> Option<CellRect> {
        let old = match new {
            Some(area) => self.by_owner.insert(owner, area),
            None => self.by_owner.remove(&owner),
        };
        for position in old.into_iter().flat_map(CellRect::chunks) {
            let areas = self.by_chunk.entry(position).or_default();
            if let Some(index) = areas.iter().position(|&area| Some(area) == old) {
                areas.swap_remove(index);
            }
            if areas.is_empty() {
                self.by_chunk.remove(&position);
            }
        }
        for position in new.into_iter().flat_map(CellRect::chunks) {
            self.by_chunk.entry(position).or_default().extend(new);
        }
        old
    }
}

impl World {
    /// Brings up to date the footprint of an entity that has come, gone, moved or been redefined. One whose pack is
    /// missing keeps the footprint that it had.
    #[inline]
    pub(crate) fn update_footprint(&mut self, id: EntityId) {
        let area = match self.entities.get(id).map(|entity| (entity.position(), &self.kinds[entity.kind()])) {
            Some((_, kind)) if kind.def.is_none() => return,
            Some((centre, kind)) if kind.is_obstacle() => {
                Some(Aabb { centre, half: kind.half }.cells().intersection(self.rules.bounds))
            }
            _ => None,
        };
        if self.footprints.by_owner.get(&id) != area.as_ref() {
            let old = self.footprints.replace(id, area);
            old.into_iter().chain(area).for_each(|area| self.restamp(area));
        }
    }

    fn restamp(&mut self, area: CellRect) {
        self.stamps += 1;
        self.revision += 1;
        self.paths.touch(area);
        for position in area.chunks() {
            let Some(chunk) = self.chunks.get_mut(&position) else { continue };
            for cell in area.intersection(position.rect()).cells() {
                chunk.flags.bytes_mut()[cell.index()] &= !FOOTPRINT;
                chunk.derive(cell.index(), &self.rules);
            }
            chunk.stamp_footprints(position, self.footprints.in_chunk(position));
            chunk.revision = self.stamps;
        }
    }
}
