//! Searches for entities of a type or a team.

use super::Entity;
use crate::error::{Result, finite};
use crate::vision::Vision;
use crate::{EntityId, KindSet, Team, World};

/// The entities that a search is for: those that pass every test that is given.
#[derive(Clone, Debug, Default)]
pub struct EntityFilter {
    pub kinds: Option<KindSet>,
    pub team: Option<Team>,
    pub enemy_of: Option<Team>,
    /// The team must see the cell of its centre.
    pub seen_by: Option<Team>,
    pub except: Option<EntityId>,
}

impl EntityFilter {
    #[inline]
    fn passes(&self, entity: &Entity, vision: &Vision) -> bool {
        self.enemy_of.is_none_or(|team| team.opposes(entity.team()))
            && self.team.is_none_or(|team| team == entity.team())
            && self.kinds.as_ref().is_none_or(|kinds| kinds.contains(entity.kind()))
            && self.except != Some(entity.id())
            && self.seen_by.is_none_or(|team| vision.sees(team, entity.cell()))
    }
}

/// Sorts by distance and then by id: the bits of a float that is not negative sort as it does.
#[inline]
fn rank(entity: &Entity, distance_squared: f64) -> u128 {
    u128::from(distance_squared.to_bits()) << 64 | u128::from(entity.id().0)
}

impl World {
    /// The entities whose centre is within a radius, loaded or not, nearest first and then by id. It makes no chunk
    /// exist, so the creatures of terrain that nothing has used are not among them.
    pub fn near(&mut self, centre: [f64; 2], radius: f64) -> Result<Vec<EntityId>> {
        self.find_entities(centre, radius, &EntityFilter::default())
    }

    /// Those of [`World::near`] that pass a filter.
    #[inline]
    pub fn find_entities(&mut self, centre: [f64; 2], radius: f64, filter: &EntityFilter) -> Result<Vec<EntityId>> {
        let mut found = Vec::with_capacity(64);
        self.visit_near(centre, radius, |entity, world, distance_squared| {
            if filter.passes(entity, &world.vision) {
                found.push(rank(entity, distance_squared));
            }
        })?;
        found.sort_unstable();
        Ok(found.into_iter().map(|rank| EntityId(rank as u64)).collect())
    }

    /// The first of [`World::find_entities`], and its distance.
    pub fn nearest_entity(
        &mut self,
        centre: [f64; 2],
        radius: f64,
        filter: &EntityFilter,
    ) -> Result<Option<(EntityId, f64)>> {
        let mut nearest = u128::MAX;
        self.visit_near(centre, radius, |entity, world, distance_squared| {
            if rank(entity, distance_squared) < nearest && filter.passes(entity, &world.vision) {
                nearest = rank(entity, distance_squared);
            }
        })?;
        Ok((nearest != u128::MAX).then(|| (EntityId(nearest as u64), f64::from_bits((nearest >> 64) as u64).sqrt())))
    }

    /// The entities that pass a filter and whose box, or else whose centre, meets a rectangle, by id.
    pub fn entities_touching(&mut self, a: [f64; 2], b: [f64; 2], filter: &EntityFilter) -> Result<Vec<EntityId>> {
        finite("the position", [a[0], a[1], b[0], b[1]])?;
        let centre = [0, 1].map(|axis| a[axis] / 2.0 + b[axis] / 2.0);
        let half = [0, 1].map(|axis| (a[axis] / 2.0 - b[axis] / 2.0).abs());
        let reach = [0, 1].map(|axis| half[axis] + self.kinds.largest_half[axis]);
        let mut found = Vec::new();
        self.visit_centres(centre, reach, |entity, world| {
            let kind = world.kind(entity.kind());
            let within = |axis: usize| (entity.position[axis] - centre[axis]).abs() <= half[axis];
            let touches = (within(0) && within(1)) || super::search::overlaps(centre, half, entity, kind);
            if touches && filter.passes(entity, &world.vision) {
                found.push(entity.id());
            }
        })?;
        found.sort_unstable();
        Ok(found)
    }
}
