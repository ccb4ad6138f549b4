//! The instances of the blocks and entities in memory. Each is made when it is first needed.

mod instance;
mod loadout;

use std::collections::{BTreeMap, VecDeque};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::Value;
use tilewright_world::{BlockId, CellData, CellPos, ChunkPos, Entity, EntityId, KindId, Placed, World, WorldError};

pub use self::instance::Holder;
pub(crate) use self::instance::{Instance, Owner, Part, visit_all};
pub(crate) use self::loadout::{Loadout, Member};
use crate::host::Host;

/// By z and then by cell, which is the order in which they tick.
type ChunkInstances = BTreeMap<(u8, u16), Rc<Instance>>;

#[derive(Default)]
pub(crate) struct Instances {
    pub entities: FxHashMap<EntityId, Rc<Instance>>,
    /// False when an entity that has not had `init` may have become active: after a load, or when a chunk has.
    pub entities_are_started: bool,
    pub menus: FxHashMap<Arc<str>, Rc<Instance>>,
    chunks: FxHashMap<ChunkPos, ChunkInstances>,
    /// The blocks that the tick visits, until one comes or goes.
    running: Option<Rc<[Running]>>,
    /// The blocks that do not tick, oldest first.
    resting: VecDeque<Weak<Instance>>,
    kind_loadouts: Vec<Option<Rc<Loadout>>>,
    block_loadouts: Vec<Option<Rc<Loadout>>>,
    item_loadouts: FxHashMap<Arc<str>, Rc<Loadout>>,
}

/// A block with what says when it is due, which is quicker to look through than the instances themselves.
pub(crate) struct Running {
    pub phase: u64,
    pub loadout: Rc<Loadout>,
    pub instance: Rc<Instance>,
}

fn key(cell: CellPos, z: usize) -> (u8, u16) {
    (z as u8, cell.index() as u16)
}

#[inline]
fn cached(list: &mut Vec<Option<Rc<Loadout>>>, index: usize, make: impl FnOnce() -> Rc<Loadout>) -> &Rc<Loadout> {
    if list.len() <= index {
        list.resize(index + 1, None);
    }
    list[index].get_or_insert_with(make)
}

impl Instances {
    #[inline]
    pub fn kind_loadout(&mut self, host: &Host, world: &World, kind: KindId) -> &Rc<Loadout> {
        let make = || Loadout::new(host, world.kind(kind).def.as_ref().map(|def| &def.behaviours));
        cached(&mut self.kind_loadouts, kind.0 as usize, make)
    }

    pub fn block_loadout(&mut self, host: &Host, world: &World, block: BlockId) -> &Rc<Loadout> {
        let make = || Loadout::new(host, world.palette().def(block).map(|def| &def.behaviours));
        cached(&mut self.block_loadouts, block.0.into(), make)
    }

    /// Items keep nothing between messages, so each message gets a new instance.
    pub fn of_item(&mut self, host: &Host, world: &World, item: &Arc<str>) -> Rc<Instance> {
        let make = || Loadout::new(host, world.content().items.get(item).map(|def| &def.behaviours));
        let loadout = self.item_loadouts.entry(item.clone()).or_insert_with(make);
        Instance::new(Owner::Item(item.clone()), loadout, Value::Nil)
    }

    #[inline(always)]
    pub fn of_entity(&mut self, host: &Host, world: &World, entity: &Entity) -> Rc<Instance> {
        self.entities.get(&entity.id()).cloned().unwrap_or_else(|| self.add_entity(host, world, entity))
    }

    fn add_entity(&mut self, host: &Host, world: &World, entity: &Entity) -> Rc<Instance> {
        let (record, loadout) = (entity.belongings().state.clone(), self.kind_loadout(host, world, entity.kind()));
        let instance = Instance::load(Holder::Entity(entity.id()), loadout, record, Value::Nil);
        self.entities.insert(entity.id(), instance.clone());
        instance
    }

    pub fn of_block(&mut self, host: &Host, world: &mut World, placed: Placed) -> Result<Rc<Instance>, WorldError> {
        if let Some(known) = self.at(placed.cell, placed.z) {
            return Ok(known.clone());
        }
        let data = world.cell_data(placed.cell, placed.z)?;
        let instance = self.new_block(host, world, placed, data);
        // No event tells when any other block goes, so its instance would be taken for the next block's.
        if world.palette().props(placed.block).scripted {
            self.insert(placed, instance.clone());
        }
        Ok(instance)
    }

    pub fn new_block(&mut self, host: &Host, world: &World, placed: Placed, data: CellData) -> Rc<Instance> {
        let holder = Holder::Cell(placed.cell, placed.z as u8);
        Instance::load(holder, self.block_loadout(host, world, placed.block), data.state, data.preset)
    }

    pub fn at(&self, cell: CellPos, z: usize) -> Option<&Rc<Instance>> {
        self.chunks.get(&cell.chunk())?.get(&key(cell, z))
    }

    pub fn insert(&mut self, placed: Placed, instance: Rc<Instance>) {
        self.running.take_if(|_| instance.loadout.runs);
        if instance.parts.iter().all(|part| part.behaviour.on_tick.is_none()) {
            self.resting.push_back(Rc::downgrade(&instance));
        }
        self.chunks.entry(placed.cell.chunk()).or_default().insert(key(placed.cell, placed.z), instance);
    }

    pub fn remove(&mut self, placed: Placed) -> Option<Rc<Instance>> {
        self.take(placed.cell, placed.z)
    }

    fn take(&mut self, cell: CellPos, z: usize) -> Option<Rc<Instance>> {
        let instance = self.chunks.get_mut(&cell.chunk())?.remove(&key(cell, z))?;
        self.running.take_if(|_| instance.loadout.runs);
        Some(instance)
    }

    /// Makes the instances of the blocks that run in a chunk.
    pub fn activate(&mut self, host: &Host, world: &mut World, chunk: ChunkPos) {
        (self.running, self.entities_are_started) = (None, false);
        for placed in world.running_blocks(chunk) {
            // The chunk is in memory, so this reads nothing that could fail.
            _ = self.of_block(host, world, placed);
        }
    }

    pub fn deactivate(&mut self) {
        self.running = None;
    }

    pub fn forget_chunk(&mut self, chunk: ChunkPos) -> impl Iterator<Item = Rc<Instance>> + use<> {
        self.running = None;
        self.chunks.remove(&chunk).into_iter().flat_map(BTreeMap::into_values)
    }

    /// The blocks that run, and whether any have come or gone since the last call.
    pub fn running_blocks(&mut self, world: &World) -> (Rc<[Running]>, bool) {
        let has_changed = self.running.is_none();
        let running = self.running.get_or_insert_with(|| {
            let active = world.active_chunks().iter().filter_map(|chunk| self.chunks.get(chunk));
            let running = active.flat_map(BTreeMap::values).filter(|instance| instance.loadout.runs).cloned();
            running
                .map(|instance| Running { phase: instance.phase.get(), loadout: instance.loadout.clone(), instance })
                .collect()
        });
        (running.clone(), has_changed)
    }

    /// Lets go of all but the menus.
    pub fn into_menus(self) -> FxHashMap<Arc<str>, Rc<Instance>> {
        // By id, for the same reason as below.
        let mut entities: Vec<_> = self.entities.into_iter().collect();
        entities.sort_unstable_by_key(|(id, _)| *id);
        self.menus
    }

    /// Entities come by id, which is roughly their order in memory.
    pub fn of_holders(&self) -> impl Iterator<Item = &Instance> {
        let mut entities: Vec<_> = self.entities.iter().map(|(id, instance)| (*id, instance)).collect();
        entities.sort_unstable_by_key(|(id, _)| *id);
        let blocks = self.chunks.values().flat_map(BTreeMap::values);
        entities.into_iter().map(|(_, instance)| instance).chain(blocks).map(Rc::as_ref)
    }
}

impl Host {
    /// The instance of a holder, unless none of its behaviours passes the test.
    pub fn instance(
        &self,
        holder: Holder,
        wanted: impl FnOnce(&Loadout) -> bool,
    ) -> Result<Option<Rc<Instance>>, WorldError> {
        let (world, mut instances) = (&mut self.stage().world, self.instances.borrow_mut());
        match holder {
            Holder::Entity(id) => {
                let kind = world.entity(id)?.kind();
                let entity = world.loaded_entity(id).filter(|_| wanted(instances.kind_loadout(self, world, kind)));
                Ok(entity.map(|entity| instances.of_entity(self, world, entity)))
            }
            Holder::Cell(cell, z) => {
                let placed = world.placed(cell, Some(z.into()))?;
                let is_wanted = wanted(instances.block_loadout(self, world, placed.block));
                is_wanted.then(|| instances.of_block(self, world, placed)).transpose()
            }
        }
    }

    /// A copy of the state that a holder has for a behaviour, if it has that behaviour.
    pub fn state_of(&self, holder: Holder, behaviour: &str) -> Result<Option<Value>, WorldError> {
        let is_it = |candidate: &crate::behaviour::Behaviour| &*candidate.decl.id == behaviour;
        let instance =
            self.instance(holder, |loadout| loadout.members.iter().any(|member| is_it(&member.behaviour)))?;
        let part = instance.as_ref().and_then(|instance| instance.parts.iter().find(|part| is_it(&part.behaviour)));
        Ok(part.map(|part| part.state(self)))
    }

    /// Copies an instance's state into the world, which has its holder in memory.
    pub fn write_back(&self, world: &mut World, instance: &Instance) {
        let written = match instance.owner() {
            Owner::Holder(Holder::Entity(id)) => world.belongings_mut(id).map(|belongings| {
                if instance.refresh(belongings.state.as_mut()).is_none() {
                    belongings.state = instance.save(self);
                }
            }),
            Owner::Holder(Holder::Cell(cell, z)) => {
                match world.edit_cell_state(cell, z, |record| instance.refresh(record)) {
                    Some(_) => Ok(()),
                    None => world.set_cell_state(cell, z.into(), instance.save(self)),
                }
            }
            Owner::Menu(_) | Owner::Item(_) => return,
        };
        instance.is_written_back.set(written.is_ok());
    }

    /// Puts the state of the oldest blocks that do not tick back into the world, so that a meadow of a million plants
    /// does not keep a `self` for each. Call it when no message waits.
    pub fn release_resting_blocks(&self) {
        const KEPT: usize = 4_096;
        let (world, mut instances) = (&mut self.stage().world, self.instances.borrow_mut());
        while instances.resting.len() > KEPT {
            if let Some(instance) = instances.resting.pop_front().and_then(|oldest| oldest.upgrade())
                && let Owner::Holder(Holder::Cell(cell, z)) = instance.owner()
                && instances.at(cell, z.into()).is_some_and(|there| Rc::ptr_eq(there, &instance))
                && !instance.parts.iter().any(|part| part.needs_init())
            {
                self.write_back(world, &instance);
                instances.take(cell, z.into());
            }
        }
    }

    /// Moves the chunks that nothing has wanted lately out of memory, with the state of all that is in them.
    pub fn unload_idle_chunks(&self) {
        let (world, mut instances) = (&mut self.stage().world, self.instances.borrow_mut());
        let chunks = world.chunks_to_unload();
        if chunks.is_empty() {
            return;
        }
        let entities = world.entities_of_chunks(&chunks);
        let mut leaving: Vec<_> = entities.iter().filter_map(|id| instances.entities.remove(id)).collect();
        leaving.extend(chunks.iter().flat_map(|&chunk| instances.forget_chunk(chunk)));
        leaving.iter().for_each(|instance| self.write_back(world, instance));
        world.unload(&chunks);
    }
}
