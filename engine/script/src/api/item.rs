//! The `item` table.

use tilewright_content::Value;

use super::ids::ItemId;
use super::params::{Message, Record};
use super::{ApiTable, Audience, functions};

pub(super) const TABLE: ApiTable = ApiTable {
    name: "item",
    doc: "The behaviours of items. Their `self` has `item` and `settings`, and keeps nothing between messages: what \
          belongs to one stack goes in its `data`.",
    audience: Audience::Everyone,
    parts: &[FUNCTIONS],
};

functions! {
    /// Sends a message to the behaviours of an item at once, and gives the event as they left it.
    fn send(cx: &Cx, item: ItemId, name: Message, event: Option<Record>) -> Result<Value> {
        let instance = cx.host.instances.borrow_mut().of_item(&cx.host, &cx.stage()?.world, &item.0);
        cx.unless_stopped(cx.host.send(&instance, &name.0, Record::or_empty(event)))
    }
}
