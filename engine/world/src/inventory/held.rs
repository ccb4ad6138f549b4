//! What a block or an entity holds.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::{Content, Value};

/// Some items of one kind. `data` is nil for plain ones, and only stacks with equal data merge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    pub item: Arc<str>,
    pub count: u32,
    pub data: Value,
}

impl Stack {
    pub fn new(item: impl Into<Arc<str>>, count: u32) -> Stack {
        Stack { item: item.into(), count, data: Value::Nil }
    }

    pub fn with_count(&self, count: u32) -> Stack {
        Stack { count, ..self.clone() }
    }

    pub fn merges_with(&self, other: &Stack) -> bool {
        self.item == other.item && self.data == other.data
    }
}

type Rows = BTreeMap<Arc<str>, BTreeMap<u32, Stack>>;

/// The filled slots of one holder, by inventory name and slot (from 0). Nothing empty is stored, so equal contents
/// compare and hash alike. Clones share their memory until one is changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inventories(Option<Arc<Rows>>);

impl Inventories {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The inventories that hold something, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|rows| rows.keys()).map(|name| &**name)
    }

    /// The filled slots of one inventory, in order.
    pub fn row(&self, inventory: &str) -> impl DoubleEndedIterator<Item = (u32, &Stack)> + use<'_> {
        let row = self.0.as_ref().and_then(|rows| rows.get(inventory));
        row.into_iter().flatten().map(|(slot, stack)| (*slot, stack))
    }

    /// The filled ones among some slots of an inventory, in order.
    pub(super) fn stretch(&self, inventory: &str, slots: Range<u32>) -> impl Iterator<Item = (u32, &Stack)> + use<'_> {
        let stretch = self.0.as_ref().and_then(|rows| rows.get(inventory)).map(|row| row.range(slots));
        stretch.into_iter().flatten().map(|(slot, stack)| (*slot, stack))
    }

    /// The empty ones among some slots of an inventory, in order.
    pub(super) fn gaps(&self, inventory: &str, slots: Range<u32>) -> impl Iterator<Item = u32> + use<'_> {
        // An inventory that was filled from the front need not be searched.
        let row = self.0.as_ref().and_then(|rows| rows.get(inventory));
        let packed = row.and_then(|row| row.keys().next_back().filter(|&&last| last as usize + 1 == row.len()));
        let slots = packed.map_or(0, |last| last + 1).clamp(slots.start, slots.end)..slots.end;
        let mut filled = self.stretch(inventory, slots.clone()).peekable();
        slots.filter(move |slot| filled.next_if(|(filled, _)| filled == slot).is_none())
    }

    /// Every filled slot, by inventory name and then by slot.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u32, &Stack)> {
        self.names().flat_map(|name| self.row(name).map(move |(slot, stack)| (name, slot, stack)))
    }

    pub fn stacks(&self) -> impl Iterator<Item = &Stack> {
        self.0.iter().flat_map(|rows| rows.values()).flat_map(BTreeMap::values)
    }

    pub fn get(&self, inventory: &str, slot: u32) -> Option<&Stack> {
        self.0.as_ref()?.get(inventory)?.get(&slot)
    }

    /// Replaces a slot's contents, whatever the definitions say. A count of 0 empties it.
    pub fn put(&mut self, inventory: &str, slot: u32, stack: Option<Stack>) {
        let rows = Arc::make_mut(self.0.get_or_insert_default());
        match (stack.filter(|stack| stack.count > 0), rows.get_mut(inventory)) {
            (Some(stack), Some(row)) => drop(row.insert(slot, stack)),
            (Some(stack), None) => drop(rows.insert(inventory.into(), BTreeMap::from([(slot, stack)]))),
            (None, Some(row)) => {
                row.remove(&slot);
                if row.is_empty() {
                    rows.remove(inventory);
                }
            }
            (None, None) => {}
        }
        if rows.is_empty() {
            self.0 = None;
        }
    }

    /// Gives renamed items their new ids, and says whether there were any.
    pub fn rename(&mut self, renames: &ItemRenames) -> bool {
        if renames.0.is_empty() || !self.iter().any(|(_, _, stack)| renames.0.contains_key(&*stack.item)) {
            return false;
        }
        let rows = self.0.iter_mut().flat_map(|rows| Arc::make_mut(rows).values_mut());
        for stack in rows.flat_map(BTreeMap::values_mut) {
            if let Some(id) = renames.0.get(&*stack.item) {
                stack.item = id.clone();
            }
        }
        true
    }
}

/// The current id of each item that `renamed_from` names. An old id that is in use again stays as it is.
#[derive(Clone, Debug, Default)]
pub struct ItemRenames(FxHashMap<String, Arc<str>>);

impl ItemRenames {
    /// What an old id has become, if it is one.
    pub fn current(&self, old: &str) -> Option<&Arc<str>> {
        self.0.get(old)
    }

    pub fn new(content: &Content) -> ItemRenames {
        let definitions = content.blocks.iter().map(|block| &block.definition);
        let definitions = definitions.chain(content.items.iter().map(|item| &item.definition));
        let pairs = definitions.flat_map(|new| new.renamed_from.iter().map(|old| (old.clone(), new.id.clone())));
        ItemRenames(pairs.filter(|(old, _)| content.items.get(old).is_none()).collect())
    }
}
