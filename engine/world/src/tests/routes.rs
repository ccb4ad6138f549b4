use proptest::prelude::*;

use super::scenery::*;
use crate::paths::PathQuery;
use crate::{CellPos, Event, Failure, Goal};

/// Sends an entity to a point, and checks that it arrives if and only if a path leads there.
fn arrives_if_it_can(
    scenery: &mut Scenery,
    kind: &str,
    from: [f64; 2],
    to: [f64; 2],
    speed: f64,
) -> Result<(), TestCaseError> {
    let id = scenery.spawn(kind, from[0], from[1]);
    scenery.step(60);
    scenery.send(id, Goal::Point(to), |order| (order.speed, order.walker.ladders) = (speed, true));
    let entity = scenery.world.entity(id).unwrap();
    let query = PathQuery::new(entity.cell(), CellPos::containing(to[0], to[1]), entity.order().unwrap().walker);
    let path = scenery.world.find_path(&query).unwrap();
    let seconds = scenery.finish_orders(300);
    let expected = if path.is_some() { Event::Arrived(id) } else { Event::Failed(id, Failure::Unreachable) };
    prop_assert_eq!(scenery.outcomes(), [expected], "at {:?} on {:?}", scenery.position(id), path);
    if let Some(path) = path {
        prop_assert!((scenery.position(id)[0] - to[0]).abs() < 0.6);
        prop_assert!(seconds < 1.0 + 1.3 * path.cost / speed.min(2.0), "{seconds} s for {path:?}");
    }
    Ok(())
}

proptest! {
    #![proptest_config(cases(96))]

    #[test]
    fn from_above_it_follows_any_path(
        things in prop::collection::vec((20..44, 20..44, 0..5usize), 0..320),
        kind in prop::sample::select(&["box", "unit"][..]),
        speed in 1.0..14.0,
    ) {
        let mut scenery = Scenery::new(TOP);
        for (x, y, thing) in things {
            match ["tree", "water", "sand"].get(thing) {
                Some(name) => scenery.set(x, y, name),
                None => scenery.world.raise(CellPos::new(x, y), scenery.block("stone")).unwrap(),
            }
        }
        scenery.fill(rect(0, 19, 95, 19), "tree");
        scenery.fill(rect(0, 44, 95, 44), "tree");
        arrives_if_it_can(&mut scenery, kind, [18.2, 22.7], [45.5, 41.5], speed)?;
    }

    #[test]
    fn from_the_side_it_follows_any_path(
        things in prop::collection::vec((20..44, 6..13, 0..3, 0..6usize), 0..30),
        kind in prop::sample::select(&["box", "person", "hiker", "bat"][..]),
        speed in 1.5..8.0,
    ) {
        let mut scenery = Scenery::new(SIDE);
        for (x, y, length, thing) in things {
            let name = ["stone", "stone", "air", "air", "platform", "ladder"][thing];
            scenery.fill(if thing > 2 && thing != 4 { rect(x, y - length, x, y + length) } else { rect(x, y, x + length, y) }, name);
        }
        arrives_if_it_can(&mut scenery, kind, [17.3, 9.0], [48.5, 8.5], speed)?;
    }
}

#[test]
fn on_open_ground_it_walks_straight_and_stops_on_the_spot() {
    let mut scenery = Scenery::new(TOP);
    let id = scenery.spawn("box", 10.2, 10.2);
    scenery.send(id, Goal::Point([40.2, 22.7]), |order| order.speed = 5.0);
    assert!(scenery.finish_orders(20) < 1.02 * 32.5 / 5.0);
    scenery.step(10);
    assert_near(scenery.position(id), [40.2, 22.7], 0.02);
    assert_eq!(scenery.outcomes(), [Event::Arrived(id)]);
}

#[test]
fn friction_does_not_slow_one_that_has_an_order() {
    for game in [TOP, SIDE] {
        let mut scenery = Scenery::new(game);
        let id = scenery.spawn("cube", 10.5, 8.5);
        scenery.step(1);
        scenery.send(id, Goal::Point([30.5, 8.5]), |order| order.speed = 2.0);
        scenery.step(120);
        assert_near(scenery.position(id), [14.5, 8.5], 0.01);
    }
}

#[test]
fn it_goes_round_what_is_built_in_its_way() {
    let mut scenery = Scenery::new(TOP);
    let id = scenery.spawn("box", 10.5, 10.5);
    scenery.send(id, Goal::Point([30.5, 10.5]), |_| {});
    scenery.step(30);
    scenery.fill(rect(20, 0, 20, 30), "tree");
    scenery.spawn("house", 15.0, 11.0);
    scenery.finish_orders(30);
    assert_eq!(scenery.outcomes(), [Event::Arrived(id)]);
}

#[test]
fn it_comes_up_to_a_tree_or_a_building_from_any_side() {
    for [x, y] in [[10.5, 20.5], [30.5, 30.5], [21.0, 9.0], [11.0, 11.0]] {
        let mut scenery = Scenery::new(TOP);
        let (id, house) = (scenery.spawn("unit", x, y), scenery.spawn("house", 20.0, 20.0));
        scenery.send(id, Goal::Entity(house), |_| {});
        scenery.finish_orders(10);
        assert!(scenery.world.gap(id, house).unwrap() < 0.03);
        scenery.set(25, 14, "tree");
        scenery.send(id, Goal::Point([25.5, 14.5]), |order| order.within = 1.25);
        scenery.finish_orders(10);
        assert_eq!(scenery.outcomes(), [Event::Arrived(id), Event::Arrived(id)]);
    }
}

#[test]
fn a_goal_out_of_reach_fails_at_once_or_after_going_as_close_as_can_be() {
    for (closest, x) in [(false, 10.5), (true, 19.5)] {
        let mut scenery = Scenery::new(TOP);
        scenery.fill(rect(20, 0, 22, 95), "water");
        let id = scenery.spawn("box", 10.5, 10.5);
        scenery.send(id, Goal::Point([30.5, 10.5]), |order| order.closest = closest);
        scenery.finish_orders(10);
        assert_eq!(scenery.outcomes(), [Event::Failed(id, Failure::Unreachable)]);
        assert_near(scenery.position(id), [x, 10.5], 0.02);
    }
}

#[test]
fn a_chase_ends_when_the_quarry_is_caught_or_gone() {
    for (game, y) in [(TOP, 20.5), (SIDE, 8.4)] {
        let mut scenery = Scenery::new(game);
        let [fast, slow, quarry] = [10.0, 5.0, 20.0].map(|x| scenery.spawn("box", x, y));
        scenery.world.set_velocity(quarry, [3.0, 0.0]).unwrap();
        scenery.send(fast, Goal::Entity(quarry), |order| (order.speed, order.within) = (5.0, 0.2));
        scenery.send(slow, Goal::Entity(quarry), |order| order.speed = 2.0);
        scenery.step(60 * 5);
        assert_eq!(scenery.outcomes(), [Event::Arrived(fast)]);
        scenery.world.remove(quarry).unwrap();
        scenery.step(1);
        assert_eq!(scenery.outcomes(), [Event::Failed(slow, Failure::Gone)]);
    }
}

#[test]
fn repeating_an_order_searches_nothing_and_stopping_says_nothing() {
    let mut scenery = Scenery::new(TOP);
    let id = scenery.spawn("box", 10.5, 10.5);
    let work = [(); 2].map(|()| {
        scenery.send(id, Goal::Point([60.5, 30.5]), |_| {});
        scenery.step(5);
        scenery.world.path_work()
    });
    assert_eq!(work[0], work[1]);
    scenery.world.stop(id).unwrap();
    scenery.step(1);
    assert_eq!((scenery.world.entity(id).unwrap().velocity(), scenery.outcomes()), ([0.0; 2], vec![]));
}

#[test]
fn a_flood_of_orders_is_planned_over_several_ticks_and_none_is_lost() {
    let mut scenery = Scenery::new(TOP);
    let ids = rect(2, 2, 41, 41).cells().map(|cell| scenery.spawn("bat", cell.centre()[0], cell.centre()[1]));
    for id in ids.collect::<Vec<_>>() {
        let [x, y] = scenery.position(id);
        scenery.send(id, Goal::Point([x + 4.0, y]), |_| {});
    }
    scenery.step(1);
    assert_eq!(scenery.world.loaded_entities().filter(|entity| entity.velocity() != [0.0; 2]).count(), 256);
    scenery.finish_orders(3);
    assert_eq!(scenery.outcomes().iter().filter(|event| matches!(event, Event::Arrived(_))).count(), 1600);
}

#[test]
fn a_body_too_wide_for_its_path_gives_up() {
    let wide = [("p/entities/box.json", r#"{"body": {"size": [1.6, 1.6]}, "tags": ["p:listens"]}"#)];
    let mut scenery = Scenery::of(content(TOP, &wide), false);
    scenery.fill(rect(20, 0, 20, 95), "tree");
    scenery.set(20, 10, "air");
    let id = scenery.spawn("box", 10.5, 10.5);
    scenery.send(id, Goal::Point([30.5, 10.5]), |_| {});
    scenery.finish_orders(10);
    assert!(matches!(scenery.outcomes()[..], [Event::Failed(..)]));
}

#[test]
fn from_the_side_new_orders_do_not_spoil_a_jump() {
    let mut scenery = Scenery::new(SIDE);
    scenery.draw(20, 8, &["   ###", "######"]);
    scenery.fill(rect(30, 1, 30, 7), "air");
    let id = scenery.spawn("person", 15.5, 8.9);
    for tick in 0..160 {
        scenery.send(id, Goal::Point([35.5 + f64::from(tick % 2), 8.5]), |_| {});
        scenery.step(3);
    }
    assert_near(scenery.position(id), [36.0, 8.9], 0.6);
}

#[test]
fn from_the_side_it_swims_across_a_pond_and_climbs_out() {
    let mut scenery = Scenery::new(SIDE);
    scenery.fill(rect(20, 4, 28, 7), "water");
    let id = scenery.spawn("person", 15.5, 8.9);
    scenery.send(id, Goal::Point([33.5, 8.5]), |order| order.walker.moves_on = tilewright_content::defs::MovesOn::Both);
    scenery.finish_orders(15);
    assert_eq!(scenery.outcomes(), [Event::Arrived(id)]);
}
