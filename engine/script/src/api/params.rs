//! What an API function may take. Each type checks what a script passed, and says what is wrong with it.

use mlua::Function;
use tilewright_content::Value;
use tilewright_world::{CellPos, EntityId};

use super::{Cx, Refusal, Result, Role, lua_name, refuse};
use crate::instances::Holder;
use crate::vm::{Arguments, Glance};

pub(crate) trait Param: Sized {
    /// The kind of definition whose whole id it is.
    const ID_OF: Option<&'static str> = None;

    /// In Luau's syntax.
    fn lua_type() -> String;
    fn read(value: mlua::Value, name: &'static str, cx: &Cx) -> Result<Self>;

    /// A short cut for what [`Param::read`] would accept. Whatever it declines is left to that.
    #[inline(always)]
    fn at_a_glance(_: Glance, _: &Cx) -> Option<Self> {
        None
    }

    /// Reads the next argument of a call.
    #[inline(always)]
    fn take(arguments: &mut Arguments, name: &'static str, cx: &Cx) -> Result<Self> {
        match Self::at_a_glance(arguments.advance(), cx) {
            Some(param) => Ok(param),
            None => Self::read(arguments.current(&cx.vm.lua)?, name, cx),
        }
    }
}

/// "`x` must be a number, not a string".
#[cold]
pub(crate) fn expected(name: &'static str, wanted: &str, value: &mlua::Value) -> Refusal {
    let given = match value {
        mlua::Value::Nil => "nil".to_owned(),
        mlua::Value::Number(number) if number.is_nan() => "NaN".to_owned(),
        mlua::Value::Number(number) if number.is_infinite() => "infinity".to_owned(),
        mlua::Value::Number(_) | mlua::Value::Integer(_) | mlua::Value::Boolean(_) => {
            value.to_string().unwrap_or_default()
        }
        other => format!("a {}", other.type_name()),
    };
    Refusal(format!("`{}` must be {wanted}, not {given}", lua_name(name)))
}

#[inline]
fn number(value: &mlua::Value) -> Option<f64> {
    match *value {
        mlua::Value::Integer(whole) => Some(whole as f64),
        mlua::Value::Number(number) if number.is_finite() => Some(number),
        _ => None,
    }
}

/// Declares the types of parameters: each with its Luau type, and how it is read.
macro_rules! params {
    ($($(#[$doc:meta])* $type:ty: $lua_type:literal = |$value:ident, $name:ident, $cx:pat_param| $read:expr;)+) => {$(
        $(#[$doc])*
        impl $crate::api::Param for $type {
            fn lua_type() -> String {
                $lua_type.to_owned()
            }

            #[inline]
            fn read($value: mlua::Value, $name: &'static str, $cx: &$crate::api::Cx) -> $crate::api::Result<Self> {
                $read
            }
        }
    )+};
}

pub(crate) use params;

/// Declares the parameters that are numbers: each with what it must be, and how a number becomes one.
macro_rules! numbers {
    ($($(#[$doc:meta])* $type:ty: $wanted:literal = |$number:ident| $convert:expr;)+) => {$(
        $(#[$doc])*
        impl Param for $type {
            fn lua_type() -> String {
                "number".to_owned()
            }

            #[inline(always)]
            fn at_a_glance(glance: Glance, _: &Cx) -> Option<Self> {
                if let Glance::Number($number) = glance { $convert } else { None }
            }

            fn read(value: mlua::Value, name: &'static str, cx: &Cx) -> Result<Self> {
                let read = number(&value).and_then(|number| Self::at_a_glance(Glance::Number(number), cx));
                read.ok_or_else(|| expected(name, $wanted, &value))
            }
        }
    )+};
}

#[inline(always)]
fn whole(number: f64, most: f64) -> Option<i64> {
    ((0.0..=most).contains(&number) && number as i64 as f64 == number).then_some(number as i64)
}

numbers! {
    f64: "a finite number" = |number| number.is_finite().then_some(number);
    u8: "a whole number from 0 to 255" = |number| whole(number, 255.0).map(|whole| whole as u8);
    u32: "a whole number from 0 to 2^32" = |number| whole(number, u32::MAX.into()).map(|whole| whole as u32);
    usize: "a whole number, 0 or more" = |number| whole(number, u32::MAX.into()).map(|whole| whole as usize);
    /// It may be that of an entity which is gone: see [`Living`].
    EntityId: "an entity's id" = |number| whole(number, 9e15).map(|whole| EntityId(whole as u64));
}

/// A table of plain data, such as an event.
pub(crate) struct Record(pub Value);

impl Record {
    /// An empty table stands for one that was left out.
    pub fn or_empty(record: Option<Record>) -> Value {
        record.map_or_else(|| Value::table([]), |record| record.0)
    }
}

/// An entity that exists.
pub(crate) struct Living(pub EntityId);

/// The name of a message that a script sends.
pub(crate) struct Message(pub String);

params! {
    bool: "boolean" = |value, name, _| value.as_boolean().ok_or_else(|| expected(name, "true or false", &value));
    String: "string" = |value, name, _| with_text(&value, name, |text| Ok(text.to_owned()));
    Function: "(...any) -> ...any" = |value, name, _| match value {
        mlua::Value::Function(function) => Ok(function),
        other => Err(expected(name, "a function", &other)),
    };
    /// Any plain data, nil included.
    Value: "any" = |value, name, cx| {
        cx.vm.to_plain(value).map_err(|flaw| Refusal(format!("{}, but must be plain data", flaw.describe(name))))
    };
    Record: "{}" = |value, name, cx| match value {
        mlua::Value::Table(_) => Value::read(value, name, cx).map(Record),
        other => Err(expected(name, "a table", &other)),
    };
    Living: "number" = |value, name, cx| {
        let id = EntityId::read(value, name, cx)?;
        cx.stage()?.world.entity(id)?;
        Ok(Living(id))
    };
    Message: "string" = |value, name, cx| {
        let message = String::read(value, name, cx)?;
        if message.contains(':') || cx.vm.role == Role::Guest {
            return Ok(Message(message));
        }
        refuse(format!("bare names are the engine's: call it `{}:{message}`", cx.vm.account.pack))
    };
    /// An entity's id, a cell `{ x =, y =, z = }`, or a behaviour's `self`.
    Holder: "number | {}" = |value, name, cx| read_holder(value, name, cx);
}

impl<T: Param> Param for Option<T> {
    const ID_OF: Option<&'static str> = T::ID_OF;

    fn lua_type() -> String {
        let inner = T::lua_type();
        if inner.contains(" | ") || inner.contains("->") { format!("({inner})?") } else { format!("{inner}?") }
    }

    #[inline(always)]
    fn at_a_glance(glance: Glance, cx: &Cx) -> Option<Self> {
        if matches!(glance, Glance::Nil) { Some(None) } else { T::at_a_glance(glance, cx).map(Some) }
    }

    #[inline]
    fn read(value: mlua::Value, name: &'static str, cx: &Cx) -> Result<Self> {
        if value.is_nil() { Ok(None) } else { T::read(value, name, cx).map(Some) }
    }
}

/// Lends a string without copying it.
#[inline]
pub(crate) fn with_text<T>(value: &mlua::Value, name: &'static str, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    const LONGEST: usize = 64 << 10;
    let text = value.as_string().ok_or_else(|| expected(name, "a string", value))?.as_bytes();
    if text.len() > LONGEST {
        return refuse(format!("`{}` is longer than {} KiB", lua_name(name), LONGEST >> 10));
    }
    read(&String::from_utf8_lossy(&text))
}

fn read_holder(value: mlua::Value, name: &'static str, cx: &Cx) -> Result<Holder> {
    let table = match &value {
        mlua::Value::Table(table) => table,
        _ if number(&value).is_some() => return Ok(Holder::Entity(Living::read(value, name, cx)?.0)),
        other => return Err(expected(name, "an entity's id or a cell such as `{ x = 1, y = 2 }`", other)),
    };
    if let Some(Living(id)) = Param::read(table.raw_get("id")?, "id", cx)? {
        return Ok(Holder::Entity(id));
    }
    let cell = CellPos::containing(f64::read(table.raw_get("x")?, "x", cx)?, f64::read(table.raw_get("y")?, "y", cx)?);
    block_holder(cx, cell, Param::read(table.raw_get("z")?, "z", cx)?)
}

/// The block that `world.get` would name.
pub(crate) fn block_holder(cx: &Cx, cell: CellPos, z: Option<usize>) -> Result<Holder> {
    Ok(Holder::Cell(cell, cx.stage()?.world.placed(cell, z)?.z as u8))
}
