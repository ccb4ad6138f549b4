//! Entities: their storage, their types, and the ways to find them.

mod access;
mod entity;
mod filter;
mod grid;
mod kinds;
mod search;

pub use entity::{Belongings, Entity};
pub use filter::EntityFilter;
use grid::Grid;
pub(crate) use kinds::Kinds;
pub use kinds::{EntityKind, KindId};
use rustc_hash::FxHashMap;

use crate::EntityId;

/// The loaded entities. After [`Entities::tidy`] they are packed in order of id.
#[derive(Default)]
pub(crate) struct Entities {
    pub list: Vec<Entity>,
    slots: FxHashMap<EntityId, u32>,
    /// The slot that [`Entities::seek`] last found.
    recent: usize,
    untidy: bool,
    grid: Grid,
}

impl Entities {
    #[inline]
    fn slot(&self, id: EntityId) -> Option<usize> {
        self.slots.get(&id).map(|&slot| slot as usize)
    }

    /// As [`Entities::slot`]. Handlers run in order of id and ask mostly about their own entity, so it looks there first.
    #[inline]
    fn seek(&mut self, id: EntityId) -> Option<usize> {
        let is_at = |slot: usize| self.list.get(slot).is_some_and(|entity| entity.id() == id && entity.alive);
        if !is_at(self.recent) {
            self.recent = if is_at(self.recent + 1) { self.recent + 1 } else { self.slot(id)? };
        }
        Some(self.recent)
    }

    #[inline]
    pub fn get(&self, id: EntityId) -> Option<&Entity> {
        self.slot(id).map(|slot| &self.list[slot])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entity> {
        self.list.iter().filter(|entity| entity.alive)
    }

    /// For any change, a move included.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entity> {
        self.grid.forget();
        self.list.iter_mut().filter(|entity| entity.alive)
    }

    fn insert(&mut self, entity: Entity) {
        self.untidy |= self.list.last().is_some_and(|last| last.id() >= entity.id());
        let slot = self.list.len();
        self.slots.insert(entity.id(), slot as u32);
        self.list.push(entity);
        self.grid.loosen(&mut self.list, slot);
    }

    pub fn remove(&mut self, id: EntityId) {
        if let Some(slot) = self.slots.remove(&id) {
            self.list[slot as usize].alive = false;
            self.untidy = true;
        }
        // A script that spawns and removes without end must not grow the list without end.
        if self.list.len() > 2 * self.slots.len() + 1024 {
            self.tidy();
        }
    }

    pub fn tidy(&mut self) {
        if !std::mem::take(&mut self.untidy) {
            return;
        }
        let in_place = self.list.iter().take_while(|entity| entity.alive).count();
        self.list.retain(|entity| entity.alive);
        let sorted = self.list.is_sorted_by_key(Entity::id);
        self.list.sort_by_key(Entity::id);
        for (slot, entity) in self.list.iter().enumerate().skip(if sorted { in_place } else { 0 }) {
            self.slots.insert(entity.id(), slot as u32);
        }
        self.grid.forget();
    }
}
