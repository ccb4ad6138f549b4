use super::*;

const BIOMES: [(&str, &str); 5] = [
    (
        "p/biomes/pasture.json",
        r#"{"layers": [{"block": "dirt"}], "population": {
            "flowers": {"block": "flower", "count": 50, "on": {"dirt": true}}, "herd": {"entity": "sheep", "count": 5}}}"#,
    ),
    ("p/biomes/wood.json", r#"{"layers": [{"block": "dirt"}], "structures": {"tree": 0.05}}"#),
    ("p/biomes/desert.json", r#"{"temperature": 1, "layers": [{"block": "sand"}]}"#),
    ("p/biomes/peak.json", r#"{"temperature": -1, "relief": {"shape": "mountain", "amount": 5}}"#),
    ("p/biomes/lake.json", r#"{"relief": {"shape": "basin", "amount": 1}, "lakes": {"liquid": "water"}}"#),
];
const ISLAND: &str = r#"{"view": "top", "size": [36, 36], "generator": {"type": "island", "stone": "stone",
    "biome_size": 10, "sea": {"liquid": "water", "level": 2, "bed": "sand"},
    "rows": [["wood", "peak", "wood"], ["lake", "pasture", "wood"], ["desert", "wood", "wood"]]}}"#;
const ENDLESS: &str = r#"{"view": "top", "generator": {"type": "noise", "stone": "stone", "biome_size": 24}}"#;

fn land(game: &str) -> Arc<Content> {
    load(&[&BIOMES, &[("p/game.json", game)][..]].concat())
}

fn top(survey: &mut Survey, x: i32, y: i32) -> usize {
    (1..).take_while(|&z| survey.get(x, y, z) != "air").count()
}

fn face(survey: &mut Survey, cell: CellPos) -> String {
    let z = top(survey, cell.x, cell.y);
    survey.get(cell.x, cell.y, z).to_owned()
}

#[test]
fn any_order_gives_the_same_chunks() {
    assert_order_does_not_matter(&land(ENDLESS), &[rect(-100, -100, 100, 100), rect(1 << 29, 0, 1 << 29, 40)]);
    assert_order_does_not_matter(&land(ISLAND), &[rect(0, 0, 35, 35)]);
}

#[test]
fn an_island_is_ringed_by_water_with_its_biomes_north_row_first() {
    for seed in 0..8 {
        let mut survey = Survey::new(&land(ISLAND), seed);
        let mut rim = rect(0, 0, 35, 35).cells().filter(|&cell| !rect(1, 1, 34, 34).contains(cell));
        assert!(rim.all(|cell| face(&mut survey, cell) == "water"));
        let biomes = [(18, 28), (8, 18), (8, 8)].map(|(x, y)| survey.generator.biome(x, y).unwrap().to_string());
        assert_eq!(biomes, ["p:peak", "p:lake", "p:desert"]);
        assert!(top(&mut survey, 18, 27) >= 3);
        assert_eq!(face(&mut survey, CellPos::new(8, 18)), "water");
    }
}

#[test]
fn a_larger_island_draws_more_biomes_around_its_rows_and_may_have_shallows() {
    let game = ISLAND.replace("36", "160").replace(r#""rows""#, r#""shallows": {"block": "ore", "width": 2}, "rows""#);
    let mut survey =
        Survey::new(&load(&[&BIOMES, &[("p/game.json", &*game), ("p/biomes/new.json", "{}")][..]].concat()), 0);
    assert_eq!(survey.generator.biome(80, 90).as_deref(), Some("p:peak"));
    assert!(
        rect(30, 30, 130, 130).cells().any(|cell| survey.generator.biome(cell.x, cell.y).as_deref() == Some("p:new"))
    );
    let mut inwards: Vec<_> = (0..40).map(|step| survey.get(step, step, 1).to_owned()).collect();
    inwards.dedup();
    assert_eq!(inwards[..3], ["water", "ore", "sand"]);
}

#[test]
fn a_patch_has_exactly_its_population() {
    let mut survey = Survey::new(&land(ISLAND), 4);
    assert_eq!(rect(13, 13, 22, 22).cells().filter(|&cell| face(&mut survey, cell) == "flower").count(), 50);
    assert_eq!(rect(0, 0, 35, 35).chunks().map(|chunk| survey.chunk(chunk).creatures.len()).sum::<usize>(), 5);
}

#[test]
fn every_biome_occurs_and_neighbours_differ_by_one_step_of_temperature() {
    let content = land(ENDLESS);
    let survey = Survey::new(&content, 7);
    let biome = |x, y| content.biomes.get(&survey.generator.biome(x, y).unwrap()).unwrap();
    let mut seen = std::collections::BTreeSet::new();
    for (x, y) in rect(-100, -100, 100, 100).cells().map(|cell| (cell.x * 4, cell.y * 4)) {
        let near = [biome(x + 4, y), biome(x, y + 4)];
        assert!(near.iter().all(|other| other.temperature.abs_diff(biome(x, y).temperature) <= 1), "{x}, {y}");
        seen.insert(biome(x, y).id());
    }
    assert_eq!(seen.len(), BIOMES.len());
}

#[test]
fn structures_cross_chunk_borders_whole() {
    assert!(Survey::new(&land(ENDLESS), 1).count_trees_on_borders(rect(-120, -120, 120, 120), top) > 5);
}

/// Saved worlds hold only the chunks that were visited, so a change here would leave seams in them.
#[test]
fn a_seed_gives_the_land_that_it_always_has() {
    let hashes = [ISLAND, ENDLESS].map(|game| Survey::new(&land(game), 2027).hash(rect(0, 0, 100, 100)));
    assert_eq!(hashes, [4_072_553_572_904_676_652, 3_777_716_214_601_439_254]);
}
