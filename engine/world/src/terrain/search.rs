//! Finding blocks by place.

use std::ops::{Range, RangeInclusive};

use super::within_limit;
use crate::error::{Result, at_most, finite, not_negative};
use crate::{BODY_LAYER, BlockSet, CellPos, CellRect, CellStack, Chunk, Layer, World};

const MAX_RADIUS: u64 = 256;
const MAX_CELLS: u64 = 1 << 20;
const MAX_CHUNKS: u64 = 2048;

/// The blocks that a search is for.
#[derive(Clone, Debug)]
pub struct BlockFilter {
    pub blocks: BlockSet,
    pub variants: RangeInclusive<u8>,
    /// As for [`World::get`].
    pub z: Option<usize>,
}

impl From<BlockSet> for BlockFilter {
    fn from(blocks: BlockSet) -> BlockFilter {
        BlockFilter { blocks, variants: 0..=u8::MAX, z: None }
    }
}

impl BlockFilter {
    /// A bit for each cell of part of a chunk's row, set if its block is one of those sought.
    #[inline]
    fn hits(&self, chunk: &Chunk, row: Range<usize>) -> u32 {
        let add = |hits: u32, block| hits << 1 | u32::from(self.blocks.contains(block));
        match (self.z, chunk.stacks.get(row.clone())) {
            (None, Some(stacks)) => stacks.iter().rev().map(CellStack::face).fold(0, add),
            (z, _) => {
                let layer = chunk.cells.layers.get(z.unwrap_or(BODY_LAYER)).unwrap_or(&Layer::EMPTY);
                layer.blocks[row].iter().rev().copied().fold(0, add)
            }
        }
    }
}

impl World {
    /// The matching cell whose middle is nearest to a point, within a radius. Ties go to the lowest, then the leftmost.
    pub fn nearest_block(&mut self, centre: [f64; 2], radius: f64, filter: &BlockFilter) -> Result<Option<CellPos>> {
        finite("the position", centre)?;
        within_limit(CellPos::containing(centre[0], centre[1]))?;
        not_negative("the radius", radius)?;
        at_most("the radius to search", radius as u64, MAX_RADIUS)?;
        // Most searches end close by, so each square is tried before one twice its size.
        let mut reach = radius.min(2.0);
        loop {
            let mut nearest = None;
            self.visit_blocks(CellRect::around(centre, reach), filter, |cell| {
                let [dx, dy] = [cell.centre()[0] - centre[0], cell.centre()[1] - centre[1]];
                let rank = (dx * dx + dy * dy, cell.y, cell.x);
                if rank.0 <= reach * reach && nearest.is_none_or(|nearest| rank < nearest) {
                    nearest = Some(rank);
                }
            })?;
            if nearest.is_some() || reach == radius {
                return Ok(nearest.map(|(_, y, x)| CellPos::new(x, y)));
            }
            reach = radius.min(2.0 * reach);
        }
    }

    /// The matching cells of a rectangle, row by row from the bottom left.
    pub fn find_blocks(&mut self, area: CellRect, filter: &BlockFilter) -> Result<Vec<CellPos>> {
        let mut found = Vec::new();
        self.visit_blocks(area, filter, |cell| found.push(cell))?;
        found.sort_unstable_by_key(|cell| (cell.y, cell.x));
        Ok(found)
    }

    pub fn count_blocks(&mut self, area: CellRect, filter: &BlockFilter) -> Result<usize> {
        let mut count = 0;
        self.visit_blocks(area, filter, |_| count += 1)?;
        Ok(count)
    }

    #[inline]
    fn visit_blocks(&mut self, area: CellRect, filter: &BlockFilter, mut visit: impl FnMut(CellPos)) -> Result<()> {
        within_limit(area.min)?;
        within_limit(area.max)?;
        self.check_layer(filter.z)?;
        let area = area.intersection(self.rules.bounds);
        at_most("the number of cells to search", area.area(), MAX_CELLS)?;
        at_most("the number of chunks to search", area.chunk_count(), MAX_CHUNKS)?;
        self.use_rect(area)?;
        for (position, chunk) in area.chunks().filter_map(|position| Some((position, self.chunk(position)?))) {
            let part = area.intersection(position.rect());
            let width = (part.max.x - part.min.x + 1) as usize;
            for y in part.min.y..part.max.y + 1 {
                let first = CellPos::new(part.min.x, y).index();
                let mut hits = filter.hits(chunk, first..first + width);
                while hits != 0 {
                    let index = first + hits.trailing_zeros() as usize;
                    hits &= hits - 1;
                    if filter.variants.contains(&chunk.cells.variant(index, filter.z.unwrap_or(chunk.face(index)))) {
                        visit(position.cell(index));
                    }
                }
            }
        }
        Ok(())
    }
}
