//! A fixed map, drawn with characters.

use std::sync::Arc;

use tilewright_content::defs::{MapCellDef, MapDef, View};

use super::{Canvas, Sources};
use crate::{BlockId, CellPos, ChunkPos, Creature, Generated, Generator};

struct Entry {
    blocks: Vec<BlockId>,
    creature: Option<Creature>,
    biome: Option<Arc<str>>,
}

pub struct FixedMap {
    view: View,
    /// The first is what lies outside.
    entries: Vec<Entry>,
    /// From the bottom up.
    rows: Vec<Vec<u32>>,
}

impl FixedMap {
    pub fn new(sources: &Sources, def: &MapDef) -> FixedMap {
        let entry = |cell: &MapCellDef| Entry {
            blocks: cell.blocks.iter().map(|block| sources.block(block)).collect(),
            creature: cell.entity.as_ref().map(|kind| Creature::in_cell(sources.content, kind, CellPos::default())),
            biome: cell.biome.as_ref().map(|biome| biome.0.clone()),
        };
        let outside = Entry { creature: None, ..entry(&def.outside) };
        let number =
            |key: char| def.key.get_index_of(&*key.encode_utf8(&mut [0; 4])).map_or(0, |index| index as u32 + 1);
        FixedMap {
            view: sources.content.game.view,
            entries: [outside].into_iter().chain(def.key.values().map(entry)).collect(),
            rows: def.rows.iter().rev().map(|row| row.chars().map(number).collect()).collect(),
        }
    }

    fn entry(&self, cell: CellPos) -> &Entry {
        let number = self.rows.get(cell.y as usize).and_then(|row| row.get(cell.x as usize));
        &self.entries[number.map_or(0, |&number| number as usize)]
    }
}

impl Generator for FixedMap {
    fn generate(&self, chunk: ChunkPos) -> Generated {
        let mut canvas = Canvas::new(chunk, self.view);
        for cell in canvas.rect.cells() {
            self.entry(cell).blocks.iter().enumerate().for_each(|(z, &block)| canvas.set(cell, z, block));
        }
        for cell in canvas.feet().cells() {
            self.entry(cell).creature.iter().for_each(|creature| canvas.spawn(creature.moved_to(cell)));
        }
        canvas.finish()
    }

    fn biome(&self, x: i32, y: i32) -> Option<Arc<str>> {
        self.entry(CellPos::new(x, y)).biome.clone()
    }
}
