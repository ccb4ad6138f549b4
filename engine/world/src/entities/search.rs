//! Finding entities by place.

use std::ops::ControlFlow;

use super::{Entity, EntityKind};
use crate::bodies::SKIN;
use crate::error::{Result, at_most, finite, not_negative};
use crate::terrain::within_limit;
use crate::{CellPos, CellRect, EntityId, Event, World};

const MAX_RADIUS: u64 = 10_000;
/// In a crowd, an entity hears of no more contacts than this in one tick.
const MAX_CONTACTS: usize = 64;

impl World {
    /// Visits the entities of [`World::near`], each with its squared distance. The order is no part of the state.
    #[inline]
    pub(crate) fn visit_near(
        &mut self,
        centre: [f64; 2],
        radius: f64,
        mut visit: impl FnMut(&Entity, &World, f64),
    ) -> Result<()> {
        not_negative("the radius", radius)?;
        self.visit_centres(centre, [radius; 2], |entity, world| {
            let [dx, dy] = [0, 1].map(|axis| entity.position[axis] - centre[axis]);
            let distance_squared = dx * dx + dy * dy;
            if distance_squared <= radius * radius {
                visit(entity, world, distance_squared);
            }
        })
    }

    /// The entities whose box overlaps a box, loaded or not, by id. Those without a body have no box.
    pub fn overlapping(&mut self, centre: [f64; 2], size: [f64; 2]) -> Result<Vec<EntityId>> {
        finite("the size", size)?;
        let half = size.map(|size| size.abs() / 2.0);
        let reach = [0, 1].map(|axis| half[axis] + self.kinds.largest_half[axis]);
        let mut found = Vec::new();
        self.visit_centres(centre, reach, |entity, world| {
            if overlaps(centre, half, entity, world.kind(entity.kind())) {
                found.push(entity.id());
            }
        })?;
        found.sort_unstable();
        Ok(found)
    }

    #[inline]
    pub(super) fn visit_centres(
        &mut self,
        centre: [f64; 2],
        reach: [f64; 2],
        mut visit: impl FnMut(&Entity, &World),
    ) -> Result<()> {
        finite("the position", centre)?;
        within_limit(CellPos::containing(centre[0], centre[1]))?;
        at_most("the radius to search", reach[0].max(reach[1]) as u64, MAX_RADIUS)?;
        let (min, max) = corners(centre, reach);
        if !self.unloaded.is_empty() {
            let area = CellRect { min: CellPos::containing(min[0], min[1]), max: CellPos::containing(max[0], max[1]) };
            let stored: Vec<_> = if area.chunk_count() <= self.unloaded.len() as u64 {
                area.chunks().filter(|position| self.unloaded.contains(position)).collect()
            } else {
                self.unloaded
                    .iter()
                    .copied()
                    .filter(|position| !position.rect().intersection(area).is_empty())
                    .collect()
            };
            stored.into_iter().try_for_each(|position| self.fetch_stored(position).map(drop))?;
        }
        self.entities.grid.build(&mut self.entities.list);
        _ = self.entities.grid.visit(&self.entities.list, min, max, |entity| {
            visit(entity, self);
            ControlFlow::Continue(())
        });
        Ok(())
    }

    /// For drawing: the loaded entities whose centre is in a rectangle, by id.
    pub fn entities_in(&self, min: [f64; 2], max: [f64; 2]) -> Vec<&Entity> {
        let mut found = Vec::new();
        _ = self.entities.grid.visit(&self.entities.list, min, max, |entity| {
            found.push(entity);
            ControlFlow::Continue(())
        });
        found.sort_by_key(|entity| entity.id());
        found
    }

    /// Sends `contact` to each active entity that handles it, for every active one whose box overlaps its own.
    pub fn find_contacts(&mut self) {
        if !self.kinds.any_handles_contact {
            return;
        }
        self.entities.tidy();
        let (entities, kinds) = (&mut self.entities, &self.kinds);
        let listens = |entity: &Entity| entity.active && kinds[entity.kind()].handles_contact;
        if !entities.list.iter().any(listens) {
            return;
        }
        entities.grid.forget();
        entities.grid.build(&mut entities.list);
        for entity in entities.list.iter().filter(|entity| listens(entity)) {
            let mut others = Vec::new();
            let half = kinds[entity.kind()].half;
            let (min, max) = corners(entity.position, [0, 1].map(|axis| half[axis] + kinds.largest_half[axis]));
            _ = entities.grid.visit(&entities.list, min, max, |other| {
                if other.active
                    && other.id() != entity.id()
                    && overlaps(entity.position, half, other, &kinds[other.kind()])
                {
                    others.push(other.id());
                }
                if others.len() < MAX_CONTACTS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            if !others.is_empty() {
                others.sort_unstable();
                self.events.push(Event::Contacts { entity: entity.id(), others });
            }
        }
    }
}

fn corners(centre: [f64; 2], reach: [f64; 2]) -> ([f64; 2], [f64; 2]) {
    ([centre[0] - reach[0], centre[1] - reach[1]], [centre[0] + reach[0], centre[1] + reach[1]])
}

#[inline]
pub(super) fn overlaps(centre: [f64; 2], half: [f64; 2], other: &Entity, kind: &EntityKind) -> bool {
    let meets = |axis: usize| (other.position[axis] - centre[axis]).abs() < half[axis] + kind.half[axis] - SKIN;
    kind.body.is_some() && meets(0) && meets(1)
}
