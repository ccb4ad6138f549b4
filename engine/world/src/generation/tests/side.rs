use super::*;
use crate::BODY_LAYER;

const BIOMES: [(&str, &str); 4] = [
    (
        "p/biomes/plain.json",
        r#"{"height": [64, 70], "flat": [5, 7], "width": [30, 50], "layers": [{"block": "dirt", "depth": 3}],
            "plants": {"flower": 0.3}, "structures": {"tree": 0.1}, "creatures": {"sheep": 0.05}}"#,
    ),
    ("p/biomes/desert.json", r#"{"temperature": 1, "height": [60, 64], "layers": [{"block": "sand"}]}"#),
    ("p/biomes/tundra.json", r#"{"temperature": -1, "height": [72, 84], "slope": 2, "layers": [{"block": "snow"}]}"#),
    ("p/deposits/ore.json", r#"{"block": "ore", "frequency": 4, "height": [10, 30]}"#),
];
const SOLID: &str = r#"{"generator": {"type": "biomes", "stone": "stone", "caves": {"tunnels": 0, "caverns": 0}}}"#;
const HOLLOW: &str = r#"{"generator": {"type": "biomes", "stone": "stone", "start": "plain",
    "sea": {"liquid": "water", "level": 62}}}"#;

fn landscape(game: &str, more: &[(&str, &str)]) -> Arc<Content> {
    load(&[&BIOMES, &[("p/game.json", game)][..], more].concat())
}

pub fn hollow_landscape() -> Arc<Content> {
    landscape(HOLLOW, &[])
}

fn height(survey: &mut Survey, x: i32) -> i32 {
    (50..96).rfind(|&y| ["stone", "dirt", "sand", "snow"].contains(&survey.get(x, y, BODY_LAYER))).unwrap() + 1
}

#[test]
fn any_order_gives_the_same_chunks() {
    assert_order_does_not_matter(&landscape(HOLLOW, &[]), &[rect(-200, 0, 200, 100), rect(1 << 29, 0, 1 << 29, 100)]);
}

#[test]
fn heights_meet_without_a_seam_and_a_desert_never_borders_snow() {
    let content = landscape(SOLID, &[]);
    for (seed, middle) in [(0, 0), (1, 0), (2, 1_000_000_000)] {
        let mut survey = Survey::new(&content, seed);
        let mut borders = 0;
        for x in middle - 4000..middle + 4000 {
            assert!(height(&mut survey, x).abs_diff(height(&mut survey, x + 1)) <= 2, "seed {seed}, x {x}");
            let [here, next] = [x, x + 1].map(|x| content.biomes.get(&survey.generator.biome(x, 0).unwrap()).unwrap());
            assert!(here.temperature.abs_diff(next.temperature) <= 1, "seed {seed}, x {x}");
            borders += usize::from(here.id() != next.id());
        }
        assert!(borders > 40);
    }
}

#[test]
fn a_biome_keeps_its_heights_flat_stretches_and_layers() {
    let mut survey = Survey::new(&load(&[BIOMES[0], ("p/game.json", SOLID)]), 5);
    let heights: Vec<_> = (0..400).map(|x| height(&mut survey, x)).collect();
    assert!(heights.iter().all(|height| (64..=70).contains(height)));
    assert!(heights.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 1));
    let stretches: Vec<_> = heights.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    assert!(
        stretches.len() > 10 && stretches[1..stretches.len() - 1].iter().all(|&length| length >= 5),
        "{stretches:?}"
    );
    assert_eq!([1, 3, 4].map(|depth| survey.get(9, heights[9] - depth, 1).to_owned()), ["dirt", "dirt", "stone"]);
}

#[test]
fn a_biome_that_gives_no_height_stands_above_the_sea() {
    let game = SOLID.replace(r#""caves""#, r#""sea": {"liquid": "water", "level": 80}, "caves""#);
    let mut survey = Survey::new(&load(&[("p/biomes/bare.json", "{}"), ("p/game.json", &game)]), 0);
    assert!((0..300).all(|x| (83..=91).contains(&height(&mut survey, x))));
}

#[test]
fn structures_cross_chunk_borders_whole() {
    let mut survey = Survey::new(&load(&[BIOMES[0], ("p/game.json", HOLLOW)]), 3);
    assert!(survey.count_trees_on_borders(rect(-3000, 56, 3000, 90), |_, _, _| BODY_LAYER) > 5);
}

#[test]
fn an_underwater_structure_is_put_only_where_it_is_covered() {
    let reef = ("p/biomes/reef.json", r#"{"height": [52, 62], "structures": {"weed": 0.3}}"#);
    let weed = ("p/structures/weed.json", r#"{"key": {"w": "log"}, "rows": ["w", "w", "w", "w"], "underwater": true}"#);
    let mut survey = Survey::new(&load(&[reef, weed, ("p/game.json", &HOLLOW.replace("plain", "reef"))]), 0);
    let weeds = rect(0, 50, 600, 70).cells().filter(|cell| survey.get(cell.x, cell.y, BODY_LAYER) == "log");
    assert_eq!(weeds.map(|cell| cell.y).max(), Some(61));
}

#[test]
fn an_ore_keeps_to_its_heights() {
    let mut survey = Survey::new(&landscape(SOLID, &[]), 0);
    let ores: Vec<_> = rect(0, 0, 300, 60).cells().filter(|cell| survey.get(cell.x, cell.y, 1) == "ore").collect();
    assert!(ores.len() > 50 && ores.iter().all(|cell| (10..=30).contains(&cell.y)));
}

#[test]
fn another_block_changes_nothing_although_it_moves_every_number() {
    let hash = |more| Survey::new(&landscape(HOLLOW, more), 1).hash(rect(-100, 0, 100, 100));
    assert_eq!(hash(&[]), hash(&[("p/blocks/aardvark.json", "{}")]));
}

/// Saved worlds hold only the chunks that were visited, so a change here would leave seams in them.
#[test]
fn a_seed_gives_the_landscape_that_it_always_has() {
    let mut survey = Survey::new(&landscape(HOLLOW, &[]), 2027);
    let hashes = [0, -1_000_000_000].map(|x| survey.hash(rect(x - 300, 0, x + 300, 100)));
    assert_eq!(hashes, [8_922_822_478_268_486_161, 13_017_523_853_849_282_128]);
}
