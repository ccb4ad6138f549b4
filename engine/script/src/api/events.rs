//! The `events` table.

use mlua::Function;
use tilewright_content::Value;

use super::params::{Message, Record};
use super::{ApiTable, Audience, functions, refuse};
use crate::budget::Unit;
use crate::events::{Listener, MAX_LISTENERS};

pub(super) const TABLE: ApiTable = ApiTable {
    name: "events",
    doc: "Messages to whichever packs listen. The engine emits `world_created`, `pack_updated`, `world_loaded`, \
          `tick` and `action`; packs emit `pack:name`.",
    audience: Audience::Everyone,
    parts: &[FUNCTIONS],
};

functions! {
    /// Calls `handler(event)` whenever an event of that name is emitted, until the next reload. Handlers run by
    /// `order`, lowest first and 0 by default, then in the packs' load order.
    fn on(cx: &Cx, name: String, handler: Function, order: Option<f64>) -> Result<()> {
        let vm = &cx.vm;
        if vm.listeners.count.get() == MAX_LISTENERS {
            return refuse(format!("a pack may have {MAX_LISTENERS} handlers: add each once, at a file's top level"));
        }
        let origin = vm.origin_of(&handler).or_else(|| vm.files.caller(&vm.lua));
        let unit = Unit::new(&vm.account, format!("the handler of `{name}`"), format!("on {name}"), origin);
        vm.listeners.add(&name, Listener { function: handler, order: order.unwrap_or(0.0), unit });
        Ok(())
    }

    /// Runs the handlers of an event at once, and gives the event as they left it.
    fn emit(cx: &Cx, name: Message, event: Option<Record>) -> Result<Value> {
        drop(cx.stage()?);
        cx.unless_stopped(cx.host.emit(&name.0, Record::or_empty(event)))
    }
}
