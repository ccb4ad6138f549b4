use super::scenery::*;
use crate::{CellPos, EntityId};

const MOD: [(&str, &str); 3] = [
    ("q/blocks/ore.json", r#"{"shape": "none"}"#),
    ("q/entities/slime.json", r#"{"body": {}}"#),
    ("q/entities/tower.json", r#"{"body": {"obstacle": true}}"#),
];

fn type_of(scenery: &mut Scenery, id: EntityId) -> String {
    let kind = scenery.world.entity(id).unwrap().kind();
    scenery.world.kind(kind).name.to_string()
}

#[test]
fn placed_blocks_and_living_entities_take_their_new_definitions() {
    let mut scenery = Scenery::new(SIDE);
    scenery.set(10, 2, "glass");
    let id = scenery.spawn("box", 20.5, 8.4);
    assert_eq!(scenery.world.light(CellPos::new(10, 2)), Ok(0));
    let changes = [
        ("p/blocks/glass.json", r#"{"shape": "none", "light": {"emits": 9}}"#),
        ("p/entities/box.json", r#"{"body": {"obstacle": true, "size": [0.8, 0.8]}}"#),
    ];
    scenery.world.set_content(content(SIDE, &changes)).unwrap();
    assert_eq!(scenery.world.light(CellPos::new(10, 2)), Ok(9));
    assert_eq!([(10, 2), (20, 8)].map(|(x, y)| scenery.world.is_solid(CellPos::new(x, y)).unwrap()), [false, true]);
    scenery.world.remove(id).unwrap();
    assert_eq!(scenery.world.is_solid(CellPos::new(20, 8)), Ok(false));
}

#[test]
fn what_a_missing_pack_left_is_inert_until_it_returns() {
    let mut scenery = Scenery::of(content(SIDE, &MOD), false);
    scenery.set(10, 10, "q:ore");
    let slime = scenery.world.spawn("q:slime", [20.0, 30.0]).unwrap();
    scenery.world.spawn("q:tower", [30.5, 30.5]).unwrap();
    scenery.reopen_with(content(SIDE, &[]));
    scenery.step(60);
    assert_eq!((scenery.name_at(10, 10), type_of(&mut scenery, slime)), ("q:ore".into(), "q:slime".into()));
    assert!(scenery.world.palette().is_placeholder(scenery.block("q:ore")));
    assert_eq!(scenery.position(slime), [20.0, 30.0]);
    assert_eq!(scenery.world.is_solid(CellPos::new(30, 30)), Ok(true));
    assert!(scenery.world.spawn("q:slime", [20.0, 30.0]).is_err());

    scenery.reopen_with(content(SIDE, &MOD));
    scenery.step(120);
    assert_eq!(scenery.world.is_solid(CellPos::new(10, 10)), Ok(false));
    assert_eq!(scenery.position(slime), [20.0, 8.5]);
}

#[test]
fn renames_reach_what_is_loaded_and_what_is_not() {
    let renamed = [
        ("q/blocks/gem.json", r#"{"renamed_from": ["q:ore"]}"#),
        ("q/entities/blob.json", r#"{"renamed_from": ["q:slime"]}"#),
    ];
    for unloads in [false, true] {
        let mut scenery = Scenery::of(content(ENDLESS_SIDE, &MOD), false);
        scenery.set(10, 10, "q:ore");
        let slime = scenery.world.spawn("q:slime", [20.0, 30.0]).unwrap();
        if unloads {
            scenery.unload_all();
        }
        scenery.world.set_content(content(ENDLESS_SIDE, &renamed)).unwrap();
        assert_eq!((scenery.name_at(10, 10), type_of(&mut scenery, slime)), ("q:gem".into(), "q:blob".into()));
    }
}

#[test]
fn ground_stays_as_generated_unless_untouched_chunks_are_regenerated() {
    let mut scenery = Scenery::new(ENDLESS_SIDE);
    scenery.set(10, 20, "lamp");
    let id = scenery.spawn("box", 50.0, 20.0);
    scenery.unload_all();
    scenery.name_at(80, 0);
    scenery.world.preview(rect(100, 0, 130, 10)).unwrap();
    scenery.world.set_content(content(&ENDLESS_SIDE.replace("stone", "ice"), &[])).unwrap();
    assert_eq!([80, 120].map(|x| scenery.name_at(x, 0)), ["p:stone", "p:ice"]);
    assert_eq!(scenery.world.regenerate_untouched(), Ok(3));
    assert_eq!([10, 50, 80].map(|x| scenery.name_at(x, 0)), ["p:stone", "p:ice", "p:ice"]);
    assert_eq!(scenery.world.near([50.0, 20.0], 100.0), Ok(vec![id]));
}

#[test]
fn a_block_that_has_become_a_liquid_or_begun_to_fall_moves() {
    let mut scenery = Scenery::new(SIDE);
    scenery.set(10, 12, "glass");
    scenery.step(5);
    scenery.world.set_content(content(SIDE, &[("p/blocks/glass.json", r#"{"falls": true}"#)])).unwrap();
    scenery.step(60);
    assert_eq!(scenery.name_at(10, 8), "p:glass");
}

#[test]
fn a_change_of_view_or_size_harms_nothing() {
    let small = r#"{"view": "top", "size": [20, 20]}"#;
    let mut scenery = Scenery::new(SIDE);
    let ids = [("unit", 10.5), ("unit", 60.5), ("house", 20.0)].map(|(kind, x)| scenery.spawn(kind, x, 9.0));
    ids[..2].iter().for_each(|&id| scenery.send(id, crate::Goal::Point([40.5, 8.5]), |_| {}));
    scenery.set(70, 30, "water");
    for game in [TOP, small, ENDLESS_TOP, SIDE] {
        scenery.step(20);
        scenery.world.set_content(content(game, &[])).unwrap();
        scenery.step(20);
        scenery.reopen();
    }
    assert!(ids.into_iter().all(|id| scenery.world.exists(id).unwrap()));
    assert_eq!(scenery.name_at(90, 7), "p:stone");
}
