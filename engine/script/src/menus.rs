//! The behaviours of open menus.

use std::rc::Rc;
use std::sync::Arc;

use mlua::Table;
use tilewright_content::Value;
use tilewright_ui::{MenuError, MenuEvent};

use crate::host::Host;
use crate::instances::{Instance, Loadout, Owner};
use crate::messages::{Queued, no_event};
use crate::plain::field;
use crate::vm::{Fault, Vm};

impl Host {
    pub fn open_menu(&self, menu: &str, data: Value) -> Result<(), MenuError> {
        let was_open = self.stage().menus.is_open(menu);
        self.stage().menus.open(menu, data)?;
        if !was_open {
            self.instances.borrow_mut().menus.remove(menu);
            self.stage().menu_states.remove(menu);
            self.post(Queued::ToInstance(self.menu_instance(menu), "opened", no_event()));
        }
        Ok(())
    }

    pub fn close_menu(&self, menu: &str) -> Result<(), MenuError> {
        let data = self.stage().menus.data(menu).cloned();
        self.stage().menus.close(menu)?;
        data.into_iter().for_each(|data| self.menu_closed(menu, data));
        Ok(())
    }

    fn menu_closed(&self, menu: &str, data: Value) {
        let instance = self.menu_instance(menu);
        self.instances.borrow_mut().menus.remove(menu);
        self.closed_menus.borrow_mut().insert(menu.into(), data);
        self.post(Queued::ToInstance(instance, "closed", no_event()));
    }

    /// Gives a menu's behaviours what the player did to it, unless it has closed meanwhile.
    pub fn menu_event(&self, event: &MenuEvent) {
        let Some(data) = self.stage().menus.accept(event) else { return };
        let instance = self.menu_instance(&event.target.menu);
        self.post(Queued::ToMenu(instance, event.message.clone(), event.to_value()));
        if event.closes {
            self.menu_closed(&event.target.menu, data);
        }
        self.deliver();
    }

    fn menu_instance(&self, menu: &str) -> Rc<Instance> {
        let (stage, id) = (self.stage(), Arc::<str>::from(menu));
        let make = || {
            let loadout = Loadout::new(self, stage.world.content().menus.get(menu).map(|def| &def.behaviours));
            Instance::new(Owner::Menu(menu.into()), &loadout, stage.menu_states.get(menu).cloned().unwrap_or_default())
        };
        self.instances.borrow_mut().menus.entry(id).or_insert_with(make).clone()
    }

    /// Makes a call with the menu's data as `self.data`, and then shows the fields that the call changed there.
    pub fn with_menu_data(
        &self,
        vm: &Vm,
        this: &Table,
        menu: &str,
        call: impl FnOnce() -> Result<(), Box<Fault>>,
    ) -> Result<(), Box<Fault>> {
        let shown = || self.stage().menus.data(menu).cloned();
        let before = shown().or_else(|| self.closed_menus.borrow().get(menu).cloned()).unwrap_or_else(no_event);
        this.raw_set("data", vm.to_lua(&before)?)?;
        call()?;
        let refuse = |flaw: crate::plain::NotPlain| {
            Fault::new(format!("{}, but a menu shows only plain data", flaw.describe("self.data")))
        };
        let after = vm.to_plain(this.raw_get::<mlua::Value>("data")?).map_err(refuse)?;
        if let Some(now) = shown().filter(|_| after != before) {
            let keys = before.entries().iter().chain(after.entries()).map(|(key, _)| key);
            let changed = keys.filter(|key| field(&before, key) != field(&after, key));
            let changes = changed.map(|key| (key.clone(), field(&after, key).cloned().unwrap_or_default()));
            let merged = Value::table(now.entries().iter().cloned().chain(changes));
            self.stage().menus.open(menu, merged).map_err(|error| Fault::new(error.to_string()))?;
        }
        Ok(())
    }
}
