//! The operations on one holder. Each happens whole or not at all.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use tilewright_content::defs::InventoryDef;
use tilewright_content::{Content, Value};

use super::journal::Entry;
use super::{Inventories, Stack};

/// The inventories that a definition declares.
pub type Layout = IndexMap<String, InventoryDef>;

/// A request that names something which the holder does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InventoryError {
    #[error("there is no inventory called `{name}` here; {}", listing(known))]
    NoInventory { name: String, known: Vec<String> },
    #[error("`{inventory}` has slots 1 to {size}, so there is no slot {}", u64::from(*slot) + 1)]
    NoSlot { inventory: String, slot: u32, size: u32 },
}

fn listing(names: &[String]) -> String {
    if names.is_empty() { "there are none".into() } else { format!("there is `{}`", names.join("`, `")) }
}

type Result<T> = std::result::Result<T, InventoryError>;

/// A part of a holder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place<'a> {
    /// The inventories marked `input` when items go in, and `output` when they come out.
    #[default]
    Any,
    Inventory(&'a str),
    /// Counted from 0.
    Slot(&'a str, u32),
}

impl Place<'_> {
    fn slots(self) -> Range<u32> {
        if let Place::Slot(_, slot) = self { slot..slot.saturating_add(1) } else { 0..u32::MAX }
    }
}

/// Which stacks an operation is about.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// An id or a `#tag`; `None` is any item.
    pub item: Option<Arc<str>>,
    /// `None` is any data.
    pub data: Option<Value>,
}

impl Filter {
    pub fn item(item: impl Into<Arc<str>>) -> Filter {
        Filter { item: Some(item.into()), data: None }
    }
}

/// What a holder holds, with the rules for it.
///
/// Stacks in slots or inventories that the definition no longer declares can be read and taken, but nothing new goes
/// there. Items that no loaded pack defines can be moved and taken, but do not merge.
#[derive(Clone)]
pub struct Container<'a> {
    pub content: &'a Content,
    pub layout: &'a Layout,
    pub held: Inventories,
    pub(super) journal: Vec<Entry>,
}

impl<'a> Container<'a> {
    pub fn new(content: &'a Content, layout: &'a Layout, held: Inventories) -> Container<'a> {
        Container { content, layout, held, journal: Vec::new() }
    }

    /// The declared inventories in their order, then any others that still hold something.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let left_over = self.held.names().filter(|name| !self.layout.contains_key(*name));
        self.layout.keys().map(String::as_str).chain(left_over)
    }

    /// How many slots there are to show: the declared ones, and any filled ones past them.
    pub fn size(&self, inventory: &str) -> Result<u32> {
        let used = self.held.row(inventory).next_back().map(|(slot, _)| slot.saturating_add(1));
        used.max(self.layout.get(inventory).map(|def| def.size)).ok_or_else(|| InventoryError::NoInventory {
            name: inventory.into(),
            known: self.names().map(String::from).collect(),
        })
    }

    pub fn get(&self, inventory: &str, slot: u32) -> Result<Option<&Stack>> {
        self.check(Place::Slot(inventory, slot))?;
        Ok(self.held.get(inventory, slot))
    }

    /// Replaces a slot's contents, unless the slot cannot take that stack.
    pub fn set(&mut self, inventory: &str, slot: u32, stack: Option<Stack>) -> Result<bool> {
        let old = self.get(inventory, slot)?;
        // What is there may always shrink or change its data, even where it could not be put today.
        let fits = stack.as_ref().is_none_or(|new| {
            new.count <= self.capacity(inventory, slot, &new.item)
                || old.is_some_and(|old| old.item == new.item && new.count <= old.count)
        });
        if fits {
            self.put(inventory.into(), slot, stack);
        }
        Ok(fits)
    }

    /// How many matching items [`Container::take`] could reach.
    pub fn count(&self, place: Place, filter: &Filter) -> Result<u64> {
        self.check(place)?;
        Ok(self.sources(place, filter).map(|(_, _, stack)| u64::from(stack.count)).sum())
    }

    /// How many more items like those of `stack` would fit.
    pub fn room(&self, place: Place, stack: &Stack) -> Result<u64> {
        self.check(place)?;
        Ok(self.openings(place, stack).map(|(_, _, room)| u64::from(room)).sum())
    }

    /// Adds all of a stack, topping up equal stacks before it starts new ones, or adds nothing.
    pub fn add(&mut self, place: Place, stack: &Stack) -> Result<bool> {
        self.check(place)?;
        Ok(self.all_or_nothing(|this| this.insert(place, stack, None) == stack.count))
    }

    /// Takes exactly `count` matching items, lowest slots first, or nothing. Equal ones come back as one stack.
    pub fn take(&mut self, place: Place, filter: &Filter, count: u32) -> Result<Option<Vec<Stack>>> {
        self.check(place)?;
        let (mut after, mut wanted, mut taken) = (Vec::new(), count, Vec::<Stack>::new());
        for (inventory, slot, stack) in self.sources(place, filter) {
            if wanted == 0 {
                break;
            }
            let part = stack.count.min(wanted);
            wanted -= part;
            after.push((inventory.to_owned(), slot, Some(stack.with_count(stack.count - part))));
            match taken.iter_mut().find(|earlier| earlier.merges_with(stack)) {
                Some(earlier) => earlier.count += part,
                None => taken.push(stack.with_count(part)),
            }
        }
        if wanted > 0 {
            return Ok(None);
        }
        self.put_all(after);
        Ok(Some(taken))
    }

    /// Takes all of `take` and then adds all of `give`, or changes nothing.
    pub fn exchange(&mut self, from: Place, take: &[(Filter, u32)], to: Place, give: &[Stack]) -> Result<bool> {
        self.check(from)?;
        self.check(to)?;
        // Named items go first, so that a tag does not use up what another line asks for by name.
        let mut take: Vec<_> = take.iter().collect();
        take.sort_by_key(|(filter, _)| {
            (filter.item.is_none(), filter.item.as_ref().is_some_and(|id| id.starts_with('#')), filter.data.is_none())
        });
        Ok(self.all_or_nothing(|this| {
            // An undeclared inventory goes away once it is emptied, and then has nothing more to take.
            take.iter().all(|(filter, count)| matches!(this.take(from, filter, *count), Ok(Some(_))))
                && give.iter().all(|stack| this.insert(to, stack, None) == stack.count)
        }))
    }

    pub(super) fn check(&self, place: Place) -> Result<()> {
        match place {
            Place::Any => Ok(()),
            Place::Inventory(inventory) => self.size(inventory).map(drop),
            Place::Slot(inventory, slot) => match self.size(inventory)? {
                size if slot < size => Ok(()),
                size => Err(InventoryError::NoSlot { inventory: inventory.into(), slot, size }),
            },
        }
    }

    /// The matching stacks that can come out of a place.
    pub(super) fn sources(&self, place: Place, filter: &Filter) -> impl Iterator<Item = (&str, u32, &Stack)> {
        let names = self.names().filter(move |name| match place {
            Place::Any => self.layout.get(*name).is_none_or(|def| def.output),
            Place::Inventory(wanted) | Place::Slot(wanted, _) => wanted == *name,
        });
        let row = move |name| self.held.stretch(name, place.slots()).map(move |(slot, stack)| (name, slot, stack));
        names.flat_map(row).filter(move |(_, _, stack)| {
            filter.item.as_ref().is_none_or(|pattern| self.is(&stack.item, pattern))
                && filter.data.as_ref().is_none_or(|data| *data == stack.data)
        })
    }

    /// Adds as much of a stack as fits outside the inventory `except`, and says how much that was.
    pub(super) fn insert(&mut self, place: Place, stack: &Stack, except: Option<&str>) -> u32 {
        let (mut after, mut left) = (Vec::new(), stack.count);
        for (inventory, slot, room) in self.openings(place, stack).filter(|(name, ..)| Some(*name) != except) {
            let part = room.min(left);
            let there = self.held.get(inventory, slot).map_or(0, |there| there.count);
            after.push((inventory.to_owned(), slot, Some(stack.with_count(there + part))));
            left -= part;
            if left == 0 {
                break;
            }
        }
        self.put_all(after);
        stack.count - left
    }

    /// The slots with room for more of a stack, and how much: started stacks first, then empty slots.
    fn openings(&self, place: Place, stack: &Stack) -> impl Iterator<Item = (&str, u32, u32)> {
        let defined = self.content.items.get(&stack.item).is_some();
        let limit = self.stack_limit(&stack.item);
        let rows = self.layout.iter().filter_map(move |(name, def)| {
            let slots = match place {
                Place::Any if def.input => 0..def.size,
                Place::Inventory(wanted) if wanted == name => 0..def.size,
                Place::Slot(wanted, slot) if wanted == name && slot < def.size => slot..slot + 1,
                _ => return None,
            };
            self.accepts(def, &stack.item).then_some((name.as_str(), slots))
        });
        let started = rows.clone().filter(move |_| defined && limit > 1).flat_map(move |(name, slots)| {
            let filled = self.held.stretch(name, slots);
            let open = filled.filter(move |(_, there)| there.count < limit && there.merges_with(stack));
            open.map(move |(slot, there)| (name, slot, limit - there.count))
        });
        let empty =
            rows.flat_map(move |(name, slots)| self.held.gaps(name, slots).map(move |slot| (name, slot, limit)));
        started.chain(empty)
    }

    /// How many of an item a slot could hold if it were empty.
    pub(super) fn capacity(&self, inventory: &str, slot: u32, item: &str) -> u32 {
        let open = self.layout.get(inventory).is_some_and(|def| slot < def.size && self.accepts(def, item));
        if open { self.stack_limit(item) } else { 0 }
    }

    fn stack_limit(&self, item: &str) -> u32 {
        self.content.items.get(item).map_or(u32::MAX, |def| def.stack)
    }

    fn accepts(&self, def: &InventoryDef, item: &str) -> bool {
        if let Some(verdict) = def.accepts.get(item) {
            return *verdict;
        }
        let verdicts = def.accepts.iter().filter(|(pattern, _)| self.is(item, pattern)).map(|(_, verdict)| *verdict);
        verdicts.min().unwrap_or_else(|| !def.accepts.values().any(|verdict| *verdict))
    }

    /// Whether an item is the id, or carries the `#tag`, given as `pattern`.
    fn is(&self, item: &str, pattern: &str) -> bool {
        match pattern.strip_prefix('#') {
            Some(tag) => self.content.items.get(item).is_some_and(|def| def.definition.tags.contains(tag)),
            None => item == pattern,
        }
    }
}
