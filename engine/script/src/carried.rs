//! What a running game has that a save does not keep. A replay that starts in the middle of play needs it too.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tilewright_ui::ExactValue;

use crate::{InputState, Scripts, Stage};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Carried {
    /// The open menus and their data, back to front.
    menus: Vec<(String, ExactValue)>,
    menu_states: BTreeMap<String, ExactValue>,
    input: InputState,
    suspended_packs: BTreeSet<String>,
    /// Each as its pack and its place among that pack's units.
    suspended_units: BTreeSet<(String, usize)>,
}

impl Carried {
    /// What is left of it after a reload, which lets all code run again.
    pub fn across_reload(self) -> Carried {
        Carried { suspended_packs: BTreeSet::new(), suspended_units: BTreeSet::new(), ..self }
    }
}

impl Scripts {
    pub fn carried(&self) -> Carried {
        let (host, stage) = (&self.host, self.stage());
        let instances = host.instances.borrow();
        let running = instances.menus.iter().filter_map(|(id, menu)| Some((id.to_string(), menu.save(host)?)));
        let accounts = || host.vms().map(|vm| &vm.account);
        let units = accounts().flat_map(|account| {
            let suspended = account.units().into_iter().filter(|(_, unit)| unit.suspended.get());
            suspended.map(|(place, _)| (account.pack.to_string(), place))
        });
        Carried {
            menus: stage.menus.iter().map(|(id, data)| (id.into(), ExactValue(data.clone()))).collect(),
            menu_states: stage
                .menu_states
                .clone()
                .into_iter()
                .chain(running)
                .map(|(id, state)| (id, ExactValue(state)))
                .collect(),
            input: stage.input.clone(),
            suspended_packs: accounts()
                .filter(|account| account.suspended.get())
                .map(|account| account.pack.to_string())
                .collect(),
            suspended_units: units.collect(),
        }
    }

    /// Puts back what was carried, before [`Scripts::attach`].
    pub fn restore(&self, carried: &Carried, stage: &mut Stage) {
        for (menu, data) in &carried.menus {
            // Its pack may have been left out.
            _ = stage.menus.open(menu, data.0.clone());
        }
        stage.menu_states = carried.menu_states.iter().map(|(id, state)| (id.clone(), state.0.clone())).collect();
        stage.input = carried.input.clone();
        for account in self.host.vms().map(|vm| &vm.account) {
            account.suspended.set(carried.suspended_packs.contains(&*account.pack));
            for (place, unit) in account.units() {
                unit.suspended.set(carried.suspended_units.contains(&(account.pack.to_string(), place)));
            }
        }
    }
}
