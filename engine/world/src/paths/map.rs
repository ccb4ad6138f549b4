//! The world as a search reads it, which changes nothing that can be observed.

use crate::{CHUNK_AREA, CellPos, Chunk, ChunkPos, Palette, World, WorldError, flags};

type ChunkFlags = (ChunkPos, [u8; CHUNK_AREA]);

pub struct Map<'a> {
    world: &'a mut World,
    /// Why a chunk could not be read. It counts as a wall, and the answer is thrown away.
    failure: &'a mut Option<WorldError>,
    /// The flags of the chunks read last, each in a slot that none of its neighbours shares.
    recent: [Option<Box<ChunkFlags>>; 16],
}

impl<'a> Map<'a> {
    pub fn new(world: &'a mut World, failure: &'a mut Option<WorldError>) -> Map<'a> {
        Map { world, failure, recent: Default::default() }
    }

    /// The chunk of a cell, unless the cell is outside the world.
    pub fn chunk(&mut self, cell: CellPos) -> Option<(&Chunk, &Palette)> {
        self.world.bounds().contains(cell).then(|| self.fetch(cell.chunk())).flatten()
    }

    fn fetch(&mut self, position: ChunkPos) -> Option<(&Chunk, &Palette)> {
        if self.world.chunk(position).is_none() && self.failure.is_none() {
            *self.failure = self.world.peek(position).err();
        }
        Some((self.world.chunk(position)?, self.world.palette()))
    }

    #[inline]
    pub fn flags(&mut self, cell: CellPos) -> u8 {
        let position = cell.chunk();
        let slot = ((position.y & 3) << 2 | position.x & 3) as usize;
        match &self.recent[slot] {
            Some(recent) if recent.0 == position => recent.1[cell.index()],
            _ => self.copy_flags(position, slot)[cell.index()],
        }
    }

    #[cold]
    fn copy_flags(&mut self, position: ChunkPos, slot: usize) -> &[u8; CHUNK_AREA] {
        let flags = self.fetch(position).map_or([flags::SOLID; CHUNK_AREA], |(chunk, _)| *chunk.flags());
        &self.recent[slot].insert(Box::new((position, flags))).1
    }
}
