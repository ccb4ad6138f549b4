//! Messages to the behaviours of one block, entity, item or menu: at once, or through the queue.

use std::rc::Rc;

use mlua::Table;
use tilewright_content::Value;
use tilewright_world::{EntityId, Placed, StoredEntity};

use crate::budget::{MAX_QUEUED, Overrun, Unit};
use crate::host::Host;
use crate::instances::{Holder, Instance, Owner, Part};
use crate::vm::{Fault, Vm};

/// A message that waits for the running handler to return.
pub(crate) enum Queued {
    /// For whatever is there when its turn comes.
    To(Holder, &'static str, Value),
    /// For a block, if it is still there.
    ToBlock(Placed, &'static str, Value),
    ToInstance(Rc<Instance>, &'static str, Value),
    ToMenu(Rc<Instance>, String, Value),
    /// `init`, for the behaviours that have not had it.
    Start(Holder),
    InventoryChanged(Holder),
    /// One `contact` for each of the others.
    Contacts(EntityId, Vec<EntityId>),
    /// `init` and `place`, which a block gets even if it is gone again.
    Placed(Rc<Instance>),
    /// A last message. An entity can still be asked where it was.
    Farewell(Rc<Instance>, &'static str, Value, Option<Box<StoredEntity>>),
}

pub(crate) fn is_cancelled(event: &Value) -> bool {
    event.get("cancelled") == Some(&Value::Bool(true))
}

pub(crate) fn no_event() -> Value {
    Value::table([])
}

/// An event as a handler left it.
pub(crate) fn read_event(vm: &Vm, event: impl mlua::IntoLua) -> Result<Value, Box<Fault>> {
    vm.to_plain(event)
        .map_err(|flaw| Fault::new(format!("{}, but an event holds only plain data", flaw.describe("event"))))
}

impl Host {
    /// Runs one handler, and contains its fault. After the outermost, the messages that it caused are delivered.
    #[inline]
    pub fn handle<R>(&self, unit: &Rc<Unit>, vm: &Vm, handler: impl FnOnce() -> Result<R, Box<Fault>>) -> Option<R> {
        if unit.is_suspended() {
            return None;
        }
        if self.meter().depth() > 0 {
            let result = self.nested(|| self.run(unit, vm, handler)).ok()?;
            return result.map_err(|fault| self.note_fault(unit, *fault)).ok();
        }
        let result = self.run(unit, vm, handler).map_err(|fault| self.note_fault(unit, *fault)).ok();
        if !self.queue.borrow().is_empty() {
            self.deliver();
        }
        result
    }

    #[cold]
    fn note_fault(&self, unit: &Unit, fault: Fault) {
        let tick = self.stage.borrow().as_ref().map_or(0, |stage| stage.world.tick());
        self.problems.borrow_mut().fault(unit, fault, tick);
    }

    /// Adds to the queue. A script that floods it is stopped.
    pub fn post(&self, message: Queued) {
        let mut queue = self.queue.borrow_mut();
        queue.push_back(message);
        if queue.len() > MAX_QUEUED {
            self.meter().stop_running(Overrun::Queue);
        }
    }

    /// Empties the queue, in order, unless that is already under way.
    pub fn deliver(&self) {
        if self.delivering.replace(true) {
            return;
        }
        self.absorb_events();
        while let Some(message) = self.next_queued() {
            match message {
                Queued::To(holder, name, event) => drop(self.send_to(holder, name, event)),
                Queued::ToBlock(Placed { cell, z, block }, name, event) => {
                    if self.stage().world.get(cell, Some(z)) == Ok(block) {
                        _ = self.send_to(Holder::Cell(cell, z as u8), name, event);
                    }
                }
                Queued::ToInstance(instance, name, event) => drop(self.send(&instance, name, event)),
                Queued::ToMenu(instance, name, event) => drop(self.send(&instance, &name, event)),
                Queued::Start(holder) => {
                    if let Ok(Some(instance)) = self.instance(holder, |loadout| loadout.runs) {
                        self.start(&instance);
                    }
                }
                Queued::InventoryChanged(holder) => self.send_inventory_changed(holder),
                Queued::Contacts(entity, others) => self.send_contacts(entity, &others),
                Queued::Placed(instance) => drop(self.dispatch(&instance, "place", no_event(), true)),
                Queued::Farewell(instance, name, event, entity) => {
                    self.stage().meet_items(event.get("items").unwrap_or(&Value::Nil));
                    self.departing.replace(entity);
                    self.dispatch(&instance, name, event, true);
                    self.departing.take();
                }
            }
            self.absorb_events();
        }
        self.delivering.set(false);
    }

    fn next_queued(&self) -> Option<Queued> {
        self.queue.borrow_mut().pop_front()
    }

    /// Runs a holder's handlers of a message, and gives the event as they left it.
    pub fn send_to(&self, holder: Holder, name: &str, event: Value) -> Result<Value, tilewright_world::WorldError> {
        Ok(match self.instance(holder, |loadout| loadout.handles(name))? {
            Some(instance) => self.send(&instance, name, event),
            None => event,
        })
    }

    pub fn send(&self, instance: &Instance, name: &str, event: Value) -> Value {
        self.dispatch(instance, name, event, false)
    }

    /// Sends `init` to the behaviours that have not had it.
    pub fn start(&self, instance: &Instance) {
        self.start_parts(instance, false);
    }

    fn start_parts(&self, instance: &Instance, even_if_gone: bool) {
        for part in &instance.parts {
            if part.needs_init() && (even_if_gone || part.present.get()) && !part.behaviour.unit.is_suspended() {
                part.started.set(true);
                self.call_handler(instance, part, "init", &no_event());
            }
        }
    }

    fn dispatch(&self, instance: &Instance, name: &str, mut event: Value, even_if_gone: bool) -> Value {
        self.start_parts(instance, even_if_gone);
        for part in &instance.parts {
            if is_cancelled(&event) {
                break;
            }
            if even_if_gone || part.present.get() {
                event = self.call_handler(instance, part, name, &event).unwrap_or(event);
            }
        }
        event
    }

    /// Each handler gets a copy of the event, so one that fails has not changed it.
    fn call_handler(&self, instance: &Instance, part: &Part, name: &str, event: &Value) -> Option<Value> {
        let (behaviour, vm) = (&part.behaviour, &part.behaviour.vm);
        let handler = behaviour.handlers.get(name)?;
        // What `init` asks of an entity that was removed at once may fail through no fault of its own.
        let is_excused = name == "init" && !part.present.get();
        self.handle(&behaviour.unit, vm, || {
            let (this, table): (&Table, _) = (instance.this(part)?, vm.to_lua(event)?);
            let call = || vm.call::<()>(handler, (this, &table));
            let called = match instance.owner() {
                Owner::Menu(menu) => self.with_menu_data(vm, this, &menu, call),
                _ => call(),
            };
            match called {
                Err(_) if is_excused && behaviour.unit.overrun.get().is_none() => Ok(event.clone()),
                called => called.and_then(|()| read_event(vm, &table)),
            }
        })
    }
}
