//! The work done once per entity per tick or per save: calling a handler and copying plain values.
//!
//! mlua's safe API takes a reference and a protected call for every key and value,
//! which is too slow to copy ten thousand states inside a quarter of a frame.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::Arc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table, ffi, lua_State};
use tilewright_content::Value;
use tilewright_world::CellPos;

use crate::plain::{Flaw, NotPlain};

/// Calls `function`. When it raises an error, `on_error` sees the stack as it was, and the result is Luau's status.
#[inline]
pub(super) fn call<R: FromLuaMulti>(
    lua: &Lua,
    on_error: &Function,
    function: &Function,
    arguments: impl IntoLuaMulti,
) -> mlua::Result<Result<R, c_int>> {
    lua.exec_raw_lua(|raw| {
        let state = raw.state();
        // SAFETY: there is room for what is pushed, errors stay inside `lua_pcall`, and the stack is put back.
        unsafe {
            if ffi::lua_checkstack(state, 4) == 0 {
                return Err(mlua::Error::StackError);
            }
            let top = ffi::lua_gettop(state);
            let result = (|| {
                raw.push(on_error)?;
                raw.push(function)?;
                let count = arguments.push_into_stack_multi(raw)?;
                match ffi::lua_pcall(state, count, ffi::LUA_MULTRET, top + 1) {
                    ffi::LUA_OK => R::from_stack_multi(ffi::lua_gettop(state) - top - 1, raw).map(Ok),
                    status => Ok(Err(status)),
                }
            })();
            ffi::lua_settop(state, top);
            result
        }
    })
}

/// As [`call`] with `this` and `event`. It says whether `event` then holds this number and nothing else.
#[inline]
pub(super) fn call_tick(
    lua: &Lua,
    on_error: &Function,
    handler: &Function,
    this: &Table,
    event: &Table,
    number: f64,
) -> Result<bool, c_int> {
    lua.exec_raw_lua(|raw| {
        let state = raw.state();
        // SAFETY: there is room for what is pushed, errors stay inside `lua_pcall`, and the stack is put back.
        unsafe {
            if ffi::lua_checkstack(state, 8) == 0 {
                return Err(ffi::LUA_ERRERR);
            }
            let top = ffi::lua_gettop(state);
            // Pushing a reference cannot fail.
            _ = (raw.push(on_error), raw.push(event), raw.push(handler), raw.push(this));
            ffi::lua_pushvalue(state, top + 2);
            let status = ffi::lua_pcall(state, 2, 0, top + 1);
            let is_as_it_was = || {
                let next = ffi::lua_rawiter(state, top + 2, 0);
                next >= 0 && ffi::lua_tonumber(state, -1) == number && ffi::lua_rawiter(state, top + 2, next) < 0
            };
            let result = if status == ffi::LUA_OK { Ok(is_as_it_was()) } else { Err(status) };
            ffi::lua_settop(state, top);
            result
        }
    })
}

/// A table with its address, so that it can be fetched from memory before Luau needs it.
pub(crate) struct Located {
    address: *const u8,
    table: Table,
}

impl Located {
    pub fn new(table: Table) -> Located {
        Located { address: table.to_pointer().cast(), table }
    }

    #[inline]
    pub fn first_byte(&self) -> u8 {
        // SAFETY: `table` keeps it alive, Luau moves nothing, and every object begins with its type.
        unsafe { self.address.read() }
    }
}

impl std::ops::Deref for Located {
    type Target = Table;

    #[inline]
    fn deref(&self) -> &Table {
        &self.table
    }
}

/// A Lua copy of a value.
pub(crate) fn write(lua: &Lua, value: &Value, frozen: bool) -> mlua::Result<mlua::Value> {
    // SAFETY: `exec_raw` catches what Luau raises, and `push` leaves exactly one value.
    unsafe { lua.exec_raw((), |state| push(state, value, frozen)) }
}

/// A list of `{ x =, y = }`. The safe API would take longer to build a path than the search takes to find it.
pub(crate) fn write_cells(lua: &Lua, cells: &[CellPos]) -> mlua::Result<mlua::Value> {
    // SAFETY: `exec_raw` catches what Luau raises, room is made first, and only the list is left.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_rawcheckstack(state, 3);
            ffi::lua_createtable(state, cells.len() as c_int, 0);
            for (number, cell) in (1..).zip(cells) {
                ffi::lua_createtable(state, 0, 2);
                for (name, at) in [(c"x", cell.x), (c"y", cell.y)] {
                    ffi::lua_pushnumber(state, at.into());
                    ffi::lua_rawsetfield(state, -2, name.as_ptr());
                }
                ffi::lua_rawseti(state, -2, number);
            }
        })
    }
}

/// A list of numbers.
pub(crate) fn write_numbers(lua: &Lua, numbers: impl ExactSizeIterator<Item = f64>) -> mlua::Result<mlua::Value> {
    // SAFETY: `exec_raw` catches what Luau raises, and only the new table is left.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_createtable(state, numbers.len() as c_int, 0);
            for (index, number) in (1..).zip(numbers) {
                ffi::lua_pushnumber(state, number);
                ffi::lua_rawseti(state, -2, index);
            }
        })
    }
}

/// A behaviour's `self`: the shared `settings` and a copy of `fields`, with `class` as its metatable.
pub(crate) fn write_self(lua: &Lua, class: &Table, settings: &Table, fields: &[(&str, Value)]) -> mlua::Result<Table> {
    // SAFETY: `exec_raw` catches what Luau raises. Its arguments are at 1 and 2, and only the new table is left.
    unsafe {
        lua.exec_raw((class, settings), |state| {
            ffi::lua_createtable(state, 0, fields.len() as c_int + 1);
            ffi::lua_insert(state, 1);
            ffi::lua_rawsetfield(state, 1, c"settings".as_ptr());
            ffi::lua_setmetatable(state, 1);
            for (name, value) in fields {
                ffi::lua_pushlstring(state, name.as_ptr().cast(), name.len());
                push(state, value, false);
                ffi::lua_rawset(state, 1);
            }
        })
    }
}

/// # Safety
/// Must run inside a protected call.
unsafe fn push(state: *mut lua_State, value: &Value, frozen: bool) {
    // SAFETY: room is made first, and each arm leaves one value.
    unsafe {
        ffi::lua_rawcheckstack(state, 3);
        match value {
            Value::Nil => ffi::lua_pushnil(state),
            Value::Bool(value) => ffi::lua_pushboolean(state, c_int::from(*value)),
            Value::Number(number) => ffi::lua_pushnumber(state, *number),
            Value::String(bytes) => drop(ffi::lua_pushlstring(state, bytes.as_ptr().cast(), bytes.len())),
            Value::Table(entries) => {
                let count = entries.len() as c_int;
                let (list, named) = if value.is_list() { (count, 0) } else { (0, count) };
                ffi::lua_createtable(state, list, named);
                for (key, value) in entries.iter() {
                    push(state, key, frozen);
                    push(state, value, frozen);
                    ffi::lua_rawset(state, -3);
                }
                ffi::lua_setreadonly(state, -1, c_int::from(frozen));
            }
        }
    }
}

/// Runs `read`, which must not raise, with `value` or its field `key` on top of the stack.
#[inline]
fn with_value<R>(
    lua: &Lua,
    value: impl mlua::IntoLua,
    key: Option<&mlua::LuaString>,
    read: impl FnOnce(*mut lua_State) -> R,
) -> Option<R> {
    lua.exec_raw_lua(|raw| {
        let state = raw.state();
        // SAFETY: there is room for what is pushed, nothing here raises, and the stack is put back.
        unsafe {
            let top = ffi::lua_gettop(state);
            if ffi::lua_checkstack(state, 4) == 0 || raw.push(value).is_err() {
                return None;
            }
            if let Some(key) = key
                && ffi::lua_istable(state, -1) != 0
                && raw.push(key).is_ok()
            {
                ffi::lua_rawget(state, -2);
            }
            let result = read(state);
            ffi::lua_settop(state, top);
            Some(result)
        }
    })
}

/// # Safety
/// There must be a value at `index`, and it must stay on the stack for as long as the bytes are used.
#[inline]
unsafe fn string_at<'a>(state: *mut lua_State, index: c_int) -> Option<&'a [u8]> {
    // SAFETY: the caller's promise.
    unsafe {
        (ffi::lua_type(state, index) == ffi::LUA_TSTRING).then(|| {
            let mut length = 0;
            let start = ffi::lua_tolstring(state, index, &mut length);
            std::slice::from_raw_parts(start.cast(), length)
        })
    }
}

const BYTES_PER_ENTRY: usize = 32;

/// Copies values out of one VM.
pub(crate) struct Reader {
    /// How many more entries it may copy. Tables that share their parts could otherwise unfold without end.
    pub allowance: usize,
    /// What it could not copy.
    pub flaws: Vec<NotPlain>,
    path: Vec<Value>,
    open_tables: Vec<*const c_void>,
    entries: Vec<(Value, Value)>,
    /// The same keys come up in every instance, so recent short strings are shared.
    recent: [Option<Arc<[u8]>>; 64],
}

impl Reader {
    pub const MAX_DEPTH: usize = 48;

    pub fn new() -> Reader {
        Reader {
            allowance: 0,
            flaws: Vec::new(),
            path: Vec::new(),
            open_tables: Vec::new(),
            entries: Vec::new(),
            recent: [const { None }; 64],
        }
    }

    /// A copy of `value`, or of its field `key`. What is not plain data is noted and taken from `previous`.
    pub fn read(
        &mut self,
        lua: &Lua,
        value: impl mlua::IntoLua,
        key: Option<&mlua::LuaString>,
        previous: &Value,
    ) -> Value {
        // SAFETY: `with_value` has put a value on the stack.
        let copy = with_value(lua, value, key, |state| unsafe { self.read_top(state, previous) });
        copy.unwrap_or_else(|| self.refuse(Flaw::TooDeep, previous))
    }

    /// Brings an earlier copy of a table up to date in place, which mostly allocates nothing, and says whether it
    /// changed. Nil counts as an empty table.
    ///
    /// It gives up if the copy is shared, the table's own keys differ, or anything in it is not plain data. The copy is
    /// then partly updated, and still serves as the `previous` of [`Reader::read`].
    #[inline]
    pub fn refresh(
        &mut self,
        lua: &Lua,
        value: &Table,
        key: Option<&mlua::LuaString>,
        copy: &mut Value,
    ) -> Option<bool> {
        // SAFETY: `with_value` has put a value on the stack.
        let changed = with_value(lua, value, key, |state| unsafe { self.refresh_table(state, copy) }).flatten();
        self.flaws.clear();
        changed
    }

    /// # Safety
    /// There must be a value on the stack. It stays there, with nothing above it.
    unsafe fn refresh_table(&mut self, state: *mut lua_State, copy: &mut Value) -> Option<bool> {
        let entries = match copy {
            Value::Table(entries) if !entries.is_empty() => Arc::get_mut(entries)?,
            Value::Table(_) | Value::Nil => &mut [],
            _ => return None,
        };
        // SAFETY: it is a table, and there is room for a key and a value, which each turn of the loop pops.
        unsafe {
            if ffi::lua_istable(state, -1) == 0 || ffi::lua_checkstack(state, 2) == 0 {
                return None;
            }
            self.open_tables.push(ffi::lua_topointer(state, -1));
            let (mut changed, mut seen, mut next) = (Some(false), 0, 0);
            while let Some(so_far) = changed {
                next = ffi::lua_rawiter(state, -1, next);
                if next < 0 {
                    break;
                }
                let index = self.find_key(state, entries, seen);
                changed =
                    index.and_then(|index| self.refresh_entry(state, &mut entries[index].1)).map(|now| now | so_far);
                seen += 1;
                ffi::lua_pop(state, 2);
            }
            self.open_tables.pop();
            changed.filter(|_| seen == entries.len())
        }
    }

    /// The place among some entries of the key below the top of the stack. A list's is `likely`.
    ///
    /// # Safety
    /// There must be a key and a value on the stack.
    #[inline]
    unsafe fn find_key(&mut self, state: *mut lua_State, entries: &[(Value, Value)], likely: usize) -> Option<usize> {
        self.allowance = self.allowance.checked_sub(1)?;
        // SAFETY: the caller's promise.
        unsafe {
            if let Some(name) = string_at(state, -2) {
                self.allowance = self.allowance.checked_sub(name.len() / BYTES_PER_ENTRY)?;
                return Value::position_of(entries, name);
            }
            let key = self.scalar(state, -2)?;
            match entries.get(likely) {
                Some((candidate, _)) if *candidate == key => Some(likely),
                _ => entries.binary_search_by(|(candidate, _)| candidate.cmp(&key)).ok(),
            }
        }
    }

    /// # Safety
    /// There must be a value on the stack. It stays there.
    #[inline]
    unsafe fn refresh_entry(&mut self, state: *mut lua_State, copy: &mut Value) -> Option<bool> {
        // SAFETY: the caller's promise.
        unsafe {
            let allowance = self.allowance;
            match (ffi::lua_type(state, -1), &mut *copy) {
                (ffi::LUA_TNUMBER, Value::Number(old)) => {
                    let new = ffi::lua_tonumber(state, -1);
                    return Some(std::mem::replace(old, new).to_bits() != new.to_bits());
                }
                (ffi::LUA_TSTRING, Value::String(old)) if string_at(state, -1) == Some(old) => {
                    self.allowance = allowance.checked_sub(old.len() / BYTES_PER_ENTRY)?;
                    return Some(false);
                }
                (ffi::LUA_TBOOLEAN, Value::Bool(old)) => {
                    let new = ffi::lua_toboolean(state, -1) != 0;
                    return Some(std::mem::replace(old, new) != new);
                }
                (ffi::LUA_TTABLE, Value::Table(_)) => match self.refresh_table(state, copy) {
                    Some(changed) => return Some(changed),
                    None if self.flaws.is_empty() => self.allowance = allowance,
                    None => return None,
                },
                _ => {}
            }
            let new = self.read_top(state, &Value::Nil);
            self.flaws.is_empty().then(|| *copy = new).map(|()| true)
        }
    }

    /// # Safety
    /// There must be a value on the stack. It stays there.
    unsafe fn read_top(&mut self, state: *mut lua_State, previous: &Value) -> Value {
        // SAFETY: the caller's promise.
        unsafe {
            if let Some(scalar) = self.scalar(state, -1) {
                return scalar;
            }
            let flaw = match ffi::lua_type(state, -1) {
                ffi::LUA_TTABLE => return self.read_table(state, previous),
                ffi::LUA_TSTRING => Flaw::TooLarge,
                ffi::LUA_TFUNCTION => Flaw::Type("a function"),
                ffi::LUA_TTHREAD => Flaw::Type("a coroutine"),
                ffi::LUA_TVECTOR => Flaw::Type("a vector"),
                ffi::LUA_TBUFFER => Flaw::Type("a buffer"),
                _ => Flaw::Type("a native value"),
            };
            self.refuse(flaw, previous)
        }
    }

    /// # Safety
    /// There must be a table on the stack. It stays there.
    unsafe fn read_table(&mut self, state: *mut lua_State, previous: &Value) -> Value {
        // SAFETY: there is room for a key and a value, which each turn of the loop pops.
        unsafe {
            let address = ffi::lua_topointer(state, -1);
            if self.open_tables.contains(&address) {
                return self.refuse(Flaw::Cycle, previous);
            }
            if self.open_tables.len() == Self::MAX_DEPTH || ffi::lua_checkstack(state, 2) == 0 {
                return self.refuse(Flaw::TooDeep, previous);
            }
            self.open_tables.push(address);
            let first = self.entries.len();
            let mut next = 0;
            while self.allowance > 0 {
                next = ffi::lua_rawiter(state, -1, next);
                if next < 0 {
                    break;
                }
                self.allowance -= 1;
                if let Some(key) = self.scalar(state, -2) {
                    let value = self.scalar(state, -1).unwrap_or_else(|| {
                        self.path.push(key.clone());
                        let value = self.read_top(state, previous);
                        self.path.pop();
                        value
                    });
                    if !value.is_nil() {
                        self.entries.push((key, value));
                    }
                } else {
                    self.refuse(Flaw::Key, previous);
                }
                ffi::lua_pop(state, 2);
            }
            self.open_tables.pop();
            if next >= 0 {
                self.entries.truncate(first);
                // Only the outermost table says so, since it is the whole that is too large.
                return if self.path.is_empty() { self.refuse(Flaw::TooLarge, previous) } else { Value::Nil };
            }
            self.entries[first..].sort_unstable_by(|a, b| a.0.cmp(&b.0));
            Value::Table(self.entries.drain(first..).collect())
        }
    }

    /// # Safety
    /// There must be a value at `index`.
    #[inline]
    unsafe fn scalar(&mut self, state: *mut lua_State, index: c_int) -> Option<Value> {
        // SAFETY: the caller's promise, and a string's bytes live as long as it is on the stack.
        unsafe {
            Some(match ffi::lua_type(state, index) {
                ffi::LUA_TNIL => Value::Nil,
                ffi::LUA_TBOOLEAN => Value::Bool(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TNUMBER => Value::Number(ffi::lua_tonumber(state, index)),
                ffi::LUA_TSTRING => Value::String(self.share(string_at(state, index)?)?),
                _ => return None,
            })
        }
    }

    fn share(&mut self, bytes: &[u8]) -> Option<Arc<[u8]>> {
        if bytes.len() > BYTES_PER_ENTRY {
            self.allowance = self.allowance.checked_sub(bytes.len() / BYTES_PER_ENTRY)?;
            return Some(bytes.into());
        }
        let slot = &mut self.recent[(bytes.as_ptr() as usize).wrapping_mul(0x9e37_79b9) >> 16 & 63];
        if slot.as_deref() != Some(bytes) {
            *slot = Some(bytes.into());
        }
        slot.clone()
    }

    #[cold]
    fn refuse(&mut self, flaw: Flaw, previous: &Value) -> Value {
        const REPORTED: usize = 8;
        if self.flaws.len() < REPORTED {
            self.flaws.push(NotPlain { path: self.path.clone(), flaw });
        }
        let found = self.path.iter().try_fold(previous, crate::plain::field);
        found.cloned().unwrap_or_default()
    }
}

/// Luau's `^` calls C's `pow`, whose last digit differs between machines. This one takes its place at link time.
#[cfg(target_os = "linux")]
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
