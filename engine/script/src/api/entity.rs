//! The `entity` table.

use std::sync::Arc;

use tilewright_content::Value;
use tilewright_world::{CellPos, Entity, EntityId, StoredEntity};

use super::ids::{BehaviourId, EntityType};
use super::params::{Living, Message, Record};
use super::{ApiTable, Audience, Cx, Result, functions};
use crate::budget::{CROWDED, Overrun};
use crate::instances::Holder;

pub(super) const TABLE: ApiTable = ApiTable {
    name: "entity",
    doc: "Things that move freely. An id is a number that is never used twice. A position is the centre of the \
          entity's box, and a velocity is in cells per second.",
    audience: Audience::Everyone,
    parts: &[
        FUNCTIONS,
        super::entity_search::FUNCTIONS,
        super::bodies::FUNCTIONS,
        super::routes::FUNCTIONS,
        super::looks::FUNCTIONS,
    ],
};

/// Reads an entity that exists, or the one whose `remove` handlers are running.
#[inline]
fn read<T>(cx: &Cx, id: EntityId, living: impl FnOnce(&Entity) -> T, departing: fn(&StoredEntity) -> T) -> Result<T> {
    cx.stage()?.world.entity(id).map(living).or_else(|error| {
        let last = cx.host.departing.borrow();
        Ok(last.as_deref().filter(|entity| entity.id == id).map(departing).ok_or(error)?)
    })
}

/// Counts entities that a pack is about to add, or stops it if it is crowding out the other packs'.
#[inline]
pub(super) fn count_spawns(cx: &Cx, count: u64) -> Result<()> {
    if count > 0 && cx.stage()?.world.entity_count() >= CROWDED && cx.vm.spawned.get() >= CROWDED / 2 {
        return Err(cx.host.meter().stop_running(Overrun::Spawning).into());
    }
    cx.vm.spawned.set(cx.vm.spawned.get() + count);
    Ok(())
}

functions! {
    /// Adds an entity and gives its id. It gets `init` once the running handler returns.
    fn spawn(cx: &Cx, r#type: EntityType, x: f64, y: f64) -> Result<EntityId> {
        count_spawns(cx, 1)?;
        cx.change_at(CellPos::containing(x, y).into(), |world| world.spawn(&r#type.0, [x, y]))
    }

    /// Takes an entity out of the world at once. It gets `remove` once the running handler returns.
    fn remove(cx: &Cx, id: EntityId) -> Result<()> {
        cx.change(|stage| stage.world.remove(id))?;
        // One with no handlers leaves without an event, yet may have been asked for its state.
        cx.host.instances.borrow_mut().entities.remove(&id);
        Ok(())
    }

    /// Whether an entity is in the world, loaded or not. It is false for nil.
    fn exists(cx: &Cx, id: Option<f64>) -> Result<bool> {
        let world = &mut cx.stage()?.world;
        Ok(id.filter(|id| id.fract() == 0.0).map_or(Ok(false), |id| world.exists(EntityId(id as u64)))?)
    }

    /// The id of its type.
    fn r#type(cx: &Cx, id: EntityId) -> Result<Arc<str>> {
        let kind = read(cx, id, |entity| Ok(entity.kind()), |entity| Err(entity.kind.clone()))?;
        let mut stage = cx.stage()?;
        let (name, is_defined) = match kind.map(|kind| stage.world.kind(kind)) {
            Ok(kind) => (kind.name.clone(), kind.def.is_some()),
            Err(name) => (name, true),
        };
        if !is_defined {
            stage.meet_placeholder("entity", &name);
        }
        Ok(name)
    }

    /// The x and y of its centre.
    fn position(cx: &Cx, id: EntityId) -> Result<(f64, f64)> {
        Ok(read(cx, id, Entity::position, |entity| entity.position)?.into())
    }

    /// Moves it at once, through whatever is in the way.
    fn set_position(cx: &Cx, id: EntityId, x: f64, y: f64) -> Result<()> {
        cx.change_at(CellPos::containing(x, y).into(), |world| world.set_position(id, [x, y]))
    }

    /// Its speed to the right and upwards.
    fn velocity(cx: &Cx, id: EntityId) -> Result<(f64, f64)> {
        Ok(read(cx, id, Entity::velocity, |entity| entity.velocity)?.into())
    }

    /// Sets its speed to the right and upwards.
    fn set_velocity(cx: &Cx, id: EntityId, vx: f64, vy: f64) -> Result<()> {
        Ok(cx.stage()?.world.set_velocity(id, [vx, vy])?)
    }

    /// Whether its last move ended on the ground.
    fn on_ground(cx: &Cx, id: EntityId) -> Result<bool> {
        read(cx, id, Entity::on_ground, |entity| entity.on_ground)
    }

    /// The entities whose centre is within a radius of a point, nearest first.
    fn near(cx: &Cx, x: f64, y: f64, radius: f64) -> Result<Vec<EntityId>> {
        Ok(cx.stage()?.world.near([x, y], radius)?)
    }

    /// Sends a message to its behaviours at once, and gives the event as they left it.
    fn send(cx: &Cx, id: Living, name: Message, event: Option<Record>) -> Result<Value> {
        cx.unless_stopped(cx.host.send_to(Holder::Entity(id.0), &name.0, Record::or_empty(event))?)
    }

    /// A copy of the state that it has for a behaviour, or nil if it does not have that behaviour.
    fn state(cx: &Cx, id: Living, behaviour: BehaviourId) -> Result<Value> {
        Ok(cx.host.state_of(Holder::Entity(id.0), &behaviour.0)?.unwrap_or_default())
    }
}
