//! The `tick` message, for every active block and entity that handles it.

use mlua::Function;

use crate::host::Host;
use crate::instances::{Instance, Part, visit_all};

impl Host {
    /// Chunk by chunk, then by z, then row by row.
    pub fn tick_blocks(&self) {
        let tick = self.stage().world.tick();
        let (running, has_changed) = self.instances.borrow_mut().running_blocks(&self.stage().world);
        // Those that have just come may not have had `init`.
        let due = running.iter().filter(|block| has_changed || block.loadout.is_due(tick + block.phase));
        visit_all(&Vec::from_iter(due.map(|block| &*block.instance)), |instance| self.tick_instance(instance, tick));
    }

    /// In order of id.
    pub fn tick_entities(&self) {
        let (mut entities, tick) = (Vec::new(), self.stage().world.tick());
        {
            let (world, mut instances) = (&self.stage().world, self.instances.borrow_mut());
            let is_sweeping = !std::mem::replace(&mut instances.entities_are_started, true);
            for entity in world.loaded_entities().filter(|entity| entity.is_active()) {
                // Looking at an instance that has nothing to do costs more than most handlers.
                let loadout = instances.kind_loadout(self, world, entity.kind());
                if loadout.is_due(tick + entity.id().0) || (is_sweeping && loadout.runs) {
                    entities.push(instances.of_entity(self, world, entity));
                }
            }
        }
        entities.sort_by_key(|instance| instance.phase.get());
        visit_all(&entities, |instance| self.tick_instance(instance, tick));
    }

    #[inline(always)]
    fn tick_instance(&self, instance: &Instance, tick: u64) {
        if instance.parts.iter().any(|part| part.needs_init()) {
            self.start(instance);
        }
        for part in &instance.parts {
            let period = part.behaviour.period;
            if let Some(handler) = &part.behaviour.on_tick
                && part.present.get()
                && (period == 1 || (tick + instance.phase.get()).is_multiple_of(period))
                && self.tick_part(instance, part, handler) == Some(Flow::Cancelled)
            {
                break;
            }
        }
    }

    #[inline]
    fn tick_part(&self, instance: &Instance, part: &Part, handler: &Function) -> Option<Flow> {
        let (behaviour, vm) = (&part.behaviour, &part.behaviour.vm);
        let dt = behaviour.dt;
        self.handle(&behaviour.unit, vm, || {
            let event = match behaviour.tick_event.take() {
                Some(event) => event,
                None => Box::new(vm.lua.create_table_from([("dt", dt)])?),
            };
            if vm.call_tick(handler, instance.this(part)?, &event, dt)? {
                behaviour.tick_event.set(Some(event));
                return Ok(Flow::Continue);
            }
            let cancelled = event.raw_get::<mlua::Value>("cancelled")?.as_boolean() == Some(true);
            Ok(if cancelled { Flow::Cancelled } else { Flow::Continue })
        })
    }
}

#[derive(PartialEq)]
enum Flow {
    Continue,
    Cancelled,
}
