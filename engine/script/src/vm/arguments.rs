//! A call's arguments, read where they lie on Luau's stack.
//!
//! Most are numbers, and passing each through `mlua::Value` was a third of the cost of a scripted tick.

#![allow(unsafe_code)]

use std::ffi::c_int;

use mlua::state::RawLua;
use mlua::{FromLua, FromLuaMulti, Lua, MultiValue, ffi, lua_State};

/// For use only as the parameter of a function made by `create_function`, until that returns.
pub(crate) struct Arguments {
    state: *mut lua_State,
    /// The index of the last one taken, and of the last one.
    taken: c_int,
    last: c_int,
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

    #[inline]
    unsafe fn from_stack_multi(count: c_int, lua: &RawLua) -> mlua::Result<Self> {
        // SAFETY: mlua calls this with the arguments on top of the stack, where they stay during the call.
        let last = unsafe { ffi::lua_gettop(lua.state()) };
        Ok(Arguments { state: lua.state(), taken: last - count, last })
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
        // SAFETY: the index is that of an argument, and a string's bytes live as long as it is on the stack.
        unsafe {
            match ffi::lua_type(self.state, self.taken) {
                ffi::LUA_TNUMBER => Glance::Number(ffi::lua_tonumber(self.state, self.taken)),
                ffi::LUA_TNIL => Glance::Nil,
                ffi::LUA_TSTRING => {
                    let mut length = 0;
                    let start = ffi::lua_tolstring(self.state, self.taken, &mut length);
                    Glance::Text(std::slice::from_raw_parts(start.cast(), length))
                }
                _ => Glance::Other,
            }
        }
    }

    /// The argument that [`Arguments::advance`] last moved to.
    pub fn current(&self, lua: &Lua) -> mlua::Result<mlua::Value> {
        if self.taken > self.last {
            return Ok(mlua::Nil);
        }
        // SAFETY: the index is that of an argument of the running call.
        lua.exec_raw_lua(|raw| unsafe { mlua::Value::from_stack(self.taken, raw) })
    }
}
