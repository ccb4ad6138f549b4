//! Changing cells. Each call first checks and loads all that it needs, so it happens whole or not at all.

use std::sync::Arc;

use tilewright_content::Value;
use tilewright_content::defs::View;

use crate::error::{Result, at_most};
use crate::{BODY_LAYER, BlockId, CellData, CellPos, CellRect, ChunkPos, Event, Layer, MAX_LAYERS, Placed, World};

const MAX_EDIT_CELLS: u64 = 1 << 22;
const MAX_EDIT_CHUNKS: u64 = 4608;
/// Each scripted block costs events and an instance in Lua.
const MAX_SCRIPTED_CELLS: u64 = 1 << 17;

/// One block to write.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub cell: CellPos,
    /// `None` is the layer of bodies from the side. From above, cover then replaces cover and ground replaces ground,
    /// and air removes whichever is on top.
    pub z: Option<usize>,
    pub block: BlockId,
    pub variant: u8,
    /// What its behaviours start with, as in [`CellData::preset`].
    pub preset: Value,
}

impl Placement {
    pub fn new(cell: CellPos, z: Option<usize>, block: BlockId) -> Placement {
        Placement { cell, z, block, variant: 0, preset: Value::Nil }
    }
}

impl World {
    /// Writes a block with variant 0, and says whether it replaced a different one. See [`Placement::z`].
    #[inline]
    pub fn set(&mut self, cell: CellPos, z: Option<usize>, block: BlockId) -> Result<bool> {
        self.prepare(cell, z)?;
        let z = z.unwrap_or_else(|| self.layer_for(cell, block));
        let changed = self.replace(Placed { cell, z, block }, 0);
        if changed {
            self.disturb(cell, z);
        }
        Ok(changed)
    }

    /// As [`World::set`], but the cell keeps its variant, state and inventories, and no behaviour hears of it.
    pub fn swap(&mut self, cell: CellPos, z: Option<usize>, block: BlockId) -> Result<()> {
        self.prepare(cell, z)?;
        let new = Placed { cell, z: z.unwrap_or_else(|| self.layer_for(cell, block)), block };
        let variant = if block == BlockId::AIR { 0 } else { self.variant(cell, Some(new.z))? };
        let old = self.write(new, variant);
        if old != block {
            if self.rules.palette.props(old).scripted || self.rules.palette.props(block).scripted {
                self.events.push(Event::BlockSwapped { old, new });
            }
            self.wake_around(cell);
        }
        Ok(())
    }

    /// Changes only a block's variant. Air has none.
    pub fn set_variant(&mut self, cell: CellPos, z: Option<usize>, variant: u8) -> Result<()> {
        self.prepare(cell, z)?;
        let placed = self.placed(cell, z)?;
        if placed.block != BlockId::AIR {
            self.replace(placed, variant);
        }
        Ok(())
    }

    /// Sets every cell of a rectangle, and says how many changed.
    pub fn fill(&mut self, rect: CellRect, z: Option<usize>, block: BlockId) -> Result<usize> {
        at_most("the number of cells to fill", rect.area(), MAX_EDIT_CELLS)?;
        if self.rules.palette.props(block).scripted {
            at_most("the number of cells to fill with a block that has handlers", rect.area(), MAX_SCRIPTED_CELLS)?;
        }
        self.check_inside(rect.min)?;
        self.check_inside(rect.max)?;
        self.check_layer(z)?;
        at_most("the number of chunks to fill", rect.chunk_count(), MAX_EDIT_CHUNKS)?;
        self.use_rect(rect.grown(1))?;
        let props = self.rules.palette.props(block);
        if self.rules.view == View::Side && !props.scripted && props.move_period == 0 {
            return Ok(self.fill_inert(rect, z.unwrap_or(BODY_LAYER), block));
        }
        Ok(self.apply(rect.cells().map(|cell| Placement::new(cell, z, block))))
    }

    /// Fills chunk by chunk, from the side, with a block that neither moves nor hears anything. Only the cells that
    /// can still cause an event or wake something, such as those at the rim, go the long way.
    fn fill_inert(&mut self, rect: CellRect, z: usize, block: BlockId) -> usize {
        let (mut count, mut eventful) = (0, Vec::new());
        let has_listeners = self.rules.has_movers || self.rules.has_neighbour_handlers;
        let interior = if has_listeners { rect.grown(-1) } else { rect };
        for position in rect.chunks() {
            let Some(chunk) = self.chunks.get_mut(&position) else { continue };
            let (part, palette) = (rect.intersection(position.rect()), &self.rules.palette);
            let rows = (part.min.y..=part.max.y).map(|y| CellPos::new(part.min.x, y).index());
            let rows = rows.map(|first| first..first + (part.max.x - part.min.x + 1) as usize);
            let differs = |index| chunk.cells.block(index, z) != block || chunk.cells.variant(index, z) != 0;
            if !rows.clone().flatten().any(differs) {
                continue;
            }
            let layers = &mut Arc::make_mut(&mut chunk.cells).layers;
            layers.resize(layers.len().max(z + 1), Layer::EMPTY);
            let (before, rest) = layers.split_at_mut(z);
            let Some((layer, after)) = rest.split_first_mut() else { continue };
            let other = before.first().or(after.first()).unwrap_or(&Layer::EMPTY);
            let (is_inside, count_before) = (interior.intersection(part) == part, count);
            for row in rows.clone() {
                for index in row {
                    let old = layer.blocks[index];
                    let is_quiet = old != block
                        && (is_inside || interior.contains(position.cell(index)))
                        && !palette.props(old).scripted
                        && !palette.props(other.blocks[index]).handles.neighbour
                        && (chunk.data.is_empty() || !chunk.data.contains_key(&(index as u16, z as u8)));
                    if is_quiet {
                        layer.blocks[index] = block;
                        layer.variants.set(index, 0);
                        count += 1;
                    } else if old != block || layer.variants[index] != 0 {
                        eventful.push(position.cell(index));
                    }
                }
            }
            if count > count_before {
                let relit = rows.fold(false, |relit, row| chunk.derive_run(row, &self.rules) | relit);
                self.note_new_blocks(part, relit);
            }
        }
        eventful.sort_unstable_by_key(|cell| (cell.y, cell.x));
        count + self.apply(eventful.into_iter().map(|cell| Placement::new(cell, Some(z), block)))
    }

    /// Writes blocks in order, and says how many changed. Neighbours hear of them once all are in place.
    pub fn set_all(&mut self, placements: Vec<Placement>) -> Result<usize> {
        at_most("the number of blocks to place", placements.len() as u64, MAX_EDIT_CELLS)?;
        let mut needed = std::collections::BTreeSet::<ChunkPos>::new();
        for placement in &placements {
            self.check_inside(placement.cell)?;
            self.check_layer(placement.z)?;
            needed.extend(CellRect::from(placement.cell).grown(1).chunks());
        }
        at_most("the number of chunks to place blocks in", needed.len() as u64, MAX_EDIT_CHUNKS)?;
        needed.iter().try_for_each(|position| self.fetch(position.rect()))?;
        needed.into_iter().for_each(|position| self.make_exist(position));
        Ok(self.apply(placements.into_iter()))
    }

    fn apply(&mut self, placements: impl Iterator<Item = Placement>) -> usize {
        let mut changed = Vec::new();
        let mut count = 0;
        for Placement { cell, z, block, variant, preset } in placements {
            let z = z.unwrap_or_else(|| self.layer_for(cell, block));
            if self.replace(Placed { cell, z, block }, variant) {
                count += 1;
                if self.rules.has_movers || self.rules.has_neighbour_handlers {
                    changed.push((cell, z));
                }
                if let Some(chunk) = self.chunks.get_mut(&cell.chunk()).filter(|_| !preset.is_nil()) {
                    chunk.put_data(cell.index(), z, CellData { preset, ..CellData::default() });
                }
            }
        }
        changed.into_iter().for_each(|(cell, z)| self.disturb(cell, z));
        count
    }

    /// Checks a cell, and uses its chunk and its neighbours'.
    #[inline]
    pub(crate) fn prepare(&mut self, cell: CellPos, z: Option<usize>) -> Result<()> {
        self.check_inside(cell)?;
        self.check_layer(z)?;
        let around = CellRect::from(cell).grown(1);
        if around.min.chunk() == around.max.chunk() { self.use_cell(cell).map(drop) } else { self.use_rect(around) }
    }

    /// Where a block goes when no z is given. From above, this may move cover out of the way.
    #[inline]
    fn layer_for(&mut self, cell: CellPos, block: BlockId) -> usize {
        match self.rules.view {
            View::Side => BODY_LAYER,
            View::Top => self.layer_in_stack(cell, block),
        }
    }

    /// Writes a block, ending the old one's life, and says whether it was a different one.
    #[inline]
    pub(crate) fn replace(&mut self, new: Placed, variant: u8) -> bool {
        let Some(chunk) = self.chunks.get_mut(&new.cell.chunk()) else { return false };
        let index = new.cell.index();
        let old = chunk.cells.block(index, new.z);
        if old == new.block {
            if chunk.cells.variant(index, new.z) != variant && old != BlockId::AIR {
                self.write(new, variant);
                self.wake_around(new.cell);
            }
            return false;
        }
        let data = chunk.take_data(index, new.z);
        self.write(new, variant);
        if self.rules.palette.props(old).scripted || !data.is_empty() {
            self.events.push(Event::BlockRemoved(Placed { block: old, ..new }, data));
        }
        if self.rules.palette.props(new.block).scripted {
            self.events.push(Event::BlockPlaced(new));
        }
        true
    }

    /// Moves a block, with its variant and data, onto air. The caller tells the neighbours.
    pub(crate) fn relocate(&mut self, from: Placed, cell: CellPos, z: usize) {
        let Some(chunk) = self.chunks.get_mut(&from.cell.chunk()) else { return };
        let variant = chunk.cells.variant(from.cell.index(), from.z);
        let data = chunk.take_data(from.cell.index(), from.z);
        let to = Placed { cell, z, block: from.block };
        self.write(Placed { block: BlockId::AIR, ..from }, 0);
        self.write(to, variant);
        if let Some(chunk) = self.chunks.get_mut(&cell.chunk()) {
            chunk.put_data(cell.index(), z, data);
        }
        if self.rules.palette.props(from.block).scripted {
            self.events.push(Event::BlockMoved { from, to });
        }
    }

    /// Changes one cell, and gives the block that was there.
    #[inline]
    fn write(&mut self, Placed { cell, z, block }: Placed, variant: u8) -> BlockId {
        let Some(chunk) = self.chunks.get_mut(&cell.chunk()) else { return block };
        let index = cell.index();
        let old = chunk.cells.block(index, z);
        if (old, chunk.cells.variant(index, z)) == (block, variant) {
            return old;
        }
        Arc::make_mut(&mut chunk.cells).set(index, z, block, variant);
        (chunk.unsaved, chunk.untouched) = (true, false);
        if old != block {
            let relit = chunk.derive(index, &self.rules);
            self.note_new_blocks(cell.into(), relit);
        }
        old
    }

    /// Tells whatever remembers cells that some in this part of one chunk have changed, and perhaps their light.
    #[inline]
    fn note_new_blocks(&mut self, area: CellRect, relit: bool) {
        let Some(chunk) = self.chunks.get_mut(&area.min.chunk()) else { return };
        self.stamps += 1;
        self.revision += 1;
        self.paths.touch(area);
        (chunk.revision, chunk.unsaved, chunk.untouched) = (self.stamps, true, false);
        if relit {
            chunk.shade = None;
            if chunk.light_changes.is_none() {
                self.light_changed.push(area.min.chunk());
            }
            chunk.light_changes = Some(chunk.light_changes.map_or(area, |rect| rect.union(area)));
        }
    }

    /// Tells the blocks around one that it has changed.
    #[inline]
    pub(crate) fn disturb(&mut self, changed: CellPos, z: usize) {
        if z == BODY_LAYER {
            self.wake_around(changed);
        }
        if self.rules.has_neighbour_handlers {
            self.tell_neighbours(changed, z);
        }
    }

    fn tell_neighbours(&mut self, changed: CellPos, z: usize) {
        let mut tell = |cell: CellPos, z: Option<usize>| {
            let Some(chunk) = self.chunks.get(&cell.chunk()).filter(|_| self.rules.bounds.contains(cell)) else {
                return;
            };
            let z = z.unwrap_or_else(|| chunk.face(cell.index()));
            let block = chunk.cells.block(cell.index(), z);
            if self.rules.palette.props(block).handles.neighbour {
                self.events.push(Event::Neighbour { to: Placed { cell, z, block }, changed });
            }
        };
        for cell in changed.neighbours() {
            tell(cell, (self.rules.view == View::Side).then_some(z));
        }
        for z in [z.wrapping_sub(1), z + 1].into_iter().filter(|&z| z < MAX_LAYERS) {
            tell(changed, Some(z));
        }
    }
}
