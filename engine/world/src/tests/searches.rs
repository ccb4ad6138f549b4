use proptest::prelude::*;

use super::scenery::*;
use crate::routes::distance;
use crate::{BlockFilter, CellPos, EntityFilter, EntityId, WorldError};

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn near_agrees_with_a_look_at_every_entity(
        moves in prop::collection::vec((0..200u64, [-60.0..60.0, -60.0..60.0], 0.0..70.0), 1..300),
    ) {
        let mut scenery = Scenery::new(ENDLESS_TOP);
        let mut all = std::collections::BTreeMap::new();
        for (index, (id, at, radius)) in moves.into_iter().enumerate() {
            match all.contains_key(&EntityId(id)) {
                true if index % 3 == 0 => drop((scenery.world.remove(EntityId(id)), all.remove(&EntityId(id)))),
                true => drop((scenery.world.set_position(EntityId(id), at), all.insert(EntityId(id), at))),
                false => drop(all.insert(scenery.spawn("bullet", at[0], at[1]), at)),
            }
            if index % 50 == 49 {
                scenery.unload_all();
            }
            let centre = [at[1], at[0]];
            let mut expected: Vec<_> = all.keys().copied().filter(|id| distance(all[id], centre) <= radius).collect();
            expected.sort_by(|a, b| distance(all[a], centre).total_cmp(&distance(all[b], centre)));
            let nearest = scenery.world.nearest_entity(centre, radius, &EntityFilter::default()).unwrap();
            prop_assert_eq!(nearest.map(|(id, _)| id), expected.first().copied());
            prop_assert_eq!(scenery.world.near(centre, radius).unwrap(), expected);
        }
    }

    #[test]
    fn the_nearest_block_is_the_nearest_of_all(
        plants in prop::collection::vec((-40..40, -40..40), 0..20),
        centre in [-40.0..40.0, -40.0..40.0],
        radius in 0.0..50.0,
    ) {
        let mut scenery = Scenery::new(ENDLESS_TOP);
        plants.iter().for_each(|&(x, y)| scenery.set(x, y, if x % 2 == 0 { "grass" } else { "tree" }));
        let away = |cell: &CellPos| distance(cell.centre(), centre);
        let cells = plants.iter().map(|&(x, y)| CellPos::new(x, y)).filter(|cell| away(cell) <= radius);
        let filter = scenery.world.blocks_matching("#p:plant").unwrap().into();
        let found = scenery.world.nearest_block(centre, radius, &filter).unwrap();
        prop_assert_eq!(found, cells.min_by(|a, b| away(a).total_cmp(&away(b))));
    }
}

#[test]
fn blocks_are_found_by_variant_and_layer() {
    let mut scenery = Scenery::new(TOP);
    scenery.fill(rect(30, 5, 33, 5), "grass");
    scenery.world.set_variant(CellPos::new(32, 5), None, 4).unwrap();
    let [grass, stone] = ["p:grass", "p:stone"].map(|id| BlockFilter::from(scenery.world.blocks_matching(id).unwrap()));
    let area = rect(29, 5, 34, 5);
    assert_eq!(
        scenery.world.find_blocks(area, &BlockFilter { variants: 2..=9, ..grass }),
        Ok(vec![CellPos::new(32, 5)])
    );
    assert_eq!(scenery.world.count_blocks(area, &stone), Ok(2));
    assert_eq!(scenery.world.count_blocks(area, &BlockFilter { z: Some(1), ..stone }), Ok(6));
}

#[test]
fn absurd_calls_are_refused_and_load_nothing() {
    let mut scenery = Scenery::new(ENDLESS_TOP);
    let filter = scenery.world.blocks_matching("air").unwrap().into();
    let (world, everywhere, strip) =
        (&mut scenery.world, rect(-1 << 29, -1 << 29, 1 << 29, 1 << 29), rect(0, 0, 1 << 19, 0));
    let errors = [
        world.near([0.0; 2], 1e300).err(),
        world.nearest_block([0.0; 2], 1e9, &filter).err(),
        world.find_blocks(everywhere, &filter).err(),
        world.find_blocks(strip, &filter).err(),
        world.fill(everywhere, None, crate::BlockId::AIR).err(),
        world.fill(strip, None, crate::BlockId::AIR).err(),
        world.raycast([0.0; 2], [1e8, 0.0]).err(),
        world.reveal(crate::Team(1), everywhere).err(),
        world.entities_touching([-1e308; 2], [1e308; 2], &EntityFilter::default()).err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(WorldError::TooLarge { .. }))), "{errors:?}");
    assert_eq!(world.chunks_fetched(), 0);
    assert_eq!(world.blocks_matching("p:stoen").err(), Some(WorldError::UnknownBlock("p:stoen".into())));
}
