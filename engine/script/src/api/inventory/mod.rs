//! The `inventory` table.

mod hoard;
mod holders;
mod stacks;

use std::sync::Arc;

use tilewright_content::Value;
use tilewright_world::inventory::{Filter, Move, Place, Stack};

use self::holders::{change, change_two, read, show};
use self::stacks::{Exchange, MoveOptions, Pattern, Slot, Wanted};
use super::{ApiTable, Audience, functions, refuse};
use crate::instances::Holder;
use crate::inventory::{slot_value, stack_value};

pub(super) const TABLE: ApiTable = ApiTable {
    name: "inventory",
    doc: "The items that blocks and entities hold. A holder is an entity's id, a cell `{ x =, y =, z = }` or a \
          behaviour's `self`, and `name` is one of its `inventories`. Slots count from 1. Each call happens whole or \
          not at all, and a holder that changed is sent `inventory_changed`.",
    audience: Audience::Everyone,
    parts: &[FUNCTIONS],
};

fn place(name: &Option<String>) -> Place<'_> {
    name.as_deref().map_or(Place::Any, Place::Inventory)
}

fn place_or_slot<'a>(side: &str, name: &'a Option<String>, slot: Option<Slot>) -> super::Result<Place<'a>> {
    match (name, slot) {
        (_, None) => Ok(place(name)),
        (Some(name), Some(Slot(slot))) => Ok(Place::Slot(name, slot)),
        (None, Some(_)) => refuse(format!("`{side}_slot` needs `{side}`, the name of its inventory")),
    }
}

functions! {
    /// The names of a holder's inventories. Most blocks and entities have none.
    fn names(cx: &Cx, holder: Holder) -> Result<Vec<Arc<str>>> {
        read(cx, holder, |container| Ok(container.names().map(Arc::from).collect()))
    }

    /// How many slots an inventory has.
    fn size(cx: &Cx, holder: Holder, name: String) -> Result<u32> {
        read(cx, holder, |container| container.size(&name))
    }

    /// A copy of the stack in a slot, or nil.
    #[returns = "{ item: string, count: number, data: any }?"]
    fn get(cx: &Cx, holder: Holder, name: String, slot: Slot) -> Result<Value> {
        show(cx, holder, |container| Ok(container.get(&name, slot.0)?.map(stack_value).unwrap_or_default()))
    }

    /// Replaces the stack in a slot, or with none empties it. False if the stack is too large or not accepted there.
    fn set(cx: &Cx, holder: Holder, name: String, slot: Slot, stack: Option<Stack>) -> Result<bool> {
        change(cx, holder, |container| container.set(&name, slot.0, stack))
    }

    /// A copy of every stack in an inventory, or in all of them, each with its `inventory` and `slot`.
    #[returns = "{ { item: string, count: number, data: any, inventory: string, slot: number } }"]
    fn list(cx: &Cx, holder: Holder, name: Option<String>) -> Result<Value> {
        show(cx, holder, |container| {
            name.as_ref().map(|name| container.size(name)).transpose()?;
            let names = container.names().filter(|known| name.as_ref().is_none_or(|name| name == known));
            let row = |name| container.held.row(name).map(move |(slot, stack)| slot_value(name, slot, Some(stack)));
            Ok(Value::list(names.flat_map(row)))
        })
    }

    /// One entry for each slot of an inventory, for a menu's list. An empty slot has only `inventory` and `slot`.
    #[returns = "{ { item: string?, count: number?, data: any, inventory: string, slot: number } }"]
    fn slots(cx: &Cx, holder: Holder, name: String) -> Result<Value> {
        show(cx, holder, |container| {
            let slots = 0..container.size(&name)?;
            Ok(Value::list(slots.map(|slot| slot_value(&name, slot, container.held.get(&name, slot)))))
        })
    }

    /// How many items `take` could reach: all of them, or those of an id or a `#tag`.
    fn count(cx: &Cx, holder: Holder, item: Option<Pattern>, name: Option<String>) -> Result<u64> {
        let filter = Filter { item: item.map(|item| item.0), data: None };
        read(cx, holder, |container| container.count(place(&name), &filter))
    }

    /// How many more items like those of a stack would fit.
    fn room(cx: &Cx, holder: Holder, stack: Stack, name: Option<String>) -> Result<u64> {
        read(cx, holder, |container| container.room(place(&name), &stack))
    }

    /// Adds all of a stack, topping up equal stacks first. False, with nothing added, if it does not fit.
    fn add(cx: &Cx, holder: Holder, stack: Stack, name: Option<String>) -> Result<bool> {
        change(cx, holder, |container| container.add(place(&name), &stack))
    }

    /// Takes exactly what is wanted and gives the stacks taken, or takes nothing and gives nil. `item` may be a `#tag`,
    /// and without `data` any will do.
    #[returns = "{ { item: string, count: number, data: any } }?"]
    fn take(cx: &Cx, holder: Holder, wanted: Wanted, name: Option<String>) -> Result<Value> {
        let taken = change(cx, holder, |container| container.take(place(&name), &wanted.0, wanted.1))?;
        let taken = taken.map(|stacks| Value::list(stacks.iter().map(stack_value))).unwrap_or_default();
        cx.stage()?.meet_items(&taken);
        Ok(taken)
    }

    /// Moves as many items as fit, and gives how many. `item` and `data` choose which, `count` is the most to move, and
    /// with `exact` all of them go or none. `from` and `to` name inventories. The holders may be the same.
    fn r#move(cx: &Cx, from: Holder, to: Holder, options: Option<MoveOptions>) -> Result<u64> {
        let options = options.unwrap_or_default();
        let request = Move {
            from: place_or_slot("from", &options.from, options.from_slot)?,
            to: place_or_slot("to", &options.to, options.to_slot)?,
            filter: options.filter,
            count: options.count,
            exact: options.exact,
        };
        change_two(cx, from, to, |source, target| source.transfer(target, &request))
    }

    /// Trades the stacks of two slots. False, with nothing changed, if either slot refuses the other's.
    fn swap(
        cx: &Cx,
        holder: Holder,
        name: String,
        slot: Slot,
        other: Holder,
        other_name: String,
        other_slot: Slot,
    ) -> Result<bool> {
        change_two(cx, holder, other, |ours, theirs| ours.swap((&name, slot.0), theirs, (&other_name, other_slot.0)))
    }

    /// Takes all of the list `take` and adds all of the list `give`. False, with nothing changed, if anything is
    /// lacking or does not fit. `from` and `to` name inventories, and `dry_run` only asks.
    fn exchange(cx: &Cx, holder: Holder, exchange: Exchange) -> Result<bool> {
        let Exchange { take, give, from, to, dry_run } = exchange;
        let (from, to) = (place(&from), place(&to));
        match dry_run {
            true => read(cx, holder, |container| container.clone().exchange(from, &take, to, &give)),
            false => change(cx, holder, |container| container.exchange(from, &take, to, &give)),
        }
    }
}
