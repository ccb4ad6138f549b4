//! What an API function may give back.

use std::sync::Arc;

use mlua::{IntoLua, IntoLuaMulti, Lua};
use tilewright_content::Value;
use tilewright_world::EntityId;

/// A function's results: nothing, one [`Output`], or a tuple of them.
pub(crate) trait Returned {
    fn lua_type() -> String;
    fn into_results(self) -> impl IntoLuaMulti;
}

/// One result.
pub(crate) trait Output: Sized {
    fn lua_type() -> String;
    fn into_output(self) -> impl IntoLua;

    fn into_list(list: Vec<Self>) -> impl IntoLua {
        list.into_iter().map(Output::into_output).collect::<Vec<_>>()
    }
}

impl<T: Output> Returned for T {
    fn lua_type() -> String {
        <T as Output>::lua_type()
    }

    #[inline]
    fn into_results(self) -> impl IntoLuaMulti {
        self.into_output()
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))+) => {$(
        impl<$($part: Output),*> Returned for ($($part,)*) {
            fn lua_type() -> String {
                let parts: &[String] = &[$(<$part as Output>::lua_type()),*];
                format!("({})", parts.join(", "))
            }

            #[inline]
            #[allow(clippy::unused_unit)]
            fn into_results(self) -> impl IntoLuaMulti {
                ($(self.$index.into_output(),)*)
            }
        }
    )+};
}

tuples!(() (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

macro_rules! outputs {
    ($($type:ty: $name:literal = |$this:ident| $convert:expr;)+) => {$(
        impl Output for $type {
            fn lua_type() -> String {
                $name.to_owned()
            }

            #[inline]
            fn into_output(self) -> impl IntoLua {
                let $this = self;
                $convert
            }
        }
    )+};
}

outputs! {
    bool: "boolean" = |flag| flag;
    f64: "number" = |number| number;
    u8: "number" = |number| f64::from(number);
    i32: "number" = |number| f64::from(number);
    u32: "number" = |number| f64::from(number);
    u64: "number" = |number| number as f64;
    usize: "number" = |number| number as f64;
    String: "string" = |text| text;
    &'static str: "string" = |text| text;
    Arc<str>: "string" = |text| SharedText(text);
    Value: "any" = |value| Plain(value);
    crate::vm::Name: "string" = |text| text;
    mlua::Value: "any" = |value| value;
}

impl Output for EntityId {
    fn lua_type() -> String {
        "number".to_owned()
    }

    #[inline]
    fn into_output(self) -> impl IntoLua {
        self.0 as f64
    }

    fn into_list(list: Vec<Self>) -> impl IntoLua {
        Ids(list)
    }
}

/// mlua makes a protected call for each entry of a list, which costs more than the search that found it.
struct Ids(Vec<EntityId>);

impl IntoLua for Ids {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        crate::vm::write_numbers(lua, self.0.iter().map(|id| id.0 as f64))
    }
}

impl<T: Output> Output for Option<T> {
    fn lua_type() -> String {
        format!("{}?", <T as Output>::lua_type())
    }

    #[inline]
    fn into_output(self) -> impl IntoLua {
        self.map(Output::into_output)
    }
}

impl<T: Output> Output for Vec<T> {
    fn lua_type() -> String {
        format!("{{ {} }}", <T as Output>::lua_type())
    }

    fn into_output(self) -> impl IntoLua {
        T::into_list(self)
    }
}

struct SharedText(Arc<str>);

impl IntoLua for SharedText {
    #[inline]
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        (*self.0).into_lua(lua)
    }
}

struct Plain(Value);

impl IntoLua for Plain {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        crate::vm::to_lua(lua, &self.0)
    }
}
