//! Messages that wait for a later tick. They are saved with the world.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::Value;
use tilewright_world::{CellPos, EntityId};

use crate::host::Host;
use crate::instances::Holder;
use crate::plain::size_of_data;

pub(crate) const MAX_TIMERS_PER_PACK: usize = 100_000;
/// Timers live outside any pack's memory budget, so they have a limit of their own.
pub(crate) const MAX_TIMER_BYTES_PER_PACK: usize = 16 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Timer {
    /// The pack that set it, or `None` for a test or the console.
    pub pack: Option<Arc<str>>,
    pub due: u64,
    pub name: Arc<str>,
    pub event: Value,
    /// Who gets it. With no one, it is emitted.
    pub to: Option<Holder>,
}

#[derive(Default)]
pub(crate) struct Timers {
    /// By tick, and then in the order in which they were set. Each has its saved form ready, to keep saves short.
    waiting: BTreeMap<(u64, u64), (Value, Timer)>,
    /// Those of packs that are not loaded, and those that only suspended code would hear. A load looks at them again.
    dormant: Vec<Value>,
    set_so_far: u64,
    per_pack: FxHashMap<Option<Arc<str>>, Usage>,
}

/// What one pack's waiting timers add up to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub count: usize,
    pub bytes: usize,
}

impl Timers {
    pub fn usage_of(&self, pack: &Option<Arc<str>>) -> Usage {
        self.per_pack.get(pack).copied().unwrap_or_default()
    }

    pub fn add(&mut self, timer: Timer) {
        self.set_so_far += 1;
        self.count(&timer);
        self.waiting.insert((timer.due, self.set_so_far), (timer.to_value(), timer));
    }

    /// Keeps a timer that is due until the next load or reload.
    pub fn put_off(&mut self, timer: &Timer) {
        self.count(timer);
        self.dormant.push(timer.to_value());
    }

    fn count(&mut self, timer: &Timer) {
        let usage = self.per_pack.entry(timer.pack.clone()).or_default();
        usage.count += 1;
        usage.bytes += timer.size();
    }

    pub fn pop_due(&mut self, tick: u64) -> Option<Timer> {
        let (_, timer) = self.waiting.first_entry().filter(|first| first.key().0 <= tick)?.remove();
        if let Some(usage) = self.per_pack.get_mut(&timer.pack) {
            usage.count -= 1;
            usage.bytes -= timer.size();
        }
        Some(timer)
    }

    pub fn to_value(&self) -> Value {
        Value::list(self.dormant.iter().chain(self.waiting.values().map(|(saved, _)| saved)).cloned())
    }

    pub fn from_value(saved: &Value, is_loaded: impl Fn(&str) -> bool) -> Timers {
        let mut timers = Timers::default();
        for timer in saved.entries().iter().filter_map(|(_, timer)| Timer::from_value(timer)) {
            if timer.pack.as_deref().is_none_or(&is_loaded) {
                timers.add(timer)
            } else {
                timers.dormant.push(timer.to_value())
            }
        }
        timers
    }
}

impl Timer {
    /// The bytes of what its script chose.
    pub fn size(&self) -> usize {
        self.name.len() + size_of_data(&self.event)
    }

    fn to_value(&self) -> Value {
        let to = match self.to {
            None => Value::Nil,
            Some(Holder::Entity(id)) => Value::Number(id.0 as f64),
            Some(Holder::Cell(cell, z)) => Value::list([cell.x, cell.y, z.into()].map(|n| Value::Number(n.into()))),
        };
        let pack = self.pack.as_deref().map(Value::from).unwrap_or_default();
        let (due, name) = (Value::Number(self.due as f64), Value::from(&*self.name));
        Value::record([("pack", pack), ("due", due), ("name", name), ("event", self.event.clone()), ("to", to)])
    }

    fn from_value(saved: &Value) -> Option<Timer> {
        let to = match saved.get("to") {
            None => None,
            Some(Value::Number(id)) => Some(Holder::Entity(EntityId(*id as u64))),
            Some(cell) => {
                let [(_, x), (_, y), (_, z)] = cell.entries() else { return None };
                Some(Holder::Cell(CellPos::containing(x.as_f64()?, y.as_f64()?), z.as_f64()? as u8))
            }
        };
        Some(Timer {
            pack: saved.get("pack").and_then(Value::as_str).map(Arc::from),
            due: saved.get("due")?.as_f64()? as u64,
            name: saved.get("name")?.as_str()?.into(),
            event: saved.get("event")?.clone(),
            to,
        })
    }
}

impl Host {
    /// Whether a timer's message has handlers, and all of them are suspended.
    pub fn would_go_unheard(&self, timer: &Timer) -> bool {
        let name = &*timer.name;
        let suspended: Vec<bool> = match timer.to {
            Some(holder) => {
                let instance = self.instance(holder, |loadout| loadout.handles(name)).ok().flatten();
                let parts = instance.iter().flat_map(|instance| &instance.parts);
                let handling = parts.filter(|part| part.behaviour.handlers.contains_key(name));
                handling.map(|part| part.behaviour.unit.is_suspended()).collect()
            }
            None => self.vms().flat_map(|vm| vm.listeners.suspensions(name)).collect(),
        };
        !suspended.is_empty() && !suspended.contains(&false)
    }
}
