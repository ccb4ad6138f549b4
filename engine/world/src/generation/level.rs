//! A world that is one structure.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::defs::{LevelDef, View};

use super::{Canvas, Sources};
use crate::structure::Stamp;
use crate::{BlockId, CellPos, CellRect, ChunkPos, Generated, Generator, Palette};

pub struct Level {
    view: View,
    palette: Palette,
    /// The structure, cut along the borders of chunks.
    parts: FxHashMap<ChunkPos, Stamp>,
    fill: Vec<BlockId>,
}

impl Level {
    pub fn new(sources: &Sources, def: &LevelDef) -> Level {
        let mut parts = FxHashMap::default();
        if let Some(structure) = sources.content.structures.get(&def.structure) {
            let Stamp { cells, creatures, .. } = Stamp::new(structure, sources.content, sources.palette);
            cells.into_iter().for_each(|cell| part(&mut parts, cell.offset).cells.push(cell));
            for creature in creatures {
                let [x, y] = creature.position;
                part(&mut parts, CellPos::containing(x, y)).creatures.push(creature);
            }
        }
        let fill = def.fill.iter().map(|block| sources.block(block)).collect();
        Level { view: sources.content.game.view, palette: sources.palette.clone(), parts, fill }
    }
}

fn part(parts: &mut FxHashMap<ChunkPos, Stamp>, cell: CellPos) -> &mut Stamp {
    let bounds: CellRect = cell.chunk().rect();
    parts.entry(cell.chunk()).or_insert_with(|| Stamp { cells: Vec::new(), creatures: Vec::new(), bounds })
}

impl Generator for Level {
    fn generate(&self, chunk: ChunkPos) -> Generated {
        let mut canvas = Canvas::new(chunk, self.view);
        for (z, &block) in self.fill.iter().enumerate() {
            chunk.rect().cells().for_each(|cell| canvas.set(cell, z, block));
        }
        if let Some(part) = self.parts.get(&chunk) {
            canvas.stamp(part, CellPos::default(), &self.palette);
        }
        canvas.finish()
    }

    fn biome(&self, _: i32, _: i32) -> Option<Arc<str>> {
        None
    }
}
