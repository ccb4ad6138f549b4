//! Events: messages to whichever packs listen, and to no one block or entity.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::Function;
use rustc_hash::FxHashMap;
use tilewright_content::Value;

use crate::budget::Unit;
use crate::host::Host;
use crate::messages::is_cancelled;
use crate::vm::Vm;

pub(crate) const MAX_LISTENERS: usize = 10_000;

pub(crate) struct Listener {
    pub function: Function,
    pub order: f64,
    pub unit: Rc<Unit>,
}

/// One VM's handlers, by event.
#[derive(Default)]
pub(crate) struct Listeners {
    by_event: RefCell<FxHashMap<String, Vec<Rc<Listener>>>>,
    pub count: Cell<usize>,
}

impl Listeners {
    pub fn add(&self, event: &str, listener: Listener) {
        self.by_event.borrow_mut().entry(event.to_owned()).or_default().push(Rc::new(listener));
        self.count.set(self.count.get() + 1);
    }

    pub fn first(&self, event: &str) -> Option<Rc<Unit>> {
        Some(self.by_event.borrow().get(event)?.first()?.unit.clone())
    }

    /// For each handler of an event, whether it is suspended.
    pub fn suspensions(&self, event: &str) -> Vec<bool> {
        let by_event = self.by_event.borrow();
        by_event.get(event).into_iter().flatten().map(|listener| listener.unit.is_suspended()).collect()
    }
}

impl Host {
    /// Runs every pack's handlers of an event, and gives the event as they left it.
    pub fn emit(&self, name: &str, event: Value) -> Value {
        let guest = self.guest.borrow().upgrade();
        self.emit_in(self.vms().chain(&guest), name, event)
    }

    pub fn emit_in<'a>(&self, vms: impl IntoIterator<Item = &'a Rc<Vm>>, name: &str, mut event: Value) -> Value {
        let mut listeners = Vec::new();
        for vm in vms {
            let by_event = vm.listeners.by_event.borrow();
            listeners.extend(by_event.get(name).into_iter().flatten().map(|listener| (vm, listener.clone())));
        }
        listeners.sort_by(|(_, a), (_, b)| a.order.total_cmp(&b.order));
        for (vm, listener) in listeners {
            if is_cancelled(&event) {
                break;
            }
            let handled = self.handle(&listener.unit, vm, || {
                let table = vm.to_lua(&event)?;
                vm.call::<()>(&listener.function, &table)?;
                crate::messages::read_event(vm, &table)
            });
            event = handled.unwrap_or(event);
        }
        event
    }
}
