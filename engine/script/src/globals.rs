//! What each pack keeps with a world outside its chunks: its storage, its random stream and its version.

use std::rc::Rc;

use mlua::Table;
use tilewright_content::{Span, Value};

use crate::host::Host;
use crate::plain::MAX_ENTRIES;
use crate::stage::Stage;
use crate::timers::Timers;
use crate::vm::Vm;

const TIMERS: &str = "timers";

fn key(what: &str, pack: &str) -> String {
    format!("{what}/{pack}")
}

/// Whether a pack has ever been loaded in this world.
pub(crate) fn has_had_pack(stage: &Stage, pack: &str) -> bool {
    stage.globals.contains_key(&key("version", pack))
}

impl Host {
    /// Gives each pack's VM what the stage has kept for it.
    pub fn restore_globals(&self, stage: &mut Stage) {
        let is_loaded = |pack: &str| self.pack(pack).is_some();
        stage.timers = Timers::from_value(stage.globals.get(TIMERS).unwrap_or(&Value::Nil), is_loaded);
        for vm in self.vms() {
            vm.random.seed(stage.world.seed(), &vm.account.pack);
            vm.random.restore(stage.globals.get(&key("random", &vm.account.pack)).unwrap_or(&Value::Nil));
            self.restore_storage(vm, stage);
        }
    }

    fn restore_storage(&self, vm: &Vm, stage: &Stage) {
        let filled = fill_storage(vm, stage.globals.get(&key("storage", &vm.account.pack)).unwrap_or(&Value::Nil));
        vm.has_storage.set(filled.is_ok());
        if let Err(error) = filled {
            vm.account.suspended.set(true);
            self.problems.borrow_mut().unrestored(vm, &error);
        }
    }

    /// Copies storage, random streams and timers into the stage's globals.
    pub fn capture_globals(&self, stage: &mut Stage) {
        for vm in self.vms().filter(|vm| vm.has_storage.get()) {
            let storage_key = key("storage", &vm.account.pack);
            vm.reader.borrow_mut().allowance = MAX_ENTRIES;
            let refresh = |copy| vm.reader.borrow_mut().refresh(&vm.lua, &current_storage(vm), None, copy);
            if stage.globals.get_mut(&storage_key).and_then(refresh).is_none() {
                let storage = self.storage_of(vm, stage);
                stage.globals.insert(storage_key, storage);
            }
            stage.globals.insert(key("random", &vm.account.pack), vm.random.to_value());
        }
        stage.globals.insert(TIMERS.to_owned(), stage.timers.to_value());
    }

    /// A copy of a pack's storage. What is not plain data is reported, and taken from the last copy that was saved.
    pub fn storage_of(&self, vm: &Vm, stage: &Stage) -> Value {
        let previous = stage.globals.get(&key("storage", &vm.account.pack)).unwrap_or(&Value::Nil);
        let mut reader = vm.reader.borrow_mut();
        reader.allowance = MAX_ENTRIES;
        let copy = reader.read(&vm.lua, current_storage(vm), None, previous);
        for flaw in reader.flaws.drain(..) {
            let place = place_of(vm, flaw.path.first().and_then(Value::as_str));
            self.problems.borrow_mut().unsavable(vm, flaw.describe("storage"), place);
        }
        copy
    }

    /// Tells each pack that is new to the world, or at another version than before, and then that the world is loaded.
    pub fn greet_packs(&self) {
        for pack in &self.packs {
            let (version_key, version) = (key("version", &pack.id), Value::from(pack.version.to_string().as_str()));
            let vm = self.vms().find(|vm| vm.account.pack == pack.id);
            // One that cannot hear is told after a later load.
            if vm.is_some_and(|vm| vm.account.suspended.get()) {
                continue;
            }
            let before = self.stage().globals.insert(version_key.clone(), version.clone());
            match (before, vm) {
                (None, _) => drop(self.emit_in(vm, "world_created", Value::table([]))),
                (Some(from), Some(vm)) if from != version && !self.migrate(vm, &from, version.clone()) => {
                    self.stage().globals.insert(version_key, from);
                }
                _ => {}
            }
        }
        self.emit("world_loaded", Value::table([]));
    }

    /// Sends `pack_updated`, and says whether all of the pack's code that ran succeeded. If not, the pack gets its old storage back and is
    /// suspended, so that the next try starts from the same data.
    fn migrate(&self, vm: &Rc<Vm>, from: &Value, to: Value) -> bool {
        const EVENT: &str = "pack_updated";
        let Some(handler) = vm.listeners.first(EVENT) else { return true };
        let (before, failures) = (self.storage_of(vm, &self.stage()), vm.account.failures());
        self.emit_in([vm], EVENT, Value::record([("from", from.clone()), ("to", to)]));
        if vm.account.failures() == failures && !handler.is_suspended() {
            return true;
        }
        let mut stage = self.stage();
        stage.globals.insert(key("storage", &vm.account.pack), before);
        self.restore_storage(vm, &stage);
        vm.account.suspended.set(true);
        self.problems.borrow_mut().unmigrated(&handler, from);
        false
    }
}

/// Files may have kept the table in a local, so it is filled and not replaced. They may also have frozen it, or `_G`.
fn fill_storage(vm: &Vm, saved: &Value) -> mlua::Result<()> {
    let (storage, globals) = (&vm.storage, vm.lua.globals());
    let frozen: Vec<_> = [storage, &globals].into_iter().filter(|table| table.is_readonly()).collect();
    frozen.iter().for_each(|table| table.set_readonly(false));
    storage.set_metatable(None)?;
    storage.clear()?;
    globals.raw_set("storage", storage)?;
    if let Some(entries) = vm.lua.unpack::<Option<Table>>(vm.to_lua(saved)?)? {
        entries.for_each(|name: mlua::Value, value: mlua::Value| storage.raw_set(name, value))?;
    }
    frozen.iter().for_each(|table| table.set_readonly(true));
    Ok(())
}

/// A pack may have put another table in the place of the one that it was given.
fn current_storage(vm: &Vm) -> Table {
    vm.lua.globals().raw_get("storage").unwrap_or_else(|_| vm.storage.clone())
}

/// The first line of a pack's code that mentions a key of its storage.
fn place_of(vm: &Vm, key: Option<&str>) -> Option<Span> {
    let mention = key.map_or("storage".to_owned(), |key| format!("storage.{key}"));
    let pack = vm.pack.as_ref()?;
    let mut files = pack
        .lua
        .iter()
        .filter(|(path, _)| !path.starts_with("tests/"))
        .map(|(_, file)| file)
        .chain(pack.behaviours.values());
    files.find_map(|file| Some(Span::of_line(file, file.text.lines().position(|line| line.contains(&mention))? + 1)))
}
