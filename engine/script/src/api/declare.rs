//! The one declaration of a Lua function, from which come its binding, its type and its reference entry.

use std::cell::RefMut;
use std::rc::{Rc, Weak};

use tilewright_content::Content;
use tilewright_world::{CellRect, World};

use crate::host::Host;
use crate::stage::Stage;
use crate::vm::Vm;

/// What a VM is for, which decides the tables that it gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Pack,
    /// Runs `scripts/data.lua`.
    Data,
    /// Runs a terrain generator.
    Generator,
    /// Runs a test or the console.
    Guest,
}

/// Who gets a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    Everyone,
    /// Tests and the console.
    Guests,
    /// Terrain generators.
    Generators,
    /// The pack that is loaded as the shell.
    Shell,
}

/// A global table of functions.
pub(crate) struct ApiTable {
    pub name: &'static str,
    /// What it is for, in Markdown.
    pub doc: &'static str,
    pub audience: Audience,
    /// A table may be declared in several files.
    pub parts: &'static [&'static [ApiFunction]],
}

impl ApiTable {
    pub fn functions(&self) -> impl Iterator<Item = &'static ApiFunction> + use<> {
        self.parts.iter().copied().flatten()
    }
}

pub(crate) struct ApiFunction {
    /// As written in Rust, so perhaps with `r#`.
    pub identifier: &'static str,
    pub doc: &'static str,
    pub params: &'static [ApiParam],
    /// Its results, in Luau's syntax.
    pub returns: fn() -> String,
    pub bind: fn(&Rc<Vm>, &'static str) -> mlua::Result<mlua::Function>,
}

pub(crate) struct ApiParam {
    pub identifier: &'static str,
    pub lua_type: fn() -> String,
    /// The kind of definition whose whole id it is.
    pub id_of: Option<&'static str>,
}

pub(crate) fn lua_name(identifier: &'static str) -> &'static str {
    identifier.trim_start_matches("r#")
}

/// Why a call was refused, in plain words. Any error converts into one.
#[derive(Debug)]
pub(crate) struct Refusal(pub String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        Refusal(error.to_string())
    }
}

pub(crate) type Result<T> = std::result::Result<T, Refusal>;

/// Refuses the call.
pub(crate) fn refuse<T>(message: impl Into<String>) -> Result<T> {
    Err(Refusal(message.into()))
}

#[cold]
fn no_world(is_running: bool) -> Refusal {
    let at_top_level = "this cannot be used at a file's top level, which only declares: call it inside a handler";
    Refusal(if is_running { "there is no world to use here" } else { at_top_level }.into())
}

/// Who is calling.
pub(crate) struct Cx {
    pub vm: Rc<Vm>,
    pub host: Rc<Host>,
}

impl Cx {
    #[inline(always)]
    pub fn of(vm: &Weak<Vm>) -> mlua::Result<Cx> {
        let cx = vm.upgrade().and_then(|vm| Some(Cx { host: vm.host()?, vm }));
        let Some(cx) = cx else { return Err(mlua::Error::CallbackDestructed) };
        Ok(cx)
    }

    /// The running game. Let go of it before anything calls into Lua.
    #[inline(always)]
    pub fn stage(&self) -> Result<RefMut<'_, Stage>> {
        let running = self.host.declaring.get() == 0;
        match RefMut::filter_map(self.host.stage.borrow_mut(), |stage| stage.as_mut().filter(|_| running)) {
            Ok(stage) => Ok(stage),
            Err(_) => Err(no_world(running)),
        }
    }

    /// Changes the game, and queues the messages that the change causes.
    pub fn change<T, E: Into<Refusal>>(
        &self,
        change: impl FnOnce(&mut Stage) -> std::result::Result<T, E>,
    ) -> Result<T> {
        let result = change(&mut *self.stage()?);
        self.host.absorb_events();
        result.map_err(Into::into)
    }

    /// As [`Cx::change`], for a write to an area, which stays active from then on if a test or the console made it.
    pub fn change_at<T, E: Into<Refusal>>(
        &self,
        area: CellRect,
        change: impl FnOnce(&mut World) -> std::result::Result<T, E>,
    ) -> Result<T> {
        self.change(|stage| {
            let result = change(&mut stage.world);
            if result.is_ok() && self.vm.role == Role::Guest {
                stage.world.pin(area);
            }
            result
        })
    }

    /// Passes on a result of other packs' handlers, unless the caller has been stopped meanwhile.
    pub fn unless_stopped<T>(&self, result: T) -> Result<T> {
        self.host.meter().poll().map_or(Ok(result), |overrun| Err(overrun.into()))
    }

    pub fn content(&self) -> Result<&Content> {
        self.host.needs_content.set(true);
        self.host.content.as_deref().ok_or_else(|| Refusal("definitions are not loaded yet".into()))
    }
}

/// Declares Lua functions as `FUNCTIONS`.
///
/// Each takes `&Cx` and then its parameters, whose types implement `Param` and check what a script passes. It gives a
/// `Result` of something that implements `Returned`; `#[returns = "…"]` states a more exact Luau type for that.
macro_rules! functions {
    ($(
        $(#[doc = $doc:literal])+
        $(#[returns = $returns:literal])?
        fn $name:ident($cx:ident: &Cx $(, $param:ident: $type:ty)* $(,)?) -> Result<$result:ty> $body:block
    )+) => {
        $(
            #[inline]
            #[allow(clippy::too_many_arguments)]
            fn $name($cx: &$crate::api::Cx $(, $param: $type)*) -> $crate::api::Result<$result> $body
        )+

        pub(super) const FUNCTIONS: &[$crate::api::ApiFunction] = &[$($crate::api::ApiFunction {
            identifier: stringify!($name),
            doc: concat!($($doc, "\n"),+),
            params: &[$($crate::api::ApiParam {
                identifier: stringify!($param),
                lua_type: <$type as $crate::api::Param>::lua_type,
                id_of: <$type as $crate::api::Param>::ID_OF,
            }),*],
            returns: || $crate::api::functions!(@returns $result $(, $returns)?),
            bind: |vm, table| {
                let weak = std::rc::Rc::downgrade(vm);
                vm.lua.create_function(move |_, mut _arguments: $crate::vm::Arguments| {
                    let cx = $crate::api::Cx::of(&weak)?;
                    #[allow(unused_mut)]
                    let mut call = || {
                        self::$name(&cx $(, $crate::api::Param::take(&mut _arguments, stringify!($param), &cx)?)*)
                    };
                    call().map($crate::api::Returned::into_results).map_err(|refusal| {
                        let name = $crate::api::lua_name(stringify!($name));
                        mlua::Error::runtime(format!("{table}.{name}: {}", refusal.0))
                    })
                })
            },
        }),+];
    };
    (@returns $result:ty) => { <$result as $crate::api::Returned>::lua_type() };
    (@returns $result:ty, $returns:literal) => { $returns.to_owned() };
}

pub(crate) use functions;
