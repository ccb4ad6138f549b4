//! Reading cells. A read uses the cell's chunk, so a script never sees a stand-in.

use std::sync::Arc;

use tilewright_content::Value;
use tilewright_content::defs::View;

use super::{Chunk, flags};
use crate::error::Result;
use crate::inventory::Inventories;
use crate::{
    BODY_LAYER, BlockId, CHUNK_AREA, CellData, CellPos, CellRect, CellStack, ChunkPos, Placed, World, WorldError,
};

impl World {
    /// Looks at a cell of its chunk, or gives `outside` beyond the world's walls.
    #[inline]
    pub(crate) fn read<T>(&mut self, cell: CellPos, outside: T, look: impl Fn(&Chunk, usize) -> T) -> Result<T> {
        if self.rules.bounds.contains(cell)
            && let Some(chunk) = self.chunks.get(&cell.chunk())
            && chunk.wanted
            && chunk.exists()
        {
            return Ok(look(chunk, cell.index()));
        }
        Ok(self.use_if_inside(cell)?.map_or(outside, |chunk| look(chunk, cell.index())))
    }

    #[cold]
    fn use_if_inside(&mut self, cell: CellPos) -> Result<Option<&mut Chunk>> {
        within_limit(cell)?;
        self.rules.bounds.contains(cell).then(|| self.use_cell(cell)).transpose()
    }

    pub(crate) fn check_inside(&self, cell: CellPos) -> Result<()> {
        if self.rules.bounds.contains(cell) {
            return Ok(());
        }
        within_limit(cell)?;
        Err(WorldError::Outside(cell))
    }

    #[inline]
    pub(crate) fn check_layer(&self, z: Option<usize>) -> Result<()> {
        match z {
            Some(z) if z >= self.rules.layers() => Err(WorldError::NoSuchLayer { z, layers: self.rules.layers() }),
            _ => Ok(()),
        }
    }

    /// The block at a cell, and air outside the world. With no z it is the one in the layer of bodies from the side,
    /// and from above the cover or else the top of the ground.
    #[inline]
    pub fn get(&mut self, cell: CellPos, z: Option<usize>) -> Result<BlockId> {
        self.check_layer(z)?;
        self.read(cell, BlockId::AIR, |chunk, index| chunk.cells.block(index, z.unwrap_or_else(|| chunk.face(index))))
    }

    /// The block that [`World::get`] gives, with its z.
    pub fn placed(&mut self, cell: CellPos, z: Option<usize>) -> Result<Placed> {
        self.check_layer(z)?;
        let z = self.read(cell, z.unwrap_or(0), |chunk, index| z.unwrap_or_else(|| chunk.face(index)))?;
        Ok(Placed { cell, z, block: self.get(cell, Some(z))? })
    }

    pub fn variant(&mut self, cell: CellPos, z: Option<usize>) -> Result<u8> {
        self.check_layer(z)?;
        self.read(cell, 0, |chunk, index| chunk.cells.variant(index, z.unwrap_or_else(|| chunk.face(index))))
    }

    /// Whether bodies cannot enter a cell. The wall around the world is solid.
    #[inline]
    pub fn is_solid(&mut self, cell: CellPos) -> Result<bool> {
        Ok(self.flags(cell)? & flags::SOLID != 0)
    }

    /// A cell's [`flags`].
    #[inline]
    pub fn flags(&mut self, cell: CellPos) -> Result<u8> {
        self.read(cell, flags::SOLID, |chunk, index| chunk.flags[index])
    }

    /// From above, a cell's stack. It is empty from the side and outside the world.
    pub fn stack(&mut self, cell: CellPos) -> Result<CellStack> {
        self.read(cell, CellStack::default(), |chunk, index| chunk.stacks.get(index).copied().unwrap_or_default())
    }

    /// From above, how many blocks of ground a cell has. From the side, the y of the first top of a solid block or a
    /// platform that is met going down from the cell, or 0.
    pub fn height(&mut self, cell: CellPos) -> Result<i32> {
        if self.rules.view == View::Top {
            return Ok(self.stack(cell)?.height.into());
        }
        within_limit(cell)?;
        for y in (0..=cell.y.min(self.rules.bounds.max.y)).rev() {
            if self.flags(CellPos::new(cell.x, y))? & (flags::SOLID | flags::PLATFORM) != 0 {
                return Ok(y + 1);
            }
        }
        Ok(0)
    }

    /// The whole id of the biome that the generator puts at a cell.
    pub fn biome(&self, cell: CellPos) -> Result<Option<Arc<str>>> {
        within_limit(cell)?;
        Ok(self.rules.bounds.contains(cell).then(|| self.previews.generator.biome(cell.x, cell.y)).flatten())
    }

    /// A block's state and inventories.
    pub fn cell_data(&mut self, cell: CellPos, z: usize) -> Result<CellData> {
        self.check_layer(Some(z))?;
        let data = self.read(cell, None, |chunk, index| chunk.data.get(&(index as u16, z as u8)).cloned())?;
        Ok(data.unwrap_or_default())
    }

    /// Writes back the state of a block's behaviours, which ends its preset.
    pub fn set_cell_state(&mut self, cell: CellPos, z: usize, state: Option<Value>) -> Result<()> {
        self.check_inside(cell)?;
        let old = self.cell_data(cell, z)?;
        if old.state != state || !old.preset.is_nil() {
            self.use_cell(cell)?.put_data(cell.index(), z, CellData { state, preset: Value::Nil, ..old });
        }
        Ok(())
    }

    /// Lends the state of a block in memory. `edit` says whether it changed it, or gives `None` if it may have.
    #[inline]
    pub fn edit_cell_state(
        &mut self,
        cell: CellPos,
        z: u8,
        edit: impl FnOnce(Option<&mut Value>) -> Option<bool>,
    ) -> Option<bool> {
        let chunk = self.chunks.get_mut(&cell.chunk())?;
        let state = chunk.data.get_mut(&(cell.index() as u16, z)).and_then(|data| data.state.as_mut());
        let (has_state, changed) = (state.is_some(), edit(state));
        chunk.unsaved |= has_state && changed != Some(false);
        changed
    }

    /// Takes out the inventories of a block in memory, to be changed without a copy and then put back.
    pub fn take_cell_inventories(&mut self, cell: CellPos, z: u8) -> Inventories {
        let data = self.chunks.get_mut(&cell.chunk()).and_then(|chunk| chunk.data.get_mut(&(cell.index() as u16, z)));
        data.map(|data| std::mem::take(&mut data.inventories)).unwrap_or_default()
    }

    /// Ends [`World::take_cell_inventories`].
    pub fn put_cell_inventories(&mut self, cell: CellPos, z: u8, inventories: Inventories, have_changed: bool) {
        let Some(chunk) = self.chunks.get_mut(&cell.chunk()) else { return };
        let key = (cell.index() as u16, z);
        let data = chunk.data.entry(key).or_default();
        data.inventories = inventories;
        if data.is_empty() {
            chunk.data.remove(&key);
        }
        chunk.unsaved |= have_changed;
        chunk.untouched &= !have_changed;
    }

    /// Those of every block and entity in memory.
    pub fn loaded_inventories(&self) -> impl Iterator<Item = &Inventories> {
        let of_blocks = self.chunks.values().flat_map(|chunk| chunk.data.values()).map(|data| &data.inventories);
        of_blocks.chain(self.entities.iter().map(|entity| &entity.belongings().inventories))
    }

    /// The blocks of a chunk in memory that handle `init` or `tick`, by z and then row by row.
    pub fn running_blocks(&self, position: ChunkPos) -> Vec<Placed> {
        let mut found = Vec::new();
        let chunk = self.chunks.get(&position).filter(|_| self.rules.has_running_blocks);
        for (z, layer) in chunk.iter().flat_map(|chunk| &chunk.cells.layers).enumerate() {
            for (index, &block) in (0..CHUNK_AREA).zip(&layer.blocks) {
                let handles = self.rules.palette.props(block).handles;
                if handles.init || handles.tick {
                    found.push(Placed { cell: position.cell(index), z, block });
                }
            }
        }
        found
    }
}

pub(crate) fn within_limit(cell: CellPos) -> Result<()> {
    if CellRect::of_world([None, None]).grown(1).contains(cell) { Ok(()) } else { Err(WorldError::BeyondLimit) }
}

impl Chunk {
    /// The z that is meant when none is given.
    #[inline]
    pub fn face(&self, index: usize) -> usize {
        self.stacks.get(index).map_or(BODY_LAYER, |stack| stack.top.into())
    }

    pub(crate) fn put_data(&mut self, index: usize, z: usize, data: CellData) {
        let key = (index as u16, z as u8);
        if data.is_empty() {
            self.data.remove(&key);
        } else {
            self.data.insert(key, data);
        }
        self.unsaved = true;
    }

    #[inline]
    pub(crate) fn take_data(&mut self, index: usize, z: usize) -> CellData {
        if self.data.is_empty() {
            return CellData::default();
        }
        self.data.remove(&(index as u16, z as u8)).unwrap_or_default()
    }
}
