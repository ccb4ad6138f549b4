use super::scenery::*;
use crate::routes::distance;
use crate::{EntityId, Event, Failure, Goal, Motion, Team};

fn square(scenery: &mut Scenery, [x, y]: [f64; 2], side: u32) -> Vec<EntityId> {
    (0..side * side)
        .map(|index| scenery.spawn("unit", x + f64::from(index % side), y + f64::from(index / side)))
        .collect()
}

fn send_all(scenery: &mut Scenery, ids: &[EntityId], point: [f64; 2]) {
    ids.iter().for_each(|&id| scenery.send(id, Goal::Point(point), |order| order.closest = true));
}

#[track_caller]
fn assert_all_arrive(scenery: &mut Scenery, count: usize, most_seconds: u32) {
    scenery.finish_orders(most_seconds);
    let outcomes = scenery.outcomes();
    assert_eq!(outcomes.iter().find(|event| !matches!(event, Event::Arrived(_))), None);
    assert_eq!(outcomes.len(), count);
}

/// Soon none overlaps another, and none moves at all.
#[track_caller]
fn assert_comes_to_rest(scenery: &mut Scenery, ids: &[EntityId], seconds: u32) {
    scenery.step(60 * seconds);
    let places: Vec<_> = ids.iter().map(|&id| scenery.position(id)).collect();
    for (index, &place) in places.iter().enumerate() {
        let nearest = places[..index].iter().map(|&other| distance(place, other)).fold(f64::MAX, f64::min);
        assert!(nearest >= 0.7 - 1e-9, "two are {nearest} apart at {place:?}");
    }
    scenery.step(30);
    assert!(ids.iter().zip(places).all(|(&id, place)| scenery.position(id) == place), "they jitter");
}

#[test]
fn a_group_sent_to_one_point_settles_round_it() {
    for (side, seconds) in [(1, 18), (3, 20), (8, 25), (16, 32)] {
        let mut scenery = Scenery::new(TOP);
        let ids = square(&mut scenery, [10.5, 30.5], side);
        send_all(&mut scenery, &ids, [60.5, 40.5]);
        assert_all_arrive(&mut scenery, ids.len(), seconds);
        assert_comes_to_rest(&mut scenery, &ids, 3);
        let furthest = ids.iter().map(|&id| distance(scenery.position(id), [60.5, 40.5])).fold(0.0, f64::max);
        assert!(furthest < 0.65 * f64::from(side) + 0.5, "{furthest} from the point, with {} of them", ids.len());
    }
}

#[test]
fn two_groups_pass_through_one_gap_in_opposite_directions() {
    for (length, side, seconds) in [(1, 5, 30), (1, 10, 50), (8, 7, 50)] {
        let mut scenery = Scenery::new(TOP);
        scenery.fill(rect(44, 0, 43 + length, 95), "tree");
        scenery.fill(rect(44, 40, 43 + length, 40), "air");
        let (west, east) = (square(&mut scenery, [25.5, 36.5], side), square(&mut scenery, [60.5, 36.5], side));
        send_all(&mut scenery, &west, [70.5, 40.5]);
        send_all(&mut scenery, &east, [22.5, 40.5]);
        let all = [west, east].concat();
        assert_all_arrive(&mut scenery, all.len(), seconds);
        assert_comes_to_rest(&mut scenery, &all, 3);
    }
}

#[test]
fn an_army_marches_a_long_way_through_woods() {
    let mut scenery = Scenery::new(&TOP.replace("96", "200"));
    (0..60)
        .map(|copse| (40 + copse * 37 % 120, 30 + copse * 61 % 130))
        .for_each(|(x, y)| scenery.fill(rect(x, y, x + 5, y + 4), "tree"));
    let ids = square(&mut scenery, [5.5, 5.5], 12);
    send_all(&mut scenery, &ids, [185.5, 170.5]);
    assert_all_arrive(&mut scenery, ids.len(), 110);
}

#[test]
fn two_that_meet_head_on_step_aside() {
    let mut scenery = Scenery::new(TOP);
    let (a, b) = (scenery.spawn("unit", 10.5, 10.5), scenery.spawn("unit", 20.5, 10.5));
    send_all(&mut scenery, &[a], [20.5, 10.5]);
    send_all(&mut scenery, &[b], [10.5, 10.5]);
    for _ in 0..4 * 60 {
        scenery.step(1);
        assert!(distance(scenery.position(a), scenery.position(b)) > 0.69);
    }
    assert_eq!(scenery.outcomes().len(), 2);
}

#[test]
fn the_idle_make_way_even_in_a_corridor() {
    let mut scenery = Scenery::new(TOP);
    scenery.draw(20, 9, &["TTTTTTTT", "", "TTTTTTTT"]);
    scenery.fill(rect(20, 0, 20, 9), "tree");
    scenery.fill(rect(20, 11, 20, 95), "tree");
    let mut ids: Vec<_> = (0..6).map(|x| scenery.spawn("unit", 21.5 + f64::from(x), 10.5)).collect();
    ids.push(scenery.spawn("unit", 15.5, 10.5));
    send_all(&mut scenery, &ids[6..], [35.5, 10.5]);
    assert_all_arrive(&mut scenery, 1, 12);
    assert_comes_to_rest(&mut scenery, &ids, 2);
}

#[test]
fn the_anchored_and_enemies_stand_their_ground() {
    let mut scenery = Scenery::new(TOP);
    let [walker, anchored, enemy] = [10.5, 14.5, 18.5].map(|x| scenery.spawn("unit", x, 10.5));
    scenery.world.set_motion(anchored, Motion { anchored: true, ..Motion::default() }).unwrap();
    scenery.world.set_team(walker, Team(1)).and(scenery.world.set_team(enemy, Team(2))).unwrap();
    send_all(&mut scenery, &[walker], [22.5, 10.5]);
    assert_all_arrive(&mut scenery, 1, 5);
    assert_eq!([anchored, enemy].map(|id| scenery.position(id)), [[14.5, 10.5], [18.5, 10.5]]);
}

#[test]
fn an_enemy_in_a_gap_blocks_it() {
    let mut scenery = Scenery::new(TOP);
    scenery.fill(rect(20, 0, 20, 95), "tree");
    scenery.set(20, 10, "air");
    let [walker, enemy] = [15.5, 20.5].map(|x| scenery.spawn("unit", x, 10.5));
    scenery.world.set_team(walker, Team(1)).and(scenery.world.set_team(enemy, Team(2))).unwrap();
    send_all(&mut scenery, &[walker], [25.5, 10.5]);
    scenery.finish_orders(10);
    assert_eq!(scenery.outcomes(), [Event::Failed(walker, Failure::Blocked)]);
}

#[test]
fn a_heap_on_one_spot_spreads_out() {
    let mut scenery = Scenery::new(TOP);
    let ids: Vec<_> = (0..100).map(|_| scenery.spawn("unit", 3.5, 3.5)).collect();
    assert_comes_to_rest(&mut scenery, &ids, 5);
}

#[test]
fn a_group_sent_beyond_reach_gathers_as_near_as_it_can_on_few_searches() {
    let mut scenery = Scenery::new(TOP);
    scenery.fill(rect(50, 0, 52, 95), "water");
    let ids = square(&mut scenery, [20.5, 30.5], 8);
    send_all(&mut scenery, &ids, [70.5, 40.5]);
    scenery.step(1);
    assert!(scenery.world.path_work() < 4 * 96 * 96, "{}", scenery.world.path_work());
    scenery.finish_orders(25);
    assert!(scenery.outcomes().iter().all(|event| matches!(event, Event::Failed(_, Failure::Unreachable))));
    assert_comes_to_rest(&mut scenery, &ids, 3);
    assert!(ids.iter().all(|&id| distance(scenery.position(id), [49.5, 40.5]) < 8.0));
}

#[test]
fn twenty_workers_keep_flowing_between_two_buildings() {
    let mut scenery = Scenery::new(TOP);
    let ends = [scenery.spawn("house", 20.0, 20.0), scenery.spawn("house", 29.0, 21.0)];
    let ids = square(&mut scenery, [22.5, 24.5], 5)[..20].to_vec();
    // Each has made so many trips, and works at the end of one until a tick.
    let mut workers = vec![(0usize, 0); ids.len()];
    for tick in 0..60 * 60 {
        for event in scenery.outcomes() {
            let Event::Arrived(id) = event else { panic!("{event:?}") };
            let worker = &mut workers[(id.0 - ids[0].0) as usize];
            *worker = (worker.0 + 1, tick + if worker.0.is_multiple_of(2) { 120 } else { 0 });
        }
        for (&id, &(trips, _)) in ids.iter().zip(&workers).filter(|(_, worker)| worker.1 == tick) {
            scenery.send(id, Goal::Entity(ends[trips % 2]), |order| order.within = 0.3);
        }
        scenery.step(1);
    }
    assert!(workers.iter().all(|&(trips, _)| trips >= 10), "{workers:?}");
}
