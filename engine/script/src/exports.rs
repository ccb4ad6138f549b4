//! Calls between packs: the functions that a `main.lua` returns run in their own pack, and only plain values cross.

use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, MultiValue, Table};
use tilewright_content::{Pack, Span};

use crate::budget::Unit;
use crate::host::Host;
use crate::vm::{Reported, Vm};

/// A pack's id and the name of one of its functions.
pub(crate) type ExportName = (Arc<str>, String);

/// An exported function, ready to call.
pub(crate) struct Export {
    vm: Rc<Vm>,
    function: Function,
    unit: Rc<Unit>,
}

/// What `require("@pack")` gives to `caller`. Its functions find their originals by name, so they outlive a reload.
pub(crate) fn proxy(host: &Rc<Host>, caller: &Rc<Vm>, pack: &Arc<Pack>) -> mlua::Result<Table> {
    let proxy = caller.lua.create_table()?;
    if let Some((vm, exports)) = exported(host, pack)? {
        for (key, value) in exports.pairs::<mlua::Value, mlua::Value>().collect::<mlua::Result<Vec<_>>>()? {
            let Some(name) = key.as_string().map(|name| name.to_string_lossy()) else { continue };
            if value.is_function() {
                let (weak, key) = (Rc::downgrade(caller), (pack.id.clone(), name.clone()));
                let forward = move |_: &mlua::Lua, arguments| {
                    let caller = weak.upgrade().ok_or(mlua::Error::CallbackDestructed)?;
                    let called = call(&caller, &key, arguments);
                    called.map_err(|message| mlua::Error::runtime(format!("{}.{}: {message}", key.0, key.1)))
                };
                proxy.raw_set(name, caller.lua.create_function(forward)?)?;
            } else if let Ok(constant) = vm.to_plain(value) {
                proxy.raw_set(name, caller.to_frozen(&constant)?)?;
            }
        }
    }
    proxy.set_readonly(true);
    Ok(proxy)
}

fn exported(host: &Rc<Host>, pack: &Arc<Pack>) -> mlua::Result<Option<(Rc<Vm>, Table)>> {
    let main = host.load_main(pack).map_err(|problem| mlua::Error::external(Reported(*problem)))?;
    Ok(main.and_then(|(vm, value)| Some((vm, value.as_table()?.clone()))))
}

fn find(host: &Rc<Host>, key: &ExportName) -> Option<Rc<Export>> {
    if let Some(export) = host.exports.borrow().get(key) {
        return Some(export.clone());
    }
    let (pack, name) = (host.pack(&key.0)?, &key.1);
    let (vm, exports) = exported(host, pack).ok()??;
    let function: Function = exports.raw_get(name.as_str()).ok()?;
    let origin = vm.origin_of(&function).or_else(|| Some(Span::of_line(pack.lua.get("scripts/main")?, 1)));
    let label = format!("{}.{name}", pack.id);
    let unit = Unit::new(&vm.account, format!("the function `{label}`"), label, origin);
    let export = Rc::new(Export { vm, function, unit });
    host.exports.borrow_mut().insert(key.clone(), export.clone());
    Some(export)
}

fn call(caller: &Vm, key: &ExportName, arguments: MultiValue) -> Result<MultiValue, String> {
    let host = caller.host().ok_or("the game has ended")?;
    let export = find(&host, key).ok_or("the pack no longer has this function")?;
    if export.unit.is_suspended() {
        return Err("it is suspended until the next reload".into());
    }
    let arguments = copy(arguments, caller, &export.vm, "argument")?;
    let called = host.nested(|| host.run(&export.unit, &export.vm, || export.vm.call(&export.function, arguments)));
    let results = called.map_err(|overrun| overrun.to_string())?.map_err(|fault| match &fault.span {
        Some(span) => format!("{} (at {}:{})", fault.message, span.file.name, span.line_and_column().0),
        None => fault.message,
    })?;
    copy(results, &export.vm, caller, "result")
}

fn copy(values: MultiValue, from: &Vm, to: &Vm, what: &str) -> Result<MultiValue, String> {
    let copy_one = |(index, value): (usize, mlua::Value)| {
        let root = || format!("{what} {}", index + 1);
        let refuse =
            |flaw: crate::plain::NotPlain| format!("{}; only plain data crosses between packs", flaw.describe(&root()));
        to.to_lua(&from.to_plain(value).map_err(refuse)?).map_err(|error| error.to_string())
    };
    values.into_iter().enumerate().map(copy_one).collect()
}
