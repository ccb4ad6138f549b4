use proptest::prelude::*;

use super::scenery::*;
use crate::{CellPos, EntityId, Event, Motion};

const KINDS: [&str; 6] = ["box", "cube", "bullet", "ball", "person", "hiker"];

fn is_clear(scenery: &mut Scenery, id: EntityId, kind: &str) -> bool {
    let position = scenery.position(id);
    scenery.world.fits(&format!("p:{kind}"), position).unwrap()
}

fn walk(scenery: &mut Scenery, id: EntityId, speed: f64, ticks: u32) {
    for _ in 0..ticks {
        let [_, rising] = scenery.world.entity(id).unwrap().velocity();
        scenery.world.set_velocity(id, [speed, rising]).unwrap();
        scenery.step(1);
    }
}

fn speed() -> impl Strategy<Value = f64> {
    (-1.0..1.0, 0..10).prop_map(|(share, digits): (f64, i32)| share * 10f64.powi(digits))
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn nothing_leaves_a_room_with_walls_one_cell_thick(
        kind in prop::sample::select(&KINDS[..]),
        from_above: bool,
        kicks in prop::collection::vec((speed(), speed()), 1..30),
        rubble in prop::collection::vec((27..40, 27..40), 0..12),
    ) {
        let mut scenery = Scenery::new(if from_above { TOP } else { SIDE });
        let wall = if from_above { "tree" } else { "stone" };
        scenery.fill(rect(26, 26, 40, 40), wall);
        scenery.fill(rect(27, 27, 39, 39), "air");
        rubble.into_iter().filter(|(x, _)| !(30..36).contains(x)).for_each(|(x, y)| scenery.set(x, y, wall));
        let id = scenery.spawn(kind, 33.0, 33.0);
        for (vx, vy) in kicks {
            scenery.world.set_velocity(id, [vx, vy]).unwrap();
            for _ in 0..3 {
                scenery.step(1);
                prop_assert!(rect(27, 27, 39, 39).contains(scenery.world.entity(id).unwrap().cell()));
                prop_assert!(is_clear(&mut scenery, id, kind));
            }
        }
    }

    #[test]
    fn nothing_snags_on_a_flat_floor(
        kind in prop::sample::select(&["box", "person", "hiker"][..]),
        x in prop_oneof![-40.0..40.0, 1e9..1e9 + 40.0, -1e9..-1e9 + 40.0],
        speed in -40.0..40.0,
    ) {
        let mut scenery = Scenery::new(ENDLESS_SIDE);
        scenery.world.pin(rect(x as i32 - 50, 8, x as i32 + 50, 8));
        let id = scenery.spawn(kind, x, 9.0);
        scenery.step(20);
        let height = scenery.position(id)[1];
        scenery.world.set_velocity(id, [speed, 0.0]).unwrap();
        for _ in 0..60 {
            scenery.step(1);
            prop_assert!(scenery.world.entity(id).unwrap().on_ground());
        }
        assert_near(scenery.position(id), [x + speed, height], 1e-4);
    }

    #[test]
    fn a_body_caught_in_blocks_gets_out(
        kind in prop::sample::select(&KINDS[..]),
        (x, y) in (30.0..34.0, 9.0..14.0),
        heaps in prop::collection::vec((15..40, 8..30, 0..24, 0..24), 1..5),
    ) {
        let mut scenery = Scenery::new(SIDE);
        let id = scenery.spawn(kind, x, y);
        scenery.set(x as i32, y as i32, "stone");
        heaps.into_iter().for_each(|(x, y, width, height)| scenery.fill(rect(x, y, x + width, y + height), "stone"));
        scenery.step(60);
        prop_assert!(is_clear(&mut scenery, id, kind));
    }
}

#[test]
fn a_body_caught_in_one_block_goes_up() {
    let mut scenery = Scenery::new(SIDE);
    let id = scenery.spawn("box", 10.5, 8.4);
    scenery.set(10, 8, "stone");
    scenery.step(2);
    assert_near(scenery.position(id), [10.5, 9.4], 1e-9);
}

#[test]
fn a_body_stands_until_its_whole_box_has_left_an_edge() {
    let mut scenery = Scenery::new(SIDE);
    scenery.set(10, 20, "stone");
    let (on, off) = (scenery.spawn("box", 11.39, 21.4), scenery.spawn("box", 11.41, 21.4));
    scenery.step(90);
    assert_near([scenery.position(on)[1], scenery.position(off)[1]], [21.4, 8.4], 1e-9);
}

#[test]
fn a_body_as_wide_as_a_shaft_falls_down_it() {
    let mut scenery = Scenery::new(SIDE);
    scenery.fill(rect(31, 1, 31, 7), "air");
    let id = scenery.spawn("cube", 31.5, 9.0);
    scenery.step(60);
    assert_near(scenery.position(id), [31.5, 1.5], 1e-9);
}

#[test]
fn a_landing_is_reported_once_with_its_speed() {
    let mut scenery = Scenery::new(SIDE);
    scenery.spawn("box", 10.5, 23.4);
    scenery.step(120);
    let speeds = scenery.events.iter().filter_map(|event| match event {
        Event::Land { speed, .. } => Some(*speed),
        _ => None,
    });
    assert_eq!(speeds.map(f64::round).collect::<Vec<_>>(), [30.0]);
}

#[test]
fn a_platform_is_passed_from_below_and_holds_until_the_body_drops() {
    let mut scenery = Scenery::new(SIDE);
    scenery.set(10, 10, "platform");
    let id = scenery.spawn("box", 10.5, 8.4);
    scenery.world.set_velocity(id, [0.0, 16.0]).unwrap();
    scenery.step(90);
    assert_near(scenery.position(id), [10.5, 11.4], 1e-9);
    scenery.world.set_motion(id, Motion { drop: true, ..Motion::default() }).unwrap();
    scenery.step(60);
    assert_near(scenery.position(id), [10.5, 8.4], 1e-9);
}

#[test]
fn a_body_steps_up_one_cell_only_if_it_has_a_step() {
    let mut scenery = Scenery::new(SIDE);
    scenery.draw(12, 8, &["   #", "   #", "####"]);
    for (kind, end) in [("person", [11.65, 8.9]), ("hiker", [14.65, 9.9])] {
        let id = scenery.spawn(kind, 10.0, 8.9);
        walk(&mut scenery, id, 5.0, 120);
        assert_near(scenery.position(id), end, 1e-9);
    }
}

#[test]
fn a_climber_hangs_on_a_ladder() {
    let mut scenery = Scenery::new(SIDE);
    scenery.fill(rect(10, 8, 10, 20), "ladder");
    let id = scenery.spawn("person", 10.5, 12.0);
    scenery.world.set_motion(id, Motion { climb: true, ..Motion::default() }).unwrap();
    scenery.world.set_velocity(id, [0.0, 3.0]).unwrap();
    scenery.step(60);
    assert_near(scenery.position(id), [10.5, 15.0], 1e-9);
    assert!(scenery.world.medium(id).unwrap().climbable);
}

#[test]
fn buoyancy_decides_what_floats() {
    let mut scenery = Scenery::new(SIDE);
    scenery.fill(rect(0, 8, 95, 13), "water");
    let (floater, sinker) = (scenery.spawn("ball", 20.0, 16.0), scenery.spawn("box", 30.5, 16.0));
    scenery.step(900);
    assert_near(scenery.position(floater), [20.0, 14.0], 0.01);
    assert!((scenery.world.medium(floater).unwrap().depth - 0.5).abs() < 0.01);
    assert_near(scenery.position(sinker), [30.5, 8.4], 1e-9);
    assert_eq!(scenery.events.iter().filter(|event| matches!(event, Event::Splash { .. })).count(), 1);
}

#[test]
fn a_body_slides_further_on_ice() {
    let mut scenery = Scenery::new(SIDE);
    scenery.fill(rect(40, 7, 95, 7), "ice");
    let ids = [10.0, 50.0].map(|x| scenery.spawn("cube", x, 8.5));
    scenery.step(1);
    ids.into_iter().for_each(|id| scenery.world.set_velocity(id, [10.0, 0.0]).unwrap());
    scenery.step(400);
    assert_near(ids.map(|id| scenery.position(id)[0]), [12.5, 75.0], 0.2);
}

#[test]
fn a_body_waits_at_the_edge_of_the_active_area() {
    let mut scenery = Scenery::new(ENDLESS_SIDE);
    scenery.world.keep_active("p", "here", Some(rect(0, 0, 31, 31))).unwrap();
    let id = scenery.spawn("box", 28.0, 8.4);
    scenery.world.set_velocity(id, [6.0, 0.0]).unwrap();
    scenery.step(120);
    assert_near(scenery.position(id), [31.6, 8.4], 1e-9);
    scenery.world.keep_active("p", "here", Some(rect(0, 0, 63, 31))).unwrap();
    scenery.step(60);
    assert_near(scenery.position(id), [37.6, 8.4], 1e-9);
}

#[test]
fn contacts_go_to_those_who_listen() {
    let mut scenery = Scenery::new(SIDE);
    let [listener, deaf, _apart] =
        [("box", 10.0), ("cube", 10.8), ("cube", 9.05)].map(|(kind, x)| scenery.spawn(kind, x, 8.5));
    scenery.step(1);
    scenery.events.retain(|event| matches!(event, Event::Contacts { .. }));
    assert_eq!(scenery.events, [Event::Contacts { entity: listener, others: vec![deaf] }]);
}

#[test]
fn a_ray_stops_at_the_first_solid_cell() {
    let mut scenery = Scenery::new(SIDE);
    scenery.draw(12, 10, &["~-#"]);
    let hit = scenery.world.raycast([10.0, 10.5], [20.0, 10.5]).unwrap().unwrap();
    assert_eq!((hit.cell, hit.point, hit.normal, hit.distance), (CellPos::new(14, 10), [14.0, 10.5], [-1, 0], 4.0));
    assert_eq!(scenery.world.raycast([10.0, 10.5], [13.9, 10.5]), Ok(None));
}

#[test]
fn from_above_a_body_climbs_one_block_and_keeps_out_of_water() {
    let mut scenery = Scenery::new(TOP);
    let stone = scenery.block("stone");
    for (y, rise) in [(10, 1), (20, 2)] {
        (0..rise).for_each(|_| scenery.world.raise(CellPos::new(12, y), stone).unwrap());
    }
    scenery.set(12, 30, "water");
    let ids = [10.5, 20.5, 30.5].map(|y| scenery.spawn("box", 10.5, y));
    ids.into_iter().for_each(|id| scenery.world.set_velocity(id, [4.0, 0.0]).unwrap());
    scenery.step(60);
    assert_eq!(ids.map(|id| (scenery.position(id)[0] * 10.0).round()), [145.0, 116.0, 116.0]);
}

#[test]
fn from_above_speed_is_divided_by_the_cost_of_ground_and_cover() {
    let mut scenery = Scenery::new(TOP);
    scenery.fill(rect(0, 10, 40, 10), "sand");
    scenery.fill(rect(0, 10, 40, 10), "grass");
    let id = scenery.spawn("box", 10.5, 10.5);
    scenery.world.set_velocity(id, [8.0, 0.0]).unwrap();
    scenery.step(60);
    assert_near(scenery.position(id), [12.5, 10.5], 1e-9);
}

#[test]
fn cover_rides_on_ground_that_is_raised_and_lowered() {
    let mut scenery = Scenery::new(TOP);
    let (cell, sand, tree) = (CellPos::new(5, 5), scenery.block("sand"), scenery.block("tree"));
    scenery.set(5, 5, "tree");
    scenery.world.raise(cell, sand).unwrap();
    assert_eq!((scenery.world.height(cell), scenery.world.get(cell, Some(3))), (Ok(3), Ok(tree)));
    assert_eq!(scenery.world.lower(cell), Ok(sand));
    assert_eq!((scenery.world.height(cell), scenery.world.get(cell, Some(2))), (Ok(2), Ok(tree)));
    assert!(scenery.world.raise(cell, tree).is_err());
}
