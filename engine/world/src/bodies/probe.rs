//! What bodies see of the terrain: active chunks, the wall around the world, and the edge at which they wait.

use crate::terrain::{Chunks, Rules, flags};
use crate::{BlockProps, CHUNK_AREA, CellPos, CellStack, Chunk, ChunkPos};

static WALL: [u8; CHUNK_AREA] = [flags::SOLID; _];
static EDGE: [u8; CHUNK_AREA] = [flags::WAIT; _];

/// The window of chunks that are remembered without pushing each other out.
const WINDOW: [i32; 2] = [32, 16];

#[derive(Clone, Copy)]
struct Seen<'a> {
    position: ChunkPos,
    flags: &'a [u8; CHUNK_AREA],
    stacks: Option<&'a [CellStack; CHUNK_AREA]>,
    chunk: Option<&'a Chunk>,
}

/// Finds a cell's chunk by one comparison, in whatever order bodies ask.
pub(crate) struct Probe<'a> {
    chunks: &'a Chunks,
    pub rules: &'a Rules,
    seen: [Seen<'a>; (WINDOW[0] * WINDOW[1]) as usize],
}

impl<'a> Probe<'a> {
    pub fn new(chunks: &'a Chunks, rules: &'a Rules) -> Probe<'a> {
        Probe {
            chunks,
            rules,
            seen: [Seen { position: ChunkPos::new(i32::MAX, 0), flags: &WALL, stacks: None, chunk: None }; _],
        }
    }

    #[inline(always)]
    fn see(&mut self, position: ChunkPos) -> &Seen<'a> {
        let place = ((position.y & (WINDOW[1] - 1)) * WINDOW[0] + (position.x & (WINDOW[0] - 1))) as usize;
        if self.seen[place].position != position {
            self.seen[place] = self.look_up(position);
        }
        &self.seen[place]
    }

    #[cold]
    fn look_up(&self, position: ChunkPos) -> Seen<'a> {
        let chunk = self.chunks.get(&position).map(|chunk| &**chunk).filter(|chunk| chunk.active);
        let missing = if self.rules.has_chunk(position) { &EDGE } else { &WALL };
        Seen {
            position,
            flags: chunk.map_or(missing, |chunk| &*chunk.flags),
            stacks: chunk.and_then(|chunk| chunk.stacks.first_chunk()),
            chunk,
        }
    }

    /// The chunk of a cell, if it is active.
    #[inline]
    pub fn chunk(&mut self, cell: CellPos) -> Option<&'a Chunk> {
        self.see(cell.chunk()).chunk
    }

    #[inline(always)]
    pub fn flags(&mut self, cell: CellPos) -> u8 {
        self.see(cell.chunk()).flags[cell.index()]
    }

    /// From above, a cell's flags, and its stack if it is active.
    #[inline(always)]
    pub fn flags_and_stack(&mut self, cell: CellPos) -> (u8, Option<&'a CellStack>) {
        let seen = self.see(cell.chunk());
        (seen.flags[cell.index()], seen.stacks.map(|stacks| &stacks[cell.index()]))
    }

    /// The flags of all the cells from `min` to `max`, together.
    #[inline(always)]
    pub fn flags_in(&mut self, min: [i32; 2], max: [i32; 2]) -> u8 {
        let (low, high) = (CellPos::new(min[0], min[1]), CellPos::new(max[0], max[1]));
        if (low.chunk() == high.chunk()) & (high.x.wrapping_sub(low.x) <= 1) & (high.y.wrapping_sub(low.y) <= 1) {
            // Most boxes are small. Reading four corners costs less than guessing wrong how long a loop runs.
            let flags = self.see(low.chunk()).flags;
            let (left, right) = (CellPos::new(low.x, high.y), CellPos::new(high.x, low.y));
            return flags[low.index()] | flags[right.index()] | flags[left.index()] | flags[high.index()];
        }
        self.flags_in_many(low, high)
    }

    #[inline(never)]
    fn flags_in_many(&mut self, min: CellPos, max: CellPos) -> u8 {
        let mut all = 0;
        for y in min.y..max.y + 1 {
            for x in min.x..max.x + 1 {
                all |= self.flags(CellPos::new(x, y));
            }
        }
        all
    }

    /// The block that [`World::get`](crate::World::get) gives, if the cell is active.
    pub fn props(&mut self, cell: CellPos) -> Option<&'a BlockProps> {
        let chunk = self.chunk(cell)?;
        Some(self.rules.palette.props(chunk.cells.block(cell.index(), chunk.face(cell.index()))))
    }
}
