//! The behaviours of one definition, in the order in which they run.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use mlua::Table;
use tilewright_content::Value;
use tilewright_content::defs::Behaviours;

use crate::behaviour::Behaviour;
use crate::host::Host;

/// One behaviour with the settings that a definition gives it.
pub(crate) struct Member {
    pub behaviour: Rc<Behaviour>,
    settings: Value,
    /// Read-only, and shared by every instance.
    table: OnceCell<Table>,
}

impl Member {
    pub fn settings(&self) -> mlua::Result<&Table> {
        if let Some(table) = self.table.get() {
            return Ok(table);
        }
        let vm = &self.behaviour.vm;
        let table = vm.lua.unpack(vm.to_frozen(&self.settings)?)?;
        Ok(self.table.get_or_init(|| table))
    }
}

#[derive(Default)]
pub(crate) struct Loadout {
    pub members: Vec<Rc<Member>>,
    /// Whether any of them handles `init` or `tick`, so that the tick must visit its instances.
    pub runs: bool,
    /// The periods at which the tick visits them: those of its behaviours, less any that is a multiple of another.
    periods: Vec<u64>,
}

impl Loadout {
    pub fn new(host: &Host, behaviours: Option<&Behaviours>) -> Rc<Loadout> {
        let loaded = host.behaviours.borrow();
        let member = |(id, settings): (&str, &serde_json::Map<_, _>)| {
            let settings = Value::record(settings.iter().map(|(name, value)| (name.as_str(), Value::from(value))));
            Some(Rc::new(Member { behaviour: loaded.get(id)?.clone(), settings, table: OnceCell::new() }))
        };
        let listed = behaviours.into_iter().flat_map(|behaviours| behaviours.ids().zip(behaviours.values()));
        let mut members: Vec<_> = listed.filter_map(member).collect();
        members.sort_by(|a, b| a.behaviour.decl.order.total_cmp(&b.behaviour.decl.order));
        let runs = members.iter().any(|member| member.behaviour.has_init || member.behaviour.on_tick.is_some());
        let ticking = members.iter().filter(|member| member.behaviour.on_tick.is_some());
        let all: BTreeSet<_> = ticking.map(|member| member.behaviour.period).collect();
        let is_covered = |period: u64| all.range(..period).any(|&shorter| period.is_multiple_of(shorter));
        let periods = all.iter().copied().filter(|&period| !is_covered(period)).collect();
        Rc::new(Loadout { members, runs, periods })
    }

    /// Whether any of them ticks at this count of ticks plus an instance's phase.
    #[inline]
    pub fn is_due(&self, time: u64) -> bool {
        self.periods.iter().any(|&period| period == 1 || time.is_multiple_of(period))
    }

    pub fn handles(&self, message: &str) -> bool {
        self.members.iter().any(|member| member.behaviour.handlers.contains_key(message))
    }
}
