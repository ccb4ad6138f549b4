//! The `timer` table.

use tilewright_world::TICKS_PER_SECOND;

use super::params::{Message, Record};
use super::{ApiTable, Audience, Role, functions, refuse};
use crate::instances::Holder;
use crate::timers::{MAX_TIMER_BYTES_PER_PACK, MAX_TIMERS_PER_PACK, Timer};

pub(super) const TABLE: ApiTable = ApiTable {
    name: "timer",
    doc: "Messages for later. They are saved with the world, and fire wherever they are aimed, active or not.",
    audience: Audience::Everyone,
    parts: &[FUNCTIONS],
};

functions! {
    /// Emits an event after some seconds, and no sooner than the next tick. With `to` (an entity's id, a cell
    /// `{ x =, y = }` or a behaviour's `self`), it is sent to that entity, or to whichever block is there by then.
    fn after(cx: &Cx, seconds: f64, name: Message, event: Option<Record>, to: Option<Holder>) -> Result<()> {
        if !(0.0..=1e12).contains(&seconds) {
            return refuse(format!("`seconds` must be from 0 to 1e12, not {seconds}"));
        }
        let mut stage = cx.stage()?;
        let pack = (cx.vm.role != Role::Guest).then(|| cx.vm.account.pack.clone());
        let usage = stage.timers.usage_of(&pack);
        if usage.count >= MAX_TIMERS_PER_PACK {
            return refuse(format!("a pack may have {MAX_TIMERS_PER_PACK} timers waiting"));
        }
        let due = stage.world.tick() + ((seconds * f64::from(TICKS_PER_SECOND)).round() as u64).max(1);
        let timer = Timer { pack, due, name: name.0.into(), event: Record::or_empty(event), to };
        if usage.bytes + timer.size() > MAX_TIMER_BYTES_PER_PACK {
            return refuse(format!("a pack's waiting timers may hold {} MiB of data", MAX_TIMER_BYTES_PER_PACK >> 20));
        }
        stage.timers.add(timer);
        Ok(())
    }
}
