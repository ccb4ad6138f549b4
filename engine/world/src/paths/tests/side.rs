use tilewright_content::defs::MovesOn;

use super::*;
use crate::BlockId;

fn cliffs(rows: &[impl AsRef<str>]) -> World {
    let cell = |block: &str| json!({ "blocks": ["air", block] });
    let key = json!({ ".": {}, "#": cell("stone"), "H": cell("ladder"), "-": cell("platform"), "~": cell("water") });
    world("side", key, rows)
}

fn way(world: &mut World, from: (i32, i32), to: (i32, i32), change: impl FnOnce(&mut Walker)) -> Vec<(i32, i32)> {
    let mut query = query(world, from, to);
    change(&mut query.walker);
    cells(world.find_path(&query).unwrap())
}

#[test]
fn it_jumps_no_higher_and_drops_no_further_than_it_can() {
    let mut world = cliffs(&["....", "..##", "..##", "####"]);
    assert_eq!(way(&mut world, (0, 1), (3, 3), |_| {}), []);
    assert_eq!(way(&mut world, (0, 1), (3, 3), |walker| walker.climb = 2), [(0, 1), (1, 1), (2, 3), (3, 3)]);
    assert_eq!(way(&mut world, (3, 3), (0, 1), |_| {}), [(3, 3), (2, 3), (1, 1), (0, 1)]);
    assert_eq!(way(&mut world, (3, 3), (0, 1), |walker| walker.drop = 1), []);
}

#[test]
fn it_leaps_a_gap_only_with_headroom() {
    let rows = |roof| [roof, ".....", "#..##", "#..##", "#..##"];
    assert_eq!(way(&mut cliffs(&rows(".....")), (0, 3), (3, 3), |_| {}), []);
    assert_eq!(way(&mut cliffs(&rows(".....")), (0, 3), (3, 3), |walker| walker.leap = 2), [(0, 3), (3, 3)]);
    assert_eq!(way(&mut cliffs(&rows("..#..")), (0, 3), (3, 3), |walker| walker.leap = 2), []);
}

#[test]
fn a_tall_body_does_not_fit_a_low_tunnel() {
    let mut world = cliffs(&[".#.", "...", "###"]);
    assert_eq!(way(&mut world, (0, 1), (2, 1), |_| {}).len(), 3);
    assert_eq!(way(&mut world, (0, 1), (2, 1), |walker| walker.size = [1, 2]), []);
}

#[test]
fn it_climbs_ladders_if_it_can_and_passes_through_platforms() {
    let mut world = cliffs(&["...", "H-#", "H.#", "H.#", "###"]);
    assert_eq!(way(&mut world, (0, 1), (2, 4), |_| {}), []);
    assert_eq!(way(&mut world, (0, 1), (2, 4), |walker| walker.ladders = true).last(), Some(&(2, 4)));
    assert_eq!(way(&mut world, (1, 4), (1, 1), |_| {}), [(1, 4), (1, 1)]);
}

#[test]
fn only_a_swimmer_or_a_flyer_crosses_a_lake() {
    let mut world = cliffs(&["......", "#~~~~#", "######"]);
    let lengths = [MovesOn::Land, MovesOn::Both, MovesOn::Air]
        .map(|moves_on| way(&mut world, (0, 2), (5, 2), |walker| walker.moves_on = moves_on).len());
    assert_eq!(lengths.map(|length| length > 0), [false, true, true]);
}

#[test]
fn a_start_and_a_goal_in_the_air_mean_the_ground_below() {
    assert_eq!(way(&mut cliffs(&["..", "..", "##"]), (0, 2), (1, 2), |_| {}), [(0, 1), (1, 1)]);
}

#[test]
fn an_unreachable_goal_is_searched_for_once_and_a_breach_is_seen_at_once() {
    let row = format!("{}#....", ".".repeat(100));
    let mut world = cliffs(&[&row, &row, &row, &"#".repeat(105)]);
    assert_eq!(way(&mut world, (0, 1), (103, 1), |_| {}), []);
    let work = world.path_work();
    (1..100).for_each(|x| assert_eq!(way(&mut world, (x, 1), (103, 1), |_| {}), []));
    assert_eq!(world.path_work(), work);
    let closest = PathQuery { closest: true, ..query(&world, (0, 1), (103, 1)) };
    assert_eq!(cells(world.find_path(&closest).unwrap()).last(), Some(&(99, 1)));
    world.set(CellPos::new(100, 2), None, BlockId::AIR).unwrap();
    assert!(way(&mut world, (0, 1), (103, 1), |_| {}).contains(&(100, 2)));
}
