//! A call's arguments, read where they lie on Luau's stack, and the names that it gives back.
//!
//! Most are numbers, and passing each through `mlua::Value` was a third of the cost of a scripted tick.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::rc::Rc;

use mlua::state::RawLua;
use mlua::{FromLua, FromLuaMulti, IntoLua, Lua, LuaString, MultiValue, ffi, lua_State};

/// For use only as the parameter of a function made by `create_function`, until that returns.
pub(crate) struct Arguments {
    state: *mut lua_State,
    /// The index of the last one taken, and of the last one. As whole words they stay in registers.
    taken: isize,
    last: isize,
}

/// An argument, if it is of a sort that is cheap to look at.
#[derive(Clone, Copy)]
pub(crate) enum Glance<'a> {
    Nil,
    Number(f64),
    Text(&'a [u8]),
    Other,
}

impl FromLuaMulti for Arguments {
    fn from_lua_multi(_: MultiValue, _: &Lua) -> mlua::Result<Self> {
        Err(mlua::Error::runtime("arguments can be read only from the stack"))
    }

    #[inline(always)]
    unsafe fn from_stack_multi(count: c_int, lua: &RawLua) -> mlua::Result<Self> {
        // SAFETY: mlua calls this with the arguments on top of the stack, where they stay during the call.
        let last = unsafe { ffi::lua_gettop(lua.state()) };
        Ok(Arguments { state: lua.state(), taken: (last - count) as isize, last: last as isize })
    }
}

impl Arguments {
    /// Moves on to the next argument. Those that were left out are nil.
    #[inline(always)]
    pub fn advance(&mut self) -> Glance<'_> {
        self.taken += 1;
        if self.taken > self.last {
            return Glance::Nil;
        }
        let index = self.taken as c_int;
        // SAFETY: the index is that of an argument, and a string's bytes live as long as it is on the stack.
        unsafe {
            match ffi::lua_type(self.state, index) {
                ffi::LUA_TNUMBER => Glance::Number(ffi::lua_tonumber(self.state, index)),
                ffi::LUA_TNIL => Glance::Nil,
                ffi::LUA_TSTRING => {
                    let mut length = 0;
                    let start = ffi::lua_tolstring(self.state, index, &mut length);
                    Glance::Text(std::slice::from_raw_parts(start.cast(), length))
                }
                _ => Glance::Other,
            }
        }
    }

    /// The argument that [`Arguments::advance`] last moved to.
    #[inline(always)]
    pub fn current(&self, lua: &Lua) -> mlua::Result<mlua::Value> {
        if self.taken > self.last {
            return Ok(mlua::Nil);
        }
        let index = self.taken as c_int;
        // SAFETY: the index is that of an argument of the running call.
        lua.exec_raw_lua(move |raw| unsafe { mlua::Value::from_stack(index, raw) })
    }
}

/// A string that is given back again and again. Cloning mlua's own reference was a quarter of `world.get`.
#[derive(Clone)]
pub(crate) struct Name(pub Rc<LuaString>);

impl IntoLua for Name {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        (&*self.0).into_lua(lua)
    }

    #[inline(always)]
    unsafe fn push_into_stack(self, lua: &RawLua) -> mlua::Result<()> {
        // SAFETY: the caller has made room for one value.
        unsafe { lua.push(&*self.0) }
    }
}
