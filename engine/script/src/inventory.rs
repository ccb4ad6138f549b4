//! Stacks as scripts see them, and the message that tells a holder of a change.

use tilewright_content::Value;
use tilewright_world::inventory::Stack;

use crate::host::Host;
use crate::instances::Holder;
use crate::messages::{Queued, no_event};

pub(crate) const CHANGED: &str = "inventory_changed";

fn fields(stack: &Stack) -> [(&'static str, Value); 3] {
    [("item", (*stack.item).into()), ("count", f64::from(stack.count).into()), ("data", stack.data.clone())]
}

pub(crate) fn stack_value(stack: &Stack) -> Value {
    Value::record(fields(stack))
}

/// A slot, counted from 0, with what it holds.
pub(crate) fn slot_value(inventory: &str, slot: u32, stack: Option<&Stack>) -> Value {
    let place = [("inventory", inventory.into()), ("slot", (f64::from(slot) + 1.0).into())];
    Value::record(stack.into_iter().flat_map(fields).chain(place))
}

impl Host {
    /// Queues `inventory_changed`, unless the holder is already waiting for it.
    pub fn post_inventory_changed(&self, holder: Holder) {
        if self.changed_inventories.borrow_mut().insert(holder) {
            self.post(Queued::InventoryChanged(holder));
        }
    }

    pub fn send_inventory_changed(&self, holder: Holder) {
        self.changed_inventories.borrow_mut().remove(&holder);
        // A holder that has gone misses its message.
        _ = self.send_to(holder, CHANGED, no_event());
    }
}
