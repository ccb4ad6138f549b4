//! Turns what happened in the world into instances that come and go, and into queued messages.

use tilewright_content::Value;
use tilewright_world::inventory::Inventories;
use tilewright_world::{CellPos, Event, Placed, StoredEntity, World};

use crate::host::Host;
use crate::instances::{Holder, Instance, Instances, Loadout, Owner};
use crate::inventory::slot_value;
use crate::messages::Queued;

impl Host {
    /// Call it after each change to the world, with no borrow of the stage held.
    #[inline]
    pub fn absorb_events(&self) {
        let world = &mut self.stage().world;
        if world.has_events() {
            let mut instances = self.instances.borrow_mut();
            for event in world.take_events() {
                if let Some(message) = self.absorb(world, &mut instances, event) {
                    self.post(message);
                }
            }
        }
    }

    fn absorb(&self, world: &mut World, instances: &mut Instances, event: Event) -> Option<Queued> {
        let to_entity = |id, name, fields: &[(&str, Value)]| {
            Some(Queued::To(Holder::Entity(id), name, Value::record(fields.iter().cloned())))
        };
        match event {
            Event::EntitySpawned(id) => Some(Queued::Start(Holder::Entity(id))),
            Event::EntityLoaded(_) => None,
            Event::EntityRemoved(entity) => Some(self.entity_removed(world, instances, entity)),
            Event::BlockPlaced(placed) => {
                let loadout = instances.block_loadout(self, world, placed.block);
                if !loadout.runs && !loadout.handles("place") {
                    return None;
                }
                // One call may write a cell twice, and then its data is the later block's.
                let data = if is_there(world, placed) { world.cell_data(placed.cell, placed.z).ok() } else { None };
                let instance = instances.new_block(self, world, placed, data.unwrap_or_default());
                instances.insert(placed, instance.clone());
                Some(Queued::Placed(instance))
            }
            Event::BlockRemoved(placed, data) => {
                let known = instances.remove(placed).inspect(|instance| instance.end());
                if !instances.block_loadout(self, world, placed.block).handles("remove") {
                    return None;
                }
                let fields = [("block", name_of(world, placed)), ("items", items(&data.inventories))];
                let instance = known.unwrap_or_else(|| instances.new_block(self, world, placed, data));
                instance.end();
                Some(Queued::Farewell(instance, "remove", at(placed.cell, fields), None))
            }
            Event::BlockSwapped { new, .. } => {
                if let Some(old) = instances.remove(new) {
                    let swapped = old.swapped(self, instances.block_loadout(self, world, new.block));
                    if world.palette().props(new.block).scripted {
                        instances.insert(new, swapped);
                    } else {
                        // No event will tell when this block goes or moves, so the world keeps the state.
                        self.write_back(world, &swapped);
                    }
                }
                self.enlist(world, instances, new)
            }
            Event::BlockMoved { from, to } => {
                if let Some(instance) = instances.remove(from) {
                    instance.move_to(Holder::Cell(to.cell, to.z as u8));
                    instances.insert(to, instance);
                }
                self.enlist(world, instances, to)
            }
            Event::Neighbour { to, changed } => Some(Queued::ToBlock(to, "neighbour", at(changed, []))),
            Event::RandomTick(to) => Some(Queued::ToBlock(to, "random_tick", Value::table([]))),
            Event::Mix { to, other } => {
                Some(Queued::ToBlock(to, "mix", at(other.cell, [("block", name_of(world, other))])))
            }
            Event::ChunkActivated(chunk) => {
                instances.activate(self, world, chunk);
                None
            }
            Event::ChunkDeactivated(_) => {
                instances.deactivate();
                None
            }
            Event::ChunkReplaced(chunk) => {
                instances.forget_chunk(chunk).for_each(|instance| instance.end());
                instances.activate(self, world, chunk);
                None
            }
            Event::Land { entity, speed } => to_entity(entity, "land", &[("speed", speed.into())]),
            Event::Collide { entity, cell, normal, speed } => {
                let [normal_x, normal_y] = normal.map(|part| f64::from(part).into());
                let fields = [("normal_x", normal_x), ("normal_y", normal_y), ("speed", speed.into())];
                Some(Queued::To(Holder::Entity(entity), "collide", at(cell, fields)))
            }
            Event::Splash { entity, liquid, speed } => {
                let liquid = Value::from(&**world.palette().name(liquid));
                to_entity(entity, "splash", &[("block", liquid), ("speed", speed.into())])
            }
            Event::Contacts { entity, others } => Some(Queued::Contacts(entity, others)),
            Event::Arrived(entity) => to_entity(entity, "arrived", &[]),
            Event::Failed(entity, failure) => to_entity(entity, "failed", &[("reason", failure.name().into())]),
        }
    }

    /// Has the tick visit a block that came without `place`.
    fn enlist(&self, world: &mut World, instances: &mut Instances, placed: Placed) -> Option<Queued> {
        if instances.block_loadout(self, world, placed.block).runs && is_there(world, placed) {
            instances.of_block(self, world, placed).ok()?;
        }
        None
    }

    fn entity_removed(&self, world: &World, instances: &mut Instances, entity: Box<StoredEntity>) -> Queued {
        let instance = instances.entities.remove(&entity.id).unwrap_or_else(|| {
            let loadout = Loadout::new(self, world.content().entities.get(&entity.kind).map(|def| &def.behaviours));
            Instance::new(Owner::Holder(Holder::Entity(entity.id)), &loadout, entity.state.clone().unwrap_or_default())
        });
        instance.end();
        let [x, y] = entity.position.map(Value::from);
        let fields = [("x", x), ("y", y), ("type", (*entity.kind).into()), ("items", items(&entity.inventories))];
        Queued::Farewell(instance, "remove", Value::record(fields), Some(entity))
    }
}

fn is_there(world: &mut World, placed: Placed) -> bool {
    world.get(placed.cell, Some(placed.z)) == Ok(placed.block)
}

fn name_of(world: &World, placed: Placed) -> Value {
    Value::from(&**world.palette().name(placed.block))
}

/// An event about a cell.
fn at<const N: usize>(cell: CellPos, fields: [(&str, Value); N]) -> Value {
    Value::record([("x", f64::from(cell.x).into()), ("y", f64::from(cell.y).into())].into_iter().chain(fields))
}

fn items(inventories: &Inventories) -> Value {
    Value::list(inventories.iter().map(|(inventory, slot, stack)| slot_value(inventory, slot, Some(stack))))
}
