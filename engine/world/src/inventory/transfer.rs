//! The operations that carry items from one place to another. None makes or destroys an item.

use super::{Container, Filter, InventoryError, Place, Stack};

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
        let wanted = match request.count {
            Some(count) => count.into(),
            None => self.count(request.from, &request.filter)?,
        };
        let mut moved = 0;
        let is_enough = |moved: u64| !request.exact || moved == wanted;
        let is_kept = match target {
            Some(target) => target.all_or_nothing(|target| {
                let mut rest = Vec::new();
                moved = self.offer_each(request, wanted, |(inventory, slot, stack), offer| {
                    let went = target.insert(request.to, offer, None);
                    rest.extend(
                        (went > 0).then(|| (inventory.into(), slot, Some(stack.with_count(stack.count - went)))),
                    );
                    went
                });
                if is_enough(moved) {
                    self.put_all(rest);
                }
                is_enough(moved)
            }),
            None => self.all_or_nothing(|this| {
                moved = this.clone().offer_each(request, wanted, |(inventory, slot, _), offer| {
                    this.move_within((inventory, slot), request.to, offer)
                });
                is_enough(moved)
            }),
        };
        Ok(if is_kept { moved } else { 0 })
    }

    /// Offers as much of each matching stack as is still wanted. `accept` says how many went, and so does this.
    fn offer_each(
        &self,
        request: &Move,
        wanted: u64,
        mut accept: impl FnMut((&str, u32, &Stack), &Stack) -> u32,
    ) -> u64 {
        let mut moved = 0;
        for source @ (_, _, stack) in self.sources(request.from, &request.filter) {
            if moved == wanted {
                break;
            }
            moved += u64::from(accept(source, &stack.with_count(u64::from(stack.count).min(wanted - moved) as u32)));
        }
        moved
    }

    fn move_within(&mut self, (inventory, slot): (&str, u32), to: Place, offer: &Stack) -> u32 {
        let went = match to {
            _ if to == Place::Slot(inventory, slot) => 0,
            Place::Slot(..) => self.insert(to, offer, None),
            _ => self.insert(to, offer, Some(inventory)),
        };
        if went > 0 {
            // This slot may have been topped up since the move began.
            let there = self.held.get(inventory, slot).map_or(0, |there| there.count);
            self.put(inventory.into(), slot, Some(offer.with_count(there - went)));
        }
        went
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
            self.put(inventory.into(), slot, theirs);
            target.unwrap_or(self).put(other_inventory.into(), other_slot, ours);
        }
        Ok(fits)
    }
}
