//! A set of cells, as one bit each.

use rustc_hash::FxHashMap;

use super::search::gap;
use crate::{CHUNK_SIZE, CellPos, CellRect, ChunkPos};

#[derive(Default)]
pub struct CellSet {
    rows: FxHashMap<ChunkPos, [u32; CHUNK_SIZE as usize]>,
    len: usize,
}

impl CellSet {
    fn place(cell: CellPos) -> (usize, u32) {
        ((cell.y & (CHUNK_SIZE - 1)) as usize, 1 << (cell.x & (CHUNK_SIZE - 1)))
    }

    pub fn count(&self) -> usize {
        self.len
    }

    pub fn contains(&self, cell: CellPos) -> bool {
        let (row, bit) = CellSet::place(cell);
        self.rows.get(&cell.chunk()).is_some_and(|rows| rows[row] & bit != 0)
    }

    /// Says whether the cell is new.
    pub fn insert(&mut self, cell: CellPos) -> bool {
        let (row, bit) = CellSet::place(cell);
        let row = &mut self.rows.entry(cell.chunk()).or_default()[row];
        let is_new = *row & bit == 0;
        *row |= bit;
        self.len += usize::from(is_new);
        is_new
    }

    /// The cell in the window that is nearest to `target`. Ties go to the one nearest to `start`, then to the least.
    pub fn nearest(&self, target: CellPos, start: CellPos, window: CellRect) -> Option<CellPos> {
        let squared = |from: CellPos, rect: CellRect| {
            let (dx, dy) = gap(from, rect);
            u128::from(dx).pow(2) + u128::from(dy).pow(2)
        };
        let mut chunks: Vec<_> = self.rows.keys().map(|chunk| (squared(target, chunk.rect()), *chunk)).collect();
        chunks.sort_unstable();
        let mut best: Option<(u128, u128, CellPos)> = None;
        for (least, chunk) in chunks {
            if best.is_some_and(|(distance, ..)| distance < least) {
                break;
            }
            let cells = chunk.rect().intersection(window).cells().filter(|&cell| self.contains(cell));
            best =
                cells.map(|cell| (squared(target, cell.into()), squared(start, cell.into()), cell)).chain(best).min();
        }
        best.map(|(.., cell)| cell)
    }
}
