use proptest::prelude::*;

use super::scenery::*;
use crate::{CellPos, Event};

fn volume(scenery: &mut Scenery, name: &str) -> u32 {
    let (block, bounds) = (scenery.block(name), scenery.world.bounds());
    let blocks = scenery.world.blocks_matching(&scenery.world.palette().name(block).clone()).unwrap();
    let cells = scenery.world.find_blocks(bounds, &blocks.into()).unwrap();
    cells.into_iter().map(|cell| u32::from(scenery.world.level(cell).unwrap().max(1))).sum()
}

fn is_at_rest(scenery: &Scenery) -> bool {
    scenery.world.chunks.values().all(|chunk| chunk.awake_cells().next().is_none())
}

fn settle(scenery: &mut Scenery) {
    for _ in 0..600 {
        scenery.step(10);
        if is_at_rest(scenery) {
            return;
        }
    }
    panic!("still moving after 100 seconds");
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn liquids_and_sand_keep_their_volume_and_come_to_rest(
        fills in prop::collection::vec((20..50, 8..40, 0..12, 0..5, 0..6usize), 1..25),
    ) {
        let mut scenery = Scenery::new(SIDE);
        for (x, y, width, height, block) in fills {
            scenery.fill(rect(x, y, x + width, y + height), ["stone", "stone", "water", "water", "lava", "sand"][block]);
        }
        let before = ["water", "lava", "sand"].map(|name| volume(&mut scenery, name));
        settle(&mut scenery);
        prop_assert_eq!(["water", "lava", "sand"].map(|name| volume(&mut scenery, name)), before);
        for cell in rect(0, 8, 94, 50).cells() {
            let [here, below, beside] = [(0, 0), (0, -1), (1, 0)].map(|(dx, dy)| {
                (scenery.name_at(cell.x + dx, cell.y + dy), scenery.world.level(cell.offset(dx, dy)).unwrap())
            });
            let hangs = below.0 == "air" || (below.0 == here.0 && (1..16).contains(&below.1));
            prop_assert!(!(hangs && (here.1 > 0 || here.0 == "p:sand")), "{here:?} hangs at {cell:?}");
            prop_assert!(here.0 != beside.0 || here.1.abs_diff(beside.1) <= 1, "a slope at {cell:?}");
        }
    }
}

#[test]
fn a_lake_drains_through_a_hole_and_lies_level() {
    let mut scenery = Scenery::new(SIDE);
    scenery.fill(rect(9, 8, 50, 30), "stone");
    scenery.fill(rect(10, 8, 49, 18), "air");
    scenery.fill(rect(10, 20, 49, 24), "water");
    settle(&mut scenery);
    scenery.set(30, 19, "air");
    settle(&mut scenery);
    assert!(rect(10, 8, 49, 11).cells().all(|cell| scenery.world.level(cell) == Ok(16)));
    assert!(rect(10, 12, 49, 12).cells().all(|cell| scenery.world.level(cell).unwrap() >= 15));
}

#[test]
fn sand_sinks_through_water_and_crushes_what_is_fragile() {
    let mut scenery = Scenery::new(SIDE);
    scenery.draw(9, 8, &[" s   s", "", "#~#", "#~#"]);
    scenery.set(14, 8, "grass");
    settle(&mut scenery);
    assert_eq!(
        [scenery.name_at(10, 8), scenery.name_at(10, 9), scenery.name_at(14, 8)],
        ["p:sand", "p:water", "p:sand"]
    );
    assert_eq!(volume(&mut scenery, "water"), 32);
}

#[test]
fn a_liquid_that_listens_hears_of_another() {
    let mut scenery = Scenery::new(SIDE);
    scenery.draw(9, 8, &["#~ #"]);
    scenery.set(11, 8, "lava");
    settle(&mut scenery);
    let is_mix = |event: &Event| matches!(event, Event::Mix { to, other } if (to.cell.x, other.cell.x) == (11, 10));
    assert!(scenery.events.iter().any(is_mix));
}

#[test]
fn a_liquid_waits_at_the_edge_of_the_active_area() {
    let mut scenery = Scenery::new(ENDLESS_SIDE);
    scenery.world.keep_active("p", "here", Some(rect(0, 0, 31, 31))).unwrap();
    scenery.draw(29, 8, &["#~~  #"]);
    scenery.step(60);
    assert_eq!(scenery.name_at(32, 8), "air");
    scenery.world.keep_active("p", "here", Some(rect(0, 0, 63, 31))).unwrap();
    settle(&mut scenery);
    assert_eq!([30, 33].map(|x| scenery.world.level(CellPos::new(x, 8)).unwrap()), [8, 8]);
}
