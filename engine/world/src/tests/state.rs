//! Same packs, same inputs: same state, whatever is saved, loaded, drawn or done on other threads.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use tilewright_content::Content;

use super::scenery::*;
use crate::{CellPos, CellRect, EntityId, Event, Goal, Team};

#[derive(Clone, Debug)]
enum Input {
    Fill(CellRect, &'static str),
    Spawn(&'static str, [f64; 2]),
    Kick(u64, [f64; 2]),
    Move(u64, [f64; 2]),
    Send(u64, [f64; 2]),
    Chase(u64, u64),
    Remove(u64),
    Step(u32),
}

/// What must make no difference.
#[derive(Clone, Debug)]
enum Aside {
    Nothing,
    Reopen,
    Unload,
    Draw([f64; 2]),
    Reload,
}

fn point() -> impl Strategy<Value = [f64; 2]> {
    prop_oneof![4 => [22.0..42.0, 8.0..20.0], 1 => [-150.0..150.0, 8.0..70.0]]
}

fn input() -> impl Strategy<Value = Input> {
    let blocks = prop::sample::select(&["air", "stone", "water", "sand", "tree", "lava"][..]);
    let kinds = prop::sample::select(&["box", "ball", "unit", "unit", "house", "keeper", "person"][..]);
    prop_oneof![
        2 => (point(), 0.0..3.0, blocks).prop_map(|(at, radius, block)| Input::Fill(CellRect::around(at, radius), block)),
        4 => (kinds, point()).prop_map(|(kind, at)| Input::Spawn(kind, at)),
        1 => (1..12u64, [-30.0..30.0, -30.0..30.0]).prop_map(|(id, velocity)| Input::Kick(id, velocity)),
        1 => (1..12u64, point()).prop_map(|(id, at)| Input::Move(id, at)),
        3 => (1..12u64, point()).prop_map(|(id, at)| Input::Send(id, at)),
        1 => (1..12u64, 1..12u64).prop_map(|(id, target)| Input::Chase(id, target)),
        1 => (2..12u64).prop_map(Input::Remove),
        4 => (1..50u32).prop_map(Input::Step),
    ]
}

fn aside() -> impl Strategy<Value = Aside> {
    prop_oneof![
        3 => Just(Aside::Nothing),
        2 => Just(Aside::Reopen),
        2 => Just(Aside::Unload),
        1 => point().prop_map(Aside::Draw),
        1 => Just(Aside::Reload),
    ]
}

/// Gives what a script would see of the call. An entity may well be missing, or unable to walk.
fn apply(scenery: &mut Scenery, input: &Input) -> String {
    let world = &mut scenery.world;
    let mut send = |id, goal| {
        let order = world.plain_order(EntityId(id), goal)?;
        world.give_order(EntityId(id), crate::Order { speed: 8.0, closest: true, range: Some(40), ..order })
    };
    let outcome = match *input {
        Input::Send(id, at) => send(id, Goal::Point(at)),
        Input::Chase(id, target) => send(id, Goal::Entity(EntityId(target))),
        Input::Fill(area, name) => {
            scenery.fill(area, name);
            Ok(())
        }
        Input::Spawn(kind, at) => {
            world.spawn(&format!("p:{kind}"), at).and_then(|id| world.set_team(id, Team(id.0 as u8 % 3)))
        }
        Input::Kick(id, velocity) => world.set_velocity(EntityId(id), velocity),
        Input::Move(id, at) => world.set_position(EntityId(id), at),
        Input::Remove(id) => world.remove(EntityId(id)),
        Input::Step(ticks) => {
            scenery.step(ticks);
            Ok(())
        }
    };
    let mut events = std::mem::take(&mut scenery.events);
    events.extend(scenery.world.take_events());
    events.retain(|event| {
        !matches!(event, Event::EntityLoaded(_) | Event::ChunkActivated(_) | Event::ChunkDeactivated(_))
    });
    format!("{outcome:?} {events:?}")
}

static GAMES: LazyLock<[Arc<Content>; 2]> =
    LazyLock::new(|| [ENDLESS_SIDE, ENDLESS_TOP].map(|game| content(game, &[])));

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn saving_unloading_drawing_and_threads_change_nothing(
        game in 0..2usize,
        script in prop::collection::vec((input(), aside()), 20..70),
    ) {
        let (mut plain, mut busy) = (Scenery::of(GAMES[game].clone(), false), Scenery::of(GAMES[game].clone(), true));
        for (input, aside) in [(Input::Spawn("keeper", [32.0, 20.0]), Aside::Nothing)].iter().chain(&script) {
            prop_assert_eq!(apply(&mut plain, input), apply(&mut busy, input));
            match *aside {
                Aside::Nothing => {}
                Aside::Reopen => busy.reopen(),
                Aside::Unload => busy.unload_all(),
                Aside::Draw(at) => busy.world.preview(CellRect::around(at, 40.0)).unwrap(),
                Aside::Reload => busy.world.set_content(GAMES[game].clone()).unwrap(),
            }
        }
        prop_assert_eq!(plain.world.hash(), busy.world.hash());
        for cell in rect(20, 6, 44, 22).cells() {
            prop_assert_eq!(plain.world.flags(cell), busy.world.flags(cell));
        }
    }
}

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn a_fill_is_the_same_as_placing_each_block(
        fills in prop::collection::vec((20..40, 2..40, 0..20, 0..20, 0..2usize, 0..6usize), 1..12),
    ) {
        let (mut filled, mut placed) = (Scenery::new(SIDE), Scenery::new(SIDE));
        for (x, y, width, height, z, block) in fills {
            let block = filled.block(["air", "stone", "lamp", "water", "lava", "lava"][block]);
            let area = rect(x, y, x + width, y + height);
            let each = area.cells().map(|cell| crate::Placement::new(cell, Some(z), block)).collect();
            prop_assert_eq!(filled.world.fill(area, Some(z), block), placed.world.set_all(each));
            prop_assert_eq!(filled.world.take_events(), placed.world.take_events());
            prop_assert_eq!(filled.world.hash(), placed.world.hash());
        }
    }
}

#[test]
fn the_hash_notices_every_kind_of_change() {
    let mut scenery = Scenery::new(TOP);
    let id = scenery.spawn("unit", 5.0, 5.0);
    let changes: [&dyn Fn(&mut Scenery); 9] = [
        &|_| {},
        &|scenery| scenery.set(1, 1, "grass"),
        &|scenery| scenery.world.set_variant(CellPos::new(1, 1), None, 3).unwrap(),
        &|scenery| scenery.world.set_velocity(id, [1.0, 0.0]).unwrap(),
        &|scenery| scenery.world.set_team(id, Team(1)).unwrap(),
        &|scenery| scenery.world.reveal(Team(1), rect(0, 0, 1, 1)).unwrap(),
        &|scenery| scenery.send(id, Goal::Point([9.0, 9.0]), |_| {}),
        &|scenery| scenery.world.set_hour(3.0).unwrap(),
        &|scenery| scenery.step(1),
    ];
    let hashes = changes.map(|change| {
        change(&mut scenery);
        scenery.world.hash().unwrap()
    });
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), hashes.len());
}

#[test]
fn a_long_walk_keeps_few_chunks_and_what_was_left_behind_comes_back_once() {
    let mut scenery = Scenery::new(ENDLESS_SIDE);
    let (keeper, left) = (scenery.spawn("keeper", 0.0, 10.0), scenery.spawn("box", 3.5, 8.4));
    scenery.set(5, 8, "lamp");
    scenery.world.set_velocity(keeper, [120.0, 0.0]).unwrap();
    scenery.step(5000);
    assert!(scenery.position(keeper)[0] > 9000.0);
    assert!(scenery.world.loaded_chunks().len() < 100);
    assert!(scenery.world.loaded_entity(left).is_none());
    for _ in 0..2 {
        assert_eq!(scenery.world.near([0.0, 8.0], 50.0), Ok(vec![left]));
        assert_eq!(scenery.name_at(5, 8), "p:lamp");
        scenery.unload_all();
    }
    assert_eq!(scenery.world.entity_count(), 2);
}
