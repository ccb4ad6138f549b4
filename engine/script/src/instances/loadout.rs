//! The behaviours of one definition, in the order in which they run.

use std::cell::OnceCell;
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
        Rc::new(Loadout { members, runs })
    }

    pub fn handles(&self, message: &str) -> bool {
        self.members.iter().any(|member| member.behaviour.handlers.contains_key(message))
    }
}
