//! Spawning, removing, reading and moving entities by id, wherever they are.

use super::{Belongings, Entity, EntityKind, KindId};
use crate::error::{Result, finite};
use crate::{CellPos, ChunkPos, EntityId, Event, Motion, StoredEntity, Team, World, WorldError};

/// Scripts cannot spawn more entities than this, counting those in unloaded chunks.
const MAX_ENTITIES: u64 = 200_000;
/// Greater speeds are cut to this, so that no sum or product of them overflows.
const MAX_SPEED: f64 = 1e9;

impl World {
    /// Spawns an entity with the centre of its box at a position.
    pub fn spawn(&mut self, kind: &str, position: [f64; 2]) -> Result<EntityId> {
        let kind = self.kinds.defined(kind).ok_or_else(|| WorldError::UnknownEntityType(kind.into()))?;
        self.check_room_for(1)?;
        self.use_position(position)?;
        Ok(self.create_entity(kind, position))
    }

    pub(crate) fn check_room_for(&self, entities: u64) -> Result<()> {
        if self.entity_count + entities > MAX_ENTITIES {
            Err(WorldError::TooManyEntities(MAX_ENTITIES))
        } else {
            Ok(())
        }
    }

    /// Uses the chunk at a position, and says whether it is active.
    fn use_position(&mut self, position: [f64; 2]) -> Result<bool> {
        finite("the position", position)?;
        let cell = CellPos::containing(position[0], position[1]);
        self.check_inside(cell)?;
        Ok(self.use_cell(cell)?.active)
    }

    pub(crate) fn create_entity(&mut self, kind: KindId, position: [f64; 2]) -> EntityId {
        self.last_entity += 1;
        self.entity_count += 1;
        let id = EntityId(self.last_entity);
        self.insert_entity(Entity::new(id, kind, position), Event::EntitySpawned(id));
        id
    }

    /// Takes in an entity of a chunk that has just been loaded. A damaged store may give one twice or out of place.
    pub(crate) fn admit(&mut self, stored: StoredEntity, home: ChunkPos) {
        let mut entity = Entity::from_stored(stored, &mut self.kinds, &self.rules.item_renames);
        if entity.chunk() != home || finite("", entity.position).is_err() {
            entity.position = home.origin().centre();
        }
        entity.velocity = entity.velocity.map(|speed| if speed.abs() <= 2.0 * MAX_SPEED { speed } else { 0.0 });
        let id = entity.id();
        if self.entities.slot(id).is_none() {
            self.insert_entity(entity, Event::EntityLoaded(id));
        }
    }

    fn insert_entity(&mut self, mut entity: Entity, event: Event) {
        entity.active = self.is_active(entity.chunk());
        let kind = &self.kinds[entity.kind()];
        self.activity.enlist(entity.id(), kind);
        if kind.scripted {
            self.events.push(event);
        }
        let id = entity.id();
        self.entities.insert(entity);
        self.update_footprint(id);
    }

    pub fn remove(&mut self, id: EntityId) -> Result<()> {
        let slot = self.slot(id)?;
        let entity = &self.entities.list[slot];
        if self.kinds[entity.kind()].scripted {
            self.events.push(Event::EntityRemoved(Box::new(entity.to_stored(&self.kinds))));
        }
        self.entities.remove(id);
        self.update_footprint(id);
        self.activity.keepers.remove(&id);
        self.entity_count = self.entity_count.saturating_sub(1);
        Ok(())
    }

    /// Whether an entity is in the world. If it is, it is loaded afterwards.
    #[inline]
    pub fn exists(&mut self, id: EntityId) -> Result<bool> {
        Ok(self.entities.slot(id).is_some() || self.fetch_entity(id)?.is_some())
    }

    #[inline(always)]
    pub(crate) fn slot(&mut self, id: EntityId) -> Result<usize> {
        match self.entities.seek(id) {
            Some(slot) => Ok(slot),
            None => self.fetch_entity(id)?.ok_or(WorldError::NoSuchEntity(id)),
        }
    }

    #[cold]
    fn fetch_entity(&mut self, id: EntityId) -> Result<Option<usize>> {
        if id.0 <= self.last_entity
            && !self.unloaded.is_empty()
            && let Some(home) = self.store().locate(id)?
        {
            self.fetch_stored(home)?;
        }
        Ok(self.entities.slot(id))
    }

    /// An entity, loaded if need be.
    #[inline]
    pub fn entity(&mut self, id: EntityId) -> Result<&Entity> {
        let slot = self.slot(id)?;
        Ok(&self.entities.list[slot])
    }

    #[inline]
    pub(crate) fn entity_mut(&mut self, id: EntityId) -> Result<&mut Entity> {
        let slot = self.slot(id)?;
        Ok(&mut self.entities.list[slot])
    }

    /// An entity, if it is in memory, as every active one is.
    #[inline]
    pub fn loaded_entity(&self, id: EntityId) -> Option<&Entity> {
        self.entities.get(id)
    }

    /// The entities in memory: by id right after [`World::begin_tick`], and otherwise in no set order.
    pub fn loaded_entities(&self) -> impl Iterator<Item = &Entity> {
        self.entities.iter()
    }

    /// How many entities there are, loaded or not.
    pub fn entity_count(&self) -> u64 {
        self.entity_count
    }

    /// The entities that keep the world around them active, by id.
    pub fn keepers(&self) -> impl Iterator<Item = EntityId> {
        self.activity.keepers.iter().copied()
    }

    #[inline]
    pub fn kind(&self, kind: KindId) -> &EntityKind {
        &self.kinds[kind]
    }

    /// An entity's look, state and inventories, to change.
    #[inline]
    pub fn belongings_mut(&mut self, id: EntityId) -> Result<&mut Belongings> {
        Ok(self.entity_mut(id)?.belongings_mut())
    }

    /// Moves an entity at once, through whatever is in the way.
    pub fn set_position(&mut self, id: EntityId, position: [f64; 2]) -> Result<()> {
        self.slot(id)?;
        let active = self.use_position(position)?;
        let slot = self.slot(id)?;
        let entity = &mut self.entities.list[slot];
        (entity.position, entity.previous, entity.active, entity.on_ground) = (position, position, active, false);
        self.entities.grid.loosen(&mut self.entities.list, slot);
        self.update_footprint(id);
        Ok(())
    }

    #[inline]
    pub fn set_velocity(&mut self, id: EntityId, velocity: [f64; 2]) -> Result<()> {
        finite("the velocity", velocity)?;
        self.entity_mut(id)?.velocity = velocity.map(|speed| speed.clamp(-MAX_SPEED, MAX_SPEED));
        Ok(())
    }

    pub fn set_team(&mut self, id: EntityId, team: Team) -> Result<()> {
        self.entity_mut(id)?.team = team;
        Ok(())
    }

    pub fn set_motion(&mut self, id: EntityId, motion: Motion) -> Result<()> {
        finite("the gravity", [motion.gravity])?;
        self.entity_mut(id)?.motion = Motion { gravity: motion.gravity.clamp(-100.0, 100.0), ..motion };
        Ok(())
    }
}
