//! The operations that carry items from one place to another. None makes or destroys an item.

use super::{Container, Filter, InventoryError, Place};

/// What to move, and between which parts of two holders.
#[derive(Clone, Debug, Default)]
pub struct Move<'a> {
    pub from: Place<'a>,
    pub to: Place<'a>,
    pub filter: Filter,
    /// The most to move; `None` is all that match.
    pub count: Option<u32>,
    /// Whether to move nothing unless all of them can go.
    pub exact: bool,
}

impl<'a> Container<'a> {
    /// Moves items to `target`, or within this holder if there is none, and says how many went.
    pub fn transfer(&mut self, target: Option<&mut Container<'a>>, request: &Move) -> Result<u64, InventoryError> {
        self.check(request.from)?;
        target.as_deref().unwrap_or(self).check(request.to)?;
        let (mut source, mut destination) = (self.clone(), target.as_deref().cloned());
        let wanted = match request.count {
            Some(count) => count.into(),
            None => self.count(request.from, &request.filter)?,
        };
        let mut moved = 0;
        for (inventory, slot, stack) in self.sources(request.from, &request.filter) {
            if moved == wanted {
                break;
            }
            let offer = stack.with_count(u64::from(stack.count).min(wanted - moved) as u32);
            let went = match (&mut destination, request.to) {
                (Some(destination), to) => destination.insert(to, &offer, None),
                (None, to) if to == Place::Slot(inventory, slot) => 0,
                (None, to @ Place::Slot(..)) => source.insert(to, &offer, None),
                (None, to) => source.insert(to, &offer, Some(inventory)),
            };
            if went > 0 {
                // Within one holder, this slot may have been topped up since the move began.
                let there = source.held.get(inventory, slot).map_or(0, |there| there.count);
                source.held.put(inventory, slot, Some(stack.with_count(there - went)));
                moved += u64::from(went);
            }
        }
        if request.exact && moved < wanted {
            return Ok(0);
        }
        *self = source;
        if let Some((target, destination)) = target.zip(destination) {
            *target = destination;
        }
        Ok(moved)
    }

    /// Trades the contents of two slots, if each can take the other's. With no `target` both are this holder's.
    pub fn swap(
        &mut self,
        (inventory, slot): (&str, u32),
        target: Option<&mut Container<'a>>,
        (other_inventory, other_slot): (&str, u32),
    ) -> Result<bool, InventoryError> {
        let other = target.as_deref().unwrap_or(self);
        let (ours, theirs) = (self.get(inventory, slot)?.cloned(), other.get(other_inventory, other_slot)?.cloned());
        let fits = theirs.as_ref().is_none_or(|stack| stack.count <= self.capacity(inventory, slot, &stack.item))
            && ours
                .as_ref()
                .is_none_or(|stack| stack.count <= other.capacity(other_inventory, other_slot, &stack.item));
        if fits {
            self.held.put(inventory, slot, theirs);
            target.unwrap_or(self).held.put(other_inventory, other_slot, ours);
        }
        Ok(fits)
    }
}
