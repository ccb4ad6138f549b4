//! What a container's slots held before, so that an operation can be undone without a copy of all of them.

use super::{Container, Stack};

/// An inventory, a slot and its contents.
pub(super) type Entry = (String, u32, Option<Stack>);

impl Container<'_> {
    pub(super) fn put(&mut self, inventory: String, slot: u32, stack: Option<Stack>) {
        let old = self.held.get(&inventory, slot).cloned();
        self.held.put(&inventory, slot, stack);
        self.journal.push((inventory, slot, old));
    }

    pub(super) fn put_all(&mut self, entries: Vec<Entry>) {
        entries.into_iter().for_each(|(inventory, slot, stack)| self.put(inventory, slot, stack));
    }

    /// Undoes what `change` did unless it gives true.
    pub(super) fn all_or_nothing(&mut self, change: impl FnOnce(&mut Self) -> bool) -> bool {
        let mark = self.journal.len();
        let is_whole = change(self);
        if !is_whole {
            self.undo_to(mark);
        }
        is_whole
    }

    fn undo_to(&mut self, mark: usize) {
        for (inventory, slot, old) in self.journal.drain(mark..).rev() {
            self.held.put(&inventory, slot, old);
        }
    }

    /// Puts back all that it held when it was made.
    pub fn undo(&mut self) {
        self.undo_to(0);
    }

    /// The old and the new contents of each slot that differs from when it was made.
    pub fn changes(&self) -> impl Iterator<Item = [Option<&Stack>; 2]> {
        let mut firsts: Vec<_> = self.journal.iter().collect();
        firsts.sort_by_key(|&(inventory, slot, _)| (slot, inventory));
        firsts.dedup_by_key(|&mut (inventory, slot, _)| (slot, inventory));
        let pairs = firsts.into_iter().map(|(inventory, slot, old)| [old.as_ref(), self.held.get(inventory, *slot)]);
        pairs.filter(|[old, new]| old != new)
    }
}
