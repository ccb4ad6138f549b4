//! One sandboxed Luau VM.

mod arguments;
mod compile;
mod fault;
mod raw;
mod require;
mod stdlib;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use mlua::chunk::ChunkMode;
use mlua::{
    FromLuaMulti, Function, InterruptHandle, IntoLua, IntoLuaMulti, Lua, LuaOptions, LuaString, Table, VmState,
};
use rustc_hash::FxHashMap;
use tilewright_content::{Pack, SourceFile, Value};
use tilewright_luau as _;

pub(crate) use self::arguments::{Arguments, Glance, Name};
pub(crate) use self::compile::{Bytecodes, PerFile, compile, compile_with};
pub(crate) use self::fault::{Fault, Files, Reported};
pub(crate) use self::raw::{Located, Reader, write_cells, write_numbers, write_self};
use self::require::Modules;
pub(crate) use self::stdlib::{Random, engine_chunk};
use crate::api::{self, Role};
use crate::budget::{self, Account, Meter};
use crate::events::Listeners;
use crate::guest::GuestState;
use crate::host::{Host, Purpose};
use crate::plain::{MAX_ENTRIES, MAX_PACK_ENTRIES, NotPlain};

pub(crate) struct Vm {
    pub lua: Lua,
    /// `None` for the console.
    pub pack: Option<Arc<Pack>>,
    pub role: Role,
    pub account: Rc<Account>,
    /// A test or the console outlives a reload, and is then pointed at the new host.
    pub host: RefCell<Weak<Host>>,
    pub files: Rc<Files>,
    pub random: Rc<Random>,
    pub listeners: Listeners,
    /// What `content.get` has handed out, by the address of the definition.
    pub definitions: RefCell<FxHashMap<usize, mlua::Value>>,
    /// Its memory when a collection last found it within its budget.
    pub judged_memory: Cell<usize>,
    pub reader: RefCell<Reader>,
    /// How many more entries the copies of its instances' states may take.
    pub state_room: Cell<usize>,
    pub state_key: LuaString,
    /// The table that the global `storage` starts as.
    pub storage: Table,
    /// Whether `storage` has been given what the world kept. Until then it must not be saved over that.
    pub has_storage: Cell<bool>,
    /// The name of each block that it has been given, by number.
    pub block_names: RefCell<Vec<Option<Name>>>,
    /// How many entities it has spawned.
    pub spawned: Cell<u64>,
    /// The bytes of `data` that it has put in stacks since they were last counted.
    pub added_stack_data: Cell<usize>,
    /// Made for its first `contact`.
    pub contact_relay: OnceCell<Function>,
    pub guest: GuestState,
    /// The error handler, which leaves its description in `fault`.
    pub on_error: Function,
    fault: Rc<Cell<Option<Box<Fault>>>>,
    modules: Modules,
}

impl Vm {
    pub fn new(host: &Rc<Host>, pack: Option<Arc<Pack>>, role: Role) -> mlua::Result<Rc<Vm>> {
        let lua = Lua::new_with(stdlib::libraries(), LuaOptions::new())?;
        let (files, random) = (Rc::<Files>::default(), Rc::new(Random::new()));
        let fault = Rc::<Cell<_>>::default();
        let name = pack.as_ref().map_or(tilewright_world::Hold::CONSOLE.into(), |pack| pack.id.clone());
        let meter = &host.shared.meter;
        lua.enable_jit(host.purpose == Purpose::Play);
        stdlib::install(&lua, meter, &random)?;

        let (shared, silent) =
            (host.shared.clone(), host.purpose != Purpose::Play && !matches!(role, Role::Data | Role::Generator));
        let show = move |pack: &str, line: &str| {
            if !silent {
                shared.print(pack, line);
            }
        };
        lua.globals().set("print", stdlib::print(&lua, name.clone(), show)?)?;

        let (known_files, slot) = (files.clone(), fault.clone());
        let on_error = lua.create_function(move |lua, error: mlua::Value| {
            slot.set(Some(Fault::capture(lua, &known_files, &error)));
            Ok(())
        })?;
        let vm = Rc::new(Vm {
            state_room: Cell::new(MAX_PACK_ENTRIES),
            state_key: lua.create_string("state")?,
            storage: lua.create_table()?,
            has_storage: Cell::new(false),
            block_names: RefCell::default(),
            spawned: Cell::new(0),
            added_stack_data: Cell::new(0),
            contact_relay: OnceCell::new(),
            guest: GuestState::default(),
            lua,
            pack,
            role,
            account: Account::new(name, (role == Role::Guest).then_some(budget::GUEST_TIME)),
            host: RefCell::new(Rc::downgrade(host)),
            files,
            random,
            listeners: Listeners::default(),
            definitions: RefCell::default(),
            judged_memory: Cell::new(0),
            reader: RefCell::new(Reader::new()),
            on_error,
            fault,
            modules: Modules::default(),
        });
        api::install(&vm, host)?;
        require::install(&vm)?;
        vm.seal()?;
        vm.guard(meter.clone())?;
        Ok(vm)
    }

    /// Freezes the libraries and gives the pack's files a table of globals of their own.
    fn seal(&self) -> mlua::Result<()> {
        let libraries = self.lua.globals();
        self.lua.sandbox(true)?;
        let globals = self.lua.globals();
        globals.raw_set("_G", &globals)?;
        // Luau assumes that a global never changes once a file has loaded. A pack that makes one loses that speed.
        let assign = self.lua.create_function(|_, (globals, name, value): (Table, mlua::Value, mlua::Value)| {
            globals.set_safeenv(false);
            globals.raw_set(name, value)
        })?;
        let metatable = self.lua.create_table()?;
        metatable.set("__index", libraries)?;
        metatable.set("__newindex", assign)?;
        metatable.set_readonly(true);
        globals.set_metatable(Some(metatable))?;

        let reason = match self.role {
            Role::Guest => "`storage` belongs to a pack's own code: read it with `test.storage(pack)`",
            Role::Generator => "a generator has no `storage`: a chunk depends only on the seed and its place",
            _ => "`storage` cannot be used at a file's top level, which only declares: use it inside a handler",
        };
        let refuse = self.lua.create_function(move |_, ()| Err::<(), _>(mlua::Error::runtime(reason)))?;
        let storage = &self.storage;
        let traps = ["__index", "__newindex", "__iter", "__len"].map(|name| (name, &refuse));
        storage.set_metatable(Some(self.lua.create_table_from(traps)?))?;
        globals.raw_set("storage", storage)
    }

    fn guard(&self, meter: Rc<Meter>) -> mlua::Result<()> {
        self.lua.set_memory_limit(2 * budget::MEMORY)?;
        let own_handle = Rc::new(OnceCell::<InterruptHandle>::new());
        let handle = own_handle.clone();
        let interrupt = self.lua.set_interrupt_oneshot(move |_| {
            let Some(overrun) = meter.poll() else { return Ok(VmState::Continue) };
            // Firing again at once is what keeps a loop from catching the error and going on.
            handle.get().map(InterruptHandle::arm);
            Err(mlua::Error::external(overrun))
        });
        budget::watch(own_handle.get_or_init(|| interrupt).clone());
        Ok(())
    }

    #[inline]
    pub fn host(&self) -> Option<Rc<Host>> {
        self.host.borrow().upgrade()
    }

    /// A file's top level, as a function.
    pub fn load(&self, bytecodes: &Bytecodes, file: &Arc<SourceFile>) -> Result<Function, Box<Fault>> {
        let bytecode = bytecodes.of(file).map_err(|cause| Fault { cause: Some(*cause), ..Fault::default() })?;
        self.files.0.borrow_mut().insert(file.name.clone(), file.clone());
        let chunk = self.lua.load(&*bytecode).set_name(format!("@{}", file.name)).set_mode(ChunkMode::Binary);
        Ok(chunk.into_function()?)
    }

    #[inline]
    pub fn call<R: FromLuaMulti>(&self, function: &Function, arguments: impl IntoLuaMulti) -> Result<R, Box<Fault>> {
        raw::call(&self.lua, &self.on_error, function, arguments)?.map_err(|status| self.fault_of(status))
    }

    /// Calls a `tick` handler, and says whether its event still holds `dt` and nothing else.
    #[inline]
    pub fn call_tick(&self, handler: &Function, this: &Table, event: &Table, dt: f64) -> Result<bool, Box<Fault>> {
        raw::call_tick(&self.lua, &self.on_error, handler, this, event, dt).map_err(|status| self.fault_of(status))
    }

    #[cold]
    fn fault_of(&self, status: std::ffi::c_int) -> Box<Fault> {
        let mut fault = self.take_fault();
        fault.out_of_memory |= status == mlua::ffi::LUA_ERRMEM;
        fault
    }

    /// What `on_error` last saw. It does not get to run when the memory or the stack has run out.
    pub fn take_fault(&self) -> Box<Fault> {
        self.fault.take().unwrap_or_else(|| Fault::new("stack overflow"))
    }

    pub fn to_lua(&self, value: &Value) -> mlua::Result<mlua::Value> {
        raw::write(&self.lua, value, false)
    }

    pub fn to_frozen(&self, value: &Value) -> mlua::Result<mlua::Value> {
        raw::write(&self.lua, value, true)
    }

    /// A copy of a value that must be plain data through and through.
    pub fn to_plain(&self, value: impl IntoLua) -> Result<Value, NotPlain> {
        let mut reader = self.reader.borrow_mut();
        reader.allowance = MAX_ENTRIES;
        let copy = reader.read(&self.lua, value, None, &Value::Nil);
        reader.flaws.drain(..).next().map_or(Ok(copy), Err)
    }
}

pub(crate) fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<mlua::Value> {
    raw::write(lua, value, false)
}
