//! The budget of stacks' `data`, which lives outside any VM. Stacks may share one value, but a save holds it for each.

use tilewright_world::World;
use tilewright_world::inventory::{Container, Inventories, Stack};

use crate::api::{Cx, Result, refuse};
use crate::plain::size_of_data;

/// So many bytes of each stack's data do not count, so no pack can stop another from marking a tool's wear.
const FREE_BYTES: usize = 256;
/// The most that the stacks in memory may hold beyond that.
const MAX_BYTES: usize = 256 << 20;
/// What a pack may add before all stacks are counted again. One that adds little is never refused.
const UNCOUNTED_BYTES: usize = 16 << 20;

fn weight<'a>(stacks: impl IntoIterator<Item = &'a Stack>) -> usize {
    stacks.into_iter().map(|stack| size_of_data(&stack.data).saturating_sub(FREE_BYTES)).sum()
}

/// Lets the running pack keep its changes to some containers, whose stacks are out of the world, or refuses.
pub fn allow<'a>(cx: &Cx, world: &World, containers: impl Iterator<Item = &'a Container<'a>> + Clone) -> Result<()> {
    let changes = containers.clone().flat_map(Container::changes);
    let [before, after] = changes.fold([0; 2], |sums, [old, new]| [sums[0] + weight(old), sums[1] + weight(new)]);
    let mut added = (cx.vm.added_stack_data.get() + after).saturating_sub(before);
    if added > UNCOUNTED_BYTES {
        let taken = weight(containers.flat_map(|container| container.held.stacks()));
        if taken + weight(world.loaded_inventories().flat_map(Inventories::stacks)) > MAX_BYTES {
            return refuse(format!("the stacks in memory may hold {} MiB of `data` in all", MAX_BYTES >> 20));
        }
        added = 0;
    }
    cx.vm.added_stack_data.set(added);
    Ok(())
}
