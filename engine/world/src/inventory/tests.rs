use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use tilewright_content::defs::{InventoryDef, ItemDef, ItemRef, RefMap};
use tilewright_content::{Content, Def, Definition, Json, Value};

use super::*;

fn item(id: &str, stack: u32, tags: &[&str], renamed_from: &[&str]) -> Arc<Def<ItemDef>> {
    let mut definition =
        Definition::new(id, &Json::from_iter([("tags", Json::from_iter(tags.iter().map(|&tag| (tag, true))))]));
    definition.renamed_from = renamed_from.iter().map(|id| id.to_string()).collect();
    Arc::new(Def { definition: definition.into(), fields: ItemDef { stack, ..ItemDef::default() } })
}

static CONTENT: LazyLock<Content> = LazyLock::new(|| {
    let items = [
        item("p:coal", 10, &["p:fuel"], &["p:charcoal", "p:wood"]),
        item("p:wood", 10, &["p:fuel"], &[]),
        item("p:pick", 1, &[], &[]),
    ];
    Content { items: items.into_iter().collect(), ..Content::default() }
});

fn slots(size: u32) -> InventoryDef {
    InventoryDef { size, ..InventoryDef::default() }
}

static CHEST: LazyLock<Layout> = LazyLock::new(|| Layout::from([("main".into(), slots(3))]));

static FURNACE: LazyLock<Layout> = LazyLock::new(|| {
    let accepts = RefMap([(ItemRef("#p:fuel".into()), true), (ItemRef("p:wood".into()), false)].into());
    Layout::from([
        ("fuel".into(), InventoryDef { accepts, output: false, ..slots(1) }),
        ("main".into(), InventoryDef { input: false, ..slots(2) }),
    ])
});

fn holder(layout: &'static Layout, stacks: &[(&str, u32, &str, u32)]) -> Container<'static> {
    let mut held = Inventories::default();
    for &(inventory, slot, item, count) in stacks {
        held.put(inventory, slot, Some(Stack::new(item, count)));
    }
    Container::new(&CONTENT, layout, held)
}

fn contents<'a>(holder: &'a Container) -> Vec<(&'a str, u32, &'a str, u32)> {
    holder.held.iter().map(|(inventory, slot, stack)| (inventory, slot, &*stack.item, stack.count)).collect()
}

#[test]
fn adding_tops_up_equal_stacks_first_and_is_whole_or_nothing() {
    let mut chest = holder(&CHEST, &[("main", 1, "p:coal", 8)]);
    assert_eq!(chest.room(Place::Any, &Stack::new("p:coal", 1)), Ok(22));
    assert_eq!(chest.add(Place::Any, &Stack::new("p:coal", 23)), Ok(false));
    assert_eq!(chest.add(Place::Any, &Stack::new("p:coal", 3)), Ok(true));
    assert_eq!(chest.add(Place::Any, &Stack { data: true.into(), ..Stack::new("p:coal", 1) }), Ok(true));
    assert_eq!(contents(&chest), [("main", 0, "p:coal", 1), ("main", 1, "p:coal", 10), ("main", 2, "p:coal", 1)]);
}

#[test]
fn a_move_that_names_no_inventory_follows_input_output_and_accepts() {
    let mut chest = holder(&CHEST, &[("main", 0, "p:wood", 5), ("main", 1, "p:pick", 1), ("main", 2, "p:coal", 4)]);
    let mut furnace = holder(&FURNACE, &[("main", 1, "p:wood", 2)]);
    assert_eq!(chest.transfer(Some(&mut furnace), &Move { exact: true, ..Move::default() }), Ok(0));
    assert_eq!(chest.transfer(Some(&mut furnace), &Move::default()), Ok(4));
    assert_eq!(furnace.transfer(Some(&mut chest), &Move::default()), Ok(2));
    assert_eq!(contents(&furnace), [("fuel", 0, "p:coal", 4)]);
    assert_eq!(contents(&chest), [("main", 0, "p:wood", 7), ("main", 1, "p:pick", 1)]);
}

#[test]
fn an_exchange_may_use_the_room_that_it_frees_and_serves_named_items_before_tags() {
    let before = [("main", 0, "p:coal", 1), ("main", 1, "p:wood", 1), ("main", 2, "p:pick", 1)];
    let mut chest = holder(&CHEST, &before);
    let cost = [(Filter::item("#p:fuel"), 1), (Filter::item("p:coal"), 1)];
    assert_eq!(chest.exchange(Place::Any, &cost, Place::Any, &[Stack::new("p:pick", 3)]), Ok(false));
    assert_eq!(contents(&chest), before);
    assert_eq!(chest.exchange(Place::Any, &cost, Place::Any, &[Stack::new("p:pick", 2)]), Ok(true));
    assert_eq!(chest.count(Place::Any, &Filter::item("p:pick")), Ok(3));
}

#[test]
fn what_a_shrunken_or_vanished_inventory_held_can_still_be_taken() {
    let mut chest = holder(&CHEST, &[("main", 7, "p:coal", 30), ("old", 0, "gone:gem", 500)]);
    assert_eq!((chest.size("main"), chest.size("old")), (Ok(8), Ok(1)));
    assert_eq!(chest.set("main", 6, Some(Stack::new("p:coal", 1))), Ok(false));
    let mut other = holder(&CHEST, &[]);
    assert_eq!(chest.transfer(Some(&mut other), &Move { from: Place::Inventory("old"), ..Move::default() }), Ok(500));
    assert_eq!(contents(&other), [("main", 0, "gone:gem", 500)]);
    assert_eq!(chest.take(Place::Any, &Filter::default(), 30), Ok(Some(vec![Stack::new("p:coal", 30)])));
    assert_eq!(chest.held, Inventories::default());
}

#[test]
fn errors_say_what_the_holder_has() {
    let furnace = holder(&FURNACE, &[]);
    let message = |inventory, slot| furnace.get(inventory, slot).unwrap_err().to_string();
    assert_eq!(message("feul", 0), "there is no inventory called `feul` here; there is `fuel`, `main`");
    assert_eq!(message("main", 2), "`main` has slots 1 to 2, so there is no slot 3");
}

#[test]
fn renaming_leaves_an_id_that_is_in_use_again() {
    let mut chest = holder(&CHEST, &[("main", 0, "p:charcoal", 2), ("main", 1, "p:wood", 1)]);
    assert!(chest.held.rename(&ItemRenames::new(&CONTENT)));
    assert_eq!(contents(&chest), [("main", 0, "p:coal", 2), ("main", 1, "p:wood", 1)]);
}

fn totals(holders: &[Container]) -> BTreeMap<(Arc<str>, Value), u64> {
    let mut totals = BTreeMap::new();
    for (_, _, stack) in holders.iter().flat_map(|holder| holder.held.iter()) {
        *totals.entry((stack.item.clone(), stack.data.clone())).or_default() += u64::from(stack.count);
    }
    totals
}

fn slot() -> impl Strategy<Value = (&'static str, u32)> {
    (prop::sample::select(&["main", "main", "fuel", "old"]), 0..4u32)
}

fn place() -> impl Strategy<Value = Place<'static>> {
    (slot(), 0..3usize)
        .prop_map(|((name, slot), how)| [Place::Any, Place::Inventory(name), Place::Slot(name, slot)][how])
}

fn held() -> impl Strategy<Value = Inventories> {
    let items = prop::sample::select(&["p:coal", "p:wood", "p:pick", "gone:gem"]);
    prop::collection::vec((slot(), items, 1..13u32, any::<bool>()), 0..6).prop_map(|stacks| {
        let mut held = Inventories::default();
        for ((inventory, slot), item, count, worn) in stacks {
            let data = if worn { Value::Number(1.0) } else { Value::Nil };
            held.put(inventory, slot, Some(Stack { data, ..Stack::new(item, count) }));
        }
        held
    })
}

fn request() -> impl Strategy<Value = Move<'static>> {
    let item = prop::option::of(prop::sample::select(&["p:coal", "#p:fuel", "gone:gem"]));
    (place(), place(), item, prop::option::of(0..25u32), any::<bool>()).prop_map(|(from, to, item, count, exact)| {
        Move { from, to, filter: Filter { item: item.map(Arc::from), data: None }, count, exact }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn gaps_are_the_slots_that_hold_nothing(held in held(), start in 0..4u32, length in 0..5u32) {
        let empty = (start..start + length).filter(|&slot| held.get("main", slot).is_none());
        prop_assert_eq!(Vec::from_iter(held.gaps("main", start..start + length)), Vec::from_iter(empty));
    }

    #[test]
    fn items_are_conserved(
        (first, second) in (held(), held()),
        steps in prop::collection::vec((request(), slot(), slot(), any::<[bool; 2]>()), 1..30),
    ) {
        let mut holders = [(&*CHEST, first), (&*FURNACE, second)]
            .map(|(layout, held)| Container::new(&CONTENT, layout, held));
        let (expected, at_first) = (totals(&holders), holders.clone().map(|holder| holder.held));
        for (request, ours, theirs, [reverse, within]) in steps {
            if reverse {
                holders.reverse();
            }
            let before = holders.clone();
            let [source, target] = &mut holders;
            let moved = source.transfer((!within).then_some(&mut *target), &request).unwrap_or(0);
            if moved == 0 {
                prop_assert_eq!((&source.held, &target.held), (&before[0].held, &before[1].held));
            } else if !within {
                let sum = |holder: &Container| totals(std::slice::from_ref(holder)).values().sum::<u64>();
                prop_assert_eq!(sum(target), sum(&before[1]) + moved);
                prop_assert!(request.count.is_none_or(|most| moved == u64::from(most) || !request.exact && moved < u64::from(most)));
            }
            let _ = source.swap(ours, (!within).then_some(target), theirs);
            prop_assert_eq!(&totals(&holders), &expected);
        }
        for holder in &mut holders {
            let (after, has_changes) = (holder.held.clone(), holder.changes().next().is_some());
            holder.undo();
            prop_assert!(at_first.contains(&holder.held));
            prop_assert_eq!(has_changes, after != holder.held);
        }
    }
}
