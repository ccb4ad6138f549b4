//! The `contact` message, of which a heap of bodies gets tens of thousands in a tick.

use std::sync::LazyLock;

use mlua::Function;
use tilewright_content::Value;
use tilewright_world::EntityId;

use crate::host::Host;
use crate::instances::Holder;
use crate::vm::{Vm, compile, engine_chunk};

const CONTACT: &str = "contact";

/// Lua makes a small table several times as fast as the engine can hand it one.
const RELAY: &str = "return function(handler, self, other) handler(self, { other = other }) end";

impl Host {
    pub fn send_contacts(&self, entity: EntityId, others: &[EntityId]) {
        let Ok(Some(instance)) = self.instance(Holder::Entity(entity), |loadout| loadout.handles(CONTACT)) else {
            return;
        };
        self.start(&instance);
        let mut handling = instance.parts.iter().filter_map(|part| Some((part, part.behaviour.handlers.get(CONTACT)?)));
        let (first, second) = (handling.next(), handling.next());
        for other in others.iter().map(|other| other.0 as f64) {
            match (first, second) {
                // No later handler needs the event as this one leaves it.
                (Some((part, handler)), None) if part.present.get() => {
                    let vm = &part.behaviour.vm;
                    let call = || vm.call::<()>(relay(vm)?, (handler, instance.this(part)?, other));
                    self.handle(&part.behaviour.unit, vm, call);
                }
                _ => drop(self.send(&instance, CONTACT, Value::record([("other", other.into())]))),
            }
        }
    }
}

#[inline]
fn relay(vm: &Vm) -> mlua::Result<&Function> {
    static BYTECODE: LazyLock<Vec<u8>> = LazyLock::new(|| compile(RELAY).expect("the relay compiles"));
    if let Some(relay) = vm.contact_relay.get() {
        return Ok(relay);
    }
    let relay = engine_chunk(&vm.lua, &BYTECODE).call(())?;
    Ok(vm.contact_relay.get_or_init(|| relay))
}
