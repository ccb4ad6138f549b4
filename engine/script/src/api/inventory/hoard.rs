//! The budget of stacks' `data`, which lives outside any VM. Stacks may share one value, but a save holds it for each.

use tilewright_world::inventory::Inventories;

use crate::api::{Cx, Result, refuse};
use crate::plain::size_of_data;

/// So many bytes of each stack's data do not count, so no pack can stop another from marking a tool's wear.
const FREE_BYTES: usize = 256;
/// The most that the stacks in memory may hold beyond that.
const MAX_BYTES: usize = 256 << 20;
/// What a pack may add before all stacks are counted again. One that adds little is never refused.
const UNCOUNTED_BYTES: usize = 16 << 20;

pub fn weight(inventories: &Inventories) -> usize {
    inventories.stacks().map(|stack| size_of_data(&stack.data).saturating_sub(FREE_BYTES)).sum()
}

/// Lets the running pack replace stacks of one weight with stacks of another, or refuses.
pub fn allow(cx: &Cx, before: usize, after: usize) -> Result<()> {
    let mut added = (cx.vm.added_stack_data.get() + after).saturating_sub(before);
    if added > UNCOUNTED_BYTES {
        if cx.stage()?.world.loaded_inventories().map(weight).sum::<usize>() + after > MAX_BYTES + before {
            return refuse(format!("the stacks in memory may hold {} MiB of `data` in all", MAX_BYTES >> 20));
        }
        added = 0;
    }
    cx.vm.added_stack_data.set(added);
    Ok(())
}
