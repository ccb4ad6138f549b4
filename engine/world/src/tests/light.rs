use proptest::prelude::*;

use super::scenery::*;
use crate::{CellPos, CellRect};

const BLOCKS: [&str; 7] = ["air", "air", "stone", "glass", "torch", "lamp", "water"];

fn light_of(scenery: &mut Scenery, area: CellRect) -> Vec<[u8; 4]> {
    area.cells().map(|cell| scenery.world.stored_light(cell).unwrap()).collect()
}

/// The rules, applied to every cell of a walled world until nothing changes.
fn light_by_the_book(scenery: &mut Scenery, channel: usize) -> Vec<u8> {
    let bounds = scenery.world.bounds();
    let (width, cells) = (bounds.max.x as usize + 1, bounds.cells().collect::<Vec<_>>());
    let blocks: Vec<_> = cells.iter().map(|&cell| scenery.world.get(cell, None).unwrap()).collect();
    let props = |at: usize| scenery.world.palette().props(blocks[at]);
    let loss = |at: usize| props(at).opacity * 17;
    let mut source = vec![255u8; cells.len()];
    for at in (0..cells.len()).rev() {
        if channel < 3 {
            source[at] = props(at).glow[channel];
        } else if at + width < cells.len() {
            source[at] = source[at + width].saturating_sub(loss(at + width));
        }
    }
    let own_loss = |at| if channel < 3 { 17 } else { loss(at).max(17) };
    let around = |field: &[u8], at: usize| {
        let inside = cells[at].neighbours().into_iter().filter(|&cell| bounds.contains(cell));
        inside.map(|cell| field[cell.y as usize * width + cell.x as usize]).max().unwrap()
    };
    let settle = |mut field: Vec<u8>, loss: &dyn Fn(usize) -> u8| loop {
        let next: Vec<_> =
            (0..field.len()).map(|at| field[at].max(around(&field, at).saturating_sub(loss(at)))).collect();
        if std::mem::replace(&mut field, next) == field {
            break field;
        }
    };
    let leaving = (0..cells.len()).map(|at| source[at].saturating_sub(own_loss(at))).collect();
    let leaving = settle(leaving, &|at| loss(at).max(17));
    let lit: Vec<_> = (0..cells.len()).map(|at| source[at].max(around(&leaving, at))).collect();
    let surfaces = (0..cells.len()).map(|at| if loss(at) == 255 { lit[at] } else { 0 }).collect();
    let soaked = settle(surfaces, &|at| if loss(at) == 255 { 68 } else { 255 });
    lit.into_iter().zip(soaked).map(|(lit, soaked)| lit.max(soaked)).collect()
}

fn edits(most: usize) -> impl Strategy<Value = Vec<(CellRect, &'static str)>> {
    let edit =
        (6..70, 6..70, 0..20, 0..6, 0..BLOCKS.len(), any::<bool>()).prop_map(|(x, y, width, height, block, small)| {
            (if small { rect(x, y, x, y) } else { rect(x, y, x + width, y + height) }, BLOCKS[block])
        });
    prop::collection::vec(edit, 1..most)
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn light_kept_up_through_edits_equals_light_from_scratch(edits in edits(30), from_above: bool) {
        let game = if from_above { ENDLESS_TOP } else { ENDLESS_SIDE };
        let (mut watched, mut fresh) = (Scenery::new(game), Scenery::new(game));
        let area = rect(-20, 0, 100, 95);
        for (index, &(cells, block)) in edits.iter().enumerate() {
            watched.world.preview(area).unwrap();
            watched.fill(cells, block);
            fresh.fill(cells, block);
            if index % 11 == 5 {
                watched.unload_all();
            }
        }
        prop_assert!(light_of(&mut watched, area) == light_of(&mut fresh, area));
    }

    #[test]
    fn chunks_lit_apart_agree_with_the_whole_world_lit_at_once(edits in edits(40), channel in 0..4usize) {
        let mut scenery = Scenery::new(SIDE);
        edits.into_iter().for_each(|(cells, block)| scenery.fill(cells, block));
        let bounds = scenery.world.bounds();
        let stored: Vec<_> = light_of(&mut scenery, bounds).iter().map(|light| light[channel]).collect();
        let expected = light_by_the_book(&mut scenery, channel);
        let wrong = bounds.cells().zip(stored.iter().zip(&expected)).find(|(_, (stored, expected))| stored != expected);
        prop_assert_eq!(wrong, None);
    }
}

#[test]
fn a_torch_loses_a_level_in_each_cell_and_keeps_its_colour() {
    let mut scenery = Scenery::new(ENDLESS_SIDE);
    scenery.fill(rect(-40, 2, 40, 2), "air");
    scenery.set(-3, 2, "torch");
    let levels = [-3, -2, 0, 10, 11].map(|x| scenery.world.light(CellPos::new(x, 2)).unwrap());
    assert_eq!(levels, [14, 13, 11, 1, 0]);
    assert_eq!(scenery.world.stored_light(CellPos::new(-3, 2)).unwrap(), [238, 119, 0, 0]);
}

#[test]
fn a_roof_far_above_shades_the_ground() {
    let mut scenery = Scenery::new(ENDLESS_SIDE);
    assert_eq!(scenery.world.light(CellPos::new(0, 8)).unwrap(), 15);
    scenery.fill(rect(-20, 250, 20, 250), "stone");
    assert_eq!([0, 18, 21].map(|x| scenery.world.light(CellPos::new(x, 8)).unwrap()), [0, 12, 15]);
}

#[test]
fn an_entity_lights_the_cells_around_it_without_changing_stored_light() {
    let mut scenery = Scenery::of(content(SIDE, &[("p/entities/wisp.json", r#"{"light": {"emits": 10}}"#)]), false);
    scenery.spawn("wisp", 20.5, 1.5);
    assert_eq!(scenery.world.light(CellPos::new(23, 1)).unwrap(), 7);
    assert_eq!(scenery.world.stored_light(CellPos::new(23, 1)).unwrap(), [0; 4]);
}

#[test]
fn the_hour_wraps_round_the_day() {
    let mut scenery = Scenery::new(SIDE);
    for (set, read) in [(25.5, 1.5), (-1.0, 23.0), (-1e-300, 0.0)] {
        scenery.world.set_hour(set).unwrap();
        assert_eq!(scenery.world.hour(), read);
    }
    assert!(scenery.world.set_hour(f64::NAN).is_err());
}
