mod side;
mod top;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use tilewright_content::{Content, testing};
use xxhash_rust::xxh3::xxh3_64;

pub(super) use self::side::hollow_landscape;
use super::Seed;
use crate::{BlockId, CellPos, CellRect, ChunkPos, Generated, Generator, Palette};

/// A generator, and the chunks that it has made.
struct Survey {
    generator: Arc<dyn Generator>,
    palette: Palette,
    chunks: BTreeMap<ChunkPos, Generated>,
}

fn load(files: &[(&str, &str)]) -> Arc<Content> {
    const COMMON: [(&str, &str); 11] = [
        ("p/blocks/stone.json", "{}"),
        ("p/blocks/dirt.json", "{}"),
        ("p/blocks/sand.json", "{}"),
        ("p/blocks/ore.json", "{}"),
        ("p/blocks/water.json", r#"{"shape": "liquid"}"#),
        ("p/blocks/flower.json", r#"{"shape": "none", "cover": true}"#),
        ("p/blocks/log.json", r#"{"shape": "none", "cover": true}"#),
        ("p/blocks/leaves.json", r#"{"shape": "none", "cover": true}"#),
        ("p/entities/sheep.json", r#"{"body": {}}"#),
        (
            "p/structures/tree.json",
            r#"{"key": {"L": "leaves", "T": "log"}, "rows": ["LLLLL", "LLLLL", "  T  "], "origin": [2, 0]}"#,
        ),
        ("p/blocks/snow.json", "{}"),
    ];
    testing::content(&[&COMMON, files].concat())
}

fn rect(left: i32, bottom: i32, right: i32, top: i32) -> CellRect {
    CellRect::spanning(CellPos::new(left, bottom), CellPos::new(right, top))
}

impl Survey {
    fn new(content: &Arc<Content>, seed: u64) -> Survey {
        let palette = Palette::new(content).unwrap();
        Survey { generator: super::build(content, &palette, seed), palette, chunks: BTreeMap::new() }
    }

    fn chunk(&mut self, position: ChunkPos) -> &Generated {
        self.chunks.entry(position).or_insert_with(|| self.generator.generate(position))
    }

    /// The name of a block, without its pack.
    fn get(&mut self, x: i32, y: i32, z: usize) -> &str {
        let cell = CellPos::new(x, y);
        let block = self.chunk(cell.chunk()).cells.block(cell.index(), z);
        self.palette.name(block).trim_start_matches("p:")
    }

    /// Of all that is in an area's chunks, by name.
    fn hash(&mut self, area: CellRect) -> u64 {
        let mut text = String::new();
        for position in area.chunks() {
            let Generated { cells, creatures, .. } = self.chunk(position).clone();
            cells.layers.iter().flat_map(|layer| layer.blocks).for_each(|block| text += self.palette.name(block));
            creatures.iter().for_each(|creature| write!(text, "{}{:?}", creature.kind, creature.position).unwrap());
        }
        xxh3_64(text.as_bytes())
    }

    /// Checks that each tree whose trunk is in the area is whole, and says how many cross a chunk's border.
    fn count_trees_on_borders(&mut self, area: CellRect, z: impl Fn(&mut Survey, i32, i32) -> usize) -> usize {
        let at = |survey: &mut Survey, CellPos { x, y }| {
            let z = z(survey, x, y);
            survey.get(x, y, z).to_owned()
        };
        let trunks: Vec<_> = area.cells().filter(|&cell| at(self, cell) == "log").collect();
        let crowns = trunks.iter().map(|trunk| CellRect::spanning(trunk.offset(-2, 1), trunk.offset(2, 2)));
        let whole = crowns.inspect(|crown| assert!(crown.cells().all(|cell| at(self, cell) == "leaves"), "{crown:?}"));
        whole.filter(|crown| crown.chunk_count() > 1).count()
    }
}

fn assert_order_does_not_matter(content: &Arc<Content>, areas: &[CellRect]) {
    for seed in 0..3 {
        let (mut sorted, mut shuffled) = (Survey::new(content, seed), Survey::new(content, seed));
        let mut positions: Vec<_> = areas.iter().flat_map(|area| area.chunks()).collect();
        positions.iter().for_each(|&position| _ = sorted.chunk(position));
        positions.sort_by_key(|position| Seed(seed).at(position.x, position.y).bits());
        positions.iter().for_each(|&position| _ = shuffled.chunk(position));
        assert!(sorted.chunks == shuffled.chunks, "seed {seed}");
    }
}

#[test]
fn with_no_game_the_world_is_empty() {
    let mut survey = Survey::new(&Arc::default(), 0);
    let layers = &survey.chunk(ChunkPos::new(0, 0)).cells.layers;
    assert!(layers.iter().flat_map(|layer| layer.blocks).all(|block| block == BlockId::AIR));
}

#[test]
fn a_map_is_drawn_as_on_screen() {
    let game = r#"{"generator": {"type": "map", "rows": ["s ", "XX"], "outside": {"blocks": ["dirt"]},
        "key": {"X": {"blocks": ["dirt", "stone"]}, "s": {"entity": "sheep"}}}}"#;
    let mut survey = Survey::new(&load(&[("p/game.json", game)]), 0);
    let cells = [(1, 0, 1), (0, 1, 0), (1, 1, 0), (-1, 0, 1)].map(|(x, y, z)| survey.get(x, y, z).to_owned());
    assert_eq!(cells, ["stone", "air", "dirt", "air"]);
    assert_eq!(survey.chunk(ChunkPos::new(0, 0)).creatures[0].position, [0.5, 1.5]);
}

#[test]
fn a_level_is_its_structure_across_chunks() {
    let game = r#"{"view": "top", "generator": {"type": "level", "structure": "tree", "fill": ["dirt"]}}"#;
    let mut survey = Survey::new(&load(&[("p/game.json", game)]), 0);
    assert_eq!(survey.count_trees_on_borders(rect(-9, -9, 9, 9), |_, _, _| 1), 1);
    assert_eq!(survey.get(-500, 500, 0), "dirt");
}
