use super::scenery::*;
use crate::routes::distance;
use crate::{CellPos, EntityFilter, Team};

#[test]
fn a_team_sees_a_disc_and_remembers_it() {
    let mut scenery = Scenery::new(TOP);
    let scout = scenery.spawn("unit", 31.5, 2.5);
    scenery.world.set_team(scout, Team(1)).unwrap();
    scenery.step(1);
    let bounds = scenery.world.bounds();
    let in_disc = |cell: CellPos| bounds.contains(cell) && distance(cell.centre(), [31.5, 2.5]) <= 5.5;
    assert!(bounds.grown(8).cells().all(|cell| scenery.world.sees(Team(1), cell) == in_disc(cell)));
    assert!(!scenery.world.has_explored(Team(2), CellPos::new(31, 2)));

    scenery.reopen();
    scenery.world.remove(scout).unwrap();
    scenery.step(1);
    assert!(bounds.cells().all(|cell| !scenery.world.sees(Team(1), cell)));
    assert!(bounds.cells().all(|cell| scenery.world.has_explored(Team(1), cell) == in_disc(cell)));
}

#[test]
fn a_search_for_enemies_skips_friends_neutrals_and_the_unseen() {
    let mut scenery = Scenery::new(TOP);
    let [_, _, _, seen, unseen] = [(10.5, 1), (11.5, 1), (12.5, 0), (13.5, 2), (19.5, 3)].map(|(x, team)| {
        let id = scenery.spawn("unit", x, 10.5);
        scenery.world.set_team(id, Team(team)).map(|()| id).unwrap()
    });
    scenery.step(1);
    let enemies = EntityFilter { enemy_of: Some(Team(1)), ..EntityFilter::default() };
    assert_eq!(scenery.world.find_entities([10.5, 10.5], 20.0, &enemies), Ok(vec![seen, unseen]));
    let in_sight = EntityFilter { seen_by: Some(Team(1)), ..enemies };
    assert_eq!(scenery.world.find_entities([10.5, 10.5], 20.0, &in_sight), Ok(vec![seen]));
}

#[test]
fn a_footprint_lasts_as_long_as_any_obstacle_is_on_it_loaded_or_not() {
    let mut scenery = Scenery::new(ENDLESS_TOP);
    let solid = |scenery: &mut Scenery| [30, 31, 32, 33].map(|x| scenery.world.is_solid(CellPos::new(x, 5)).unwrap());
    let (first, second) = (scenery.spawn("house", 32.0, 6.0), scenery.spawn("house", 33.0, 6.0));
    scenery.set(31, 5, "grass");
    scenery.reopen();
    assert_eq!(scenery.world.is_solid(CellPos::new(31, 5)), Ok(true));
    assert!(scenery.world.loaded_entity(first).is_none());
    scenery.world.remove(first).unwrap();
    assert_eq!(solid(&mut scenery), [false, false, true, true]);
    scenery.world.set_position(second, [30.0, 6.0]).unwrap();
    assert_eq!(solid(&mut scenery), [true, false, false, false]);
}

#[test]
fn the_nearest_free_cell_is_on_this_side_of_the_wall() {
    let mut scenery = Scenery::new(TOP);
    scenery.draw(9, 9, &["TTTTTT", "T    T", "TTTTTT"]);
    let mut free = Vec::new();
    while let Some([x, y]) = scenery.world.nearest_free([10.5, 10.5], Some("p:unit")).unwrap() {
        scenery.spawn("unit", x, y);
        free.push([x, y]);
    }
    assert_eq!(free, [10.5, 11.5, 12.5, 13.5].map(|x| [x, 10.5]));
}

#[test]
fn the_nearest_free_cell_to_a_building_is_beside_it_and_not_across_water() {
    let mut scenery = Scenery::new(TOP);
    scenery.draw(9, 9, &["~~~~~", "~   ~", "~  ~~", "~~~~~"]);
    scenery.spawn("house", 11.0, 11.0);
    assert_eq!(scenery.world.nearest_free([10.5, 10.5], Some("p:unit")), Ok(Some([12.5, 11.5])));
    assert_eq!(scenery.world.nearest_free([50.2, 50.2], Some("p:house")), Ok(Some([51.0, 51.0])));
}

#[test]
fn from_the_side_the_nearest_free_place_is_on_the_floor() {
    let mut scenery = Scenery::new(SIDE);
    assert_eq!(scenery.world.nearest_free([20.5, 15.0], Some("p:person")), Ok(Some([20.5, 8.9])));
}
