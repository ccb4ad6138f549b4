//! Liquids that flow and blocks that fall.
//!
//! Only awake cells are looked at. A change wakes the cell and its neighbours, and a cell that cannot move goes back
//! to rest. Which cells are awake is saved, so a loaded world flows on exactly as it would have.

use std::cmp::Reverse;

use tilewright_content::defs::Shape;

use crate::error::{Result, at_most};
use crate::{
    BODY_LAYER, BlockId, CHUNK_AREA, CellPos, CellRect, Chunk, Event, LIQUID_LEVELS, Palette, Placed, World, WorldError,
};

/// How far to either side, in cells, a liquid levels out in one step.
const LEVELLING_REACH: i32 = 128;

/// How many parts of its cell a liquid with this variant fills.
pub(crate) fn liquid_level(variant: u8) -> u8 {
    LIQUID_LEVELS.saturating_sub(variant).max(1)
}

/// A cell, as a moving block finds it.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    /// Air, or a fragile block.
    Open,
    Liquid(BlockId, u8),
    Blocked,
    /// Not active: whatever wants to go there stays awake.
    Edge,
}

impl Room {
    /// How much of this liquid it holds, if it can hold it at all.
    fn level_of(self, liquid: BlockId) -> Option<u8> {
        match self {
            Room::Open => Some(0),
            Room::Liquid(block, level) if block == liquid => Some(level),
            _ => None,
        }
    }

    fn has_space_for(self, liquid: BlockId) -> bool {
        self.level_of(liquid).is_some_and(|level| level < LIQUID_LEVELS)
    }
}

/// A cell of a row that is being levelled.
struct Share {
    cell: CellPos,
    level: u8,
    /// Whether what it gets will fall.
    drains: bool,
}

impl Chunk {
    #[inline]
    fn wake_if_mover(&mut self, index: usize, palette: &Palette) {
        if palette.props(self.cells.block(index, BODY_LAYER)).move_period > 0 {
            self.wake(index);
        }
    }
}

impl World {
    /// Moves liquids and falling blocks by one tick, from the bottom up.
    pub fn flow(&mut self) {
        let mut due = Vec::new();
        for position in &self.activity.active {
            let Some(chunk) = self.chunks.get_mut(position).filter(|chunk| chunk.awake != [0; _]) else { continue };
            for index in chunk.awake_cells() {
                let period = self.rules.palette.props(chunk.cells.block(index, BODY_LAYER)).move_period;
                if period == 0 || !self.rules.has_movers {
                    chunk.put_to_rest(index);
                } else if self.tick.is_multiple_of(period.into()) {
                    chunk.put_to_rest(index);
                    due.push(position.cell(index));
                }
            }
        }
        due.sort_unstable_by_key(|cell| (cell.y, cell.x));

        let mut meetings = Vec::new();
        let mut levelled_to = CellPos::new(0, -1);
        for cell in due {
            let block = self.block_in_memory(cell);
            let props = self.rules.palette.props(block);
            if props.move_period == 0 || !self.tick.is_multiple_of(props.move_period.into()) {
                continue;
            }
            if props.falls {
                self.drop_column(cell);
                continue;
            }
            self.find_meetings(cell, block, &mut meetings);
            if (cell.y != levelled_to.y || cell.x > levelled_to.x) && self.pour_down(cell, block) {
                levelled_to = self.level_row(cell, block);
            }
        }
        meetings.sort_unstable();
        meetings.dedup();
        self.events.extend(meetings.into_iter().map(|(to, other)| Event::Mix { to, other }));
    }

    /// How many parts of a cell its liquid fills, or 0 if the block there is no liquid.
    pub fn level(&mut self, cell: CellPos) -> Result<u8> {
        let block = self.get(cell, None)?;
        let is_liquid = self.rules.palette.props(block).shape == Shape::Liquid;
        Ok(if is_liquid { liquid_level(self.variant(cell, None)?) } else { 0 })
    }

    /// Changes how full a cell of liquid is. At 0 the liquid is removed.
    pub fn set_level(&mut self, cell: CellPos, level: u8) -> Result<()> {
        at_most("the level", level.into(), LIQUID_LEVELS.into())?;
        self.prepare(cell, None)?;
        match (self.level(cell)?, level) {
            (0, _) => Err(WorldError::NoLiquid(cell)),
            (_, 0) => self.set(cell, None, BlockId::AIR).map(drop),
            _ => self.set_variant(cell, None, LIQUID_LEVELS - level),
        }
    }

    /// Wakes, in the chunks in memory, the blocks that could not move before a reload and now can.
    pub(crate) fn wake_new_movers(&mut self, old: &Palette) {
        let new = &self.rules.palette;
        let blocks = (0..old.names().len()).map(|number| BlockId(number as u16));
        let starts = |block| old.props(block).move_period == 0 && new.props(block).move_period > 0;
        if !self.rules.has_movers || !blocks.into_iter().any(starts) {
            return;
        }
        for chunk in self.chunks.values_mut() {
            for index in 0..CHUNK_AREA {
                if old.current(chunk.cells.block(index, BODY_LAYER)).is_some_and(starts) {
                    chunk.wake(index);
                }
            }
        }
    }

    /// Wakes whatever can move in a cell and beside it. Their chunks must have been used.
    #[inline]
    pub(crate) fn wake_around(&mut self, cell: CellPos) {
        if !self.rules.has_movers {
            return;
        }
        let [below, left, right, above] = cell.neighbours();
        let cells = [cell, below, left, right, above];
        if below.chunk() != above.chunk() || left.chunk() != right.chunk() {
            cells.into_iter().for_each(|cell| self.wake(cell));
        } else if let Some(chunk) = self.chunks.get_mut(&cell.chunk()) {
            cells.into_iter().for_each(|cell| chunk.wake_if_mover(cell.index(), &self.rules.palette));
        }
    }

    #[inline]
    fn wake(&mut self, cell: CellPos) {
        if let Some(chunk) = self.chunks.get_mut(&cell.chunk()) {
            chunk.wake_if_mover(cell.index(), &self.rules.palette);
        }
    }

    fn block_in_memory(&self, cell: CellPos) -> BlockId {
        self.chunk(cell.chunk()).map_or(BlockId::AIR, |chunk| chunk.cells.block(cell.index(), BODY_LAYER))
    }

    /// To change a cell at the rim of the active area is to use the chunk beyond it. If that cannot be read, the cell
    /// counts as an edge too.
    fn room(&mut self, cell: CellPos) -> Room {
        if !self.rules.bounds.contains(cell) {
            return Room::Blocked;
        }
        let Some(chunk) = self.chunk(cell.chunk()).filter(|chunk| chunk.active) else { return Room::Edge };
        let block = chunk.cells.block(cell.index(), BODY_LAYER);
        let props = self.rules.palette.props(block);
        let room = match props.shape {
            Shape::Liquid => Room::Liquid(block, liquid_level(chunk.cells.variant(cell.index(), BODY_LAYER))),
            _ if props.fragile => Room::Open,
            _ => Room::Blocked,
        };
        let around = CellRect::from(cell).grown(1);
        if around.min.chunk() != around.max.chunk() && self.use_rect(around).is_err() { Room::Edge } else { room }
    }

    /// Drops a falling block by one cell, and those that lay on it. A liquid in the way comes up behind them.
    fn drop_column(&mut self, mut cell: CellPos) {
        let below = cell.offset(0, -1);
        let displaced = match self.room(below) {
            Room::Blocked => return,
            Room::Open if self.room(cell) != Room::Edge => None,
            Room::Liquid(liquid, level) if self.room(cell) != Room::Edge => Some((liquid, level)),
            _ => return self.wake(cell),
        };
        self.replace(Placed { cell: below, z: BODY_LAYER, block: BlockId::AIR }, 0);
        while self.room(cell) != Room::Edge && self.rules.palette.props(self.block_in_memory(cell)).falls {
            let block = self.block_in_memory(cell);
            self.relocate(Placed { cell, z: BODY_LAYER, block }, cell.offset(0, -1), BODY_LAYER);
            cell.y += 1;
        }
        if let Some((block, level)) = displaced {
            self.replace(Placed { cell: cell.offset(0, -1), z: BODY_LAYER, block }, LIQUID_LEVELS - level);
        }
        (below.y..cell.y).for_each(|y| self.disturb(CellPos::new(cell.x, y), BODY_LAYER));
    }

    fn find_meetings(&mut self, cell: CellPos, block: BlockId, meetings: &mut Vec<(Placed, Placed)>) {
        if !self.rules.has_mix_handlers {
            return;
        }
        let here = Placed { cell, z: BODY_LAYER, block };
        for cell in cell.neighbours() {
            if let Room::Liquid(block, _) = self.room(cell)
                && block != here.block
            {
                let there = Placed { cell, z: BODY_LAYER, block };
                let pairs = [(here, there), (there, here)].into_iter();
                meetings.extend(pairs.filter(|(to, _)| self.rules.palette.props(to.block).handles.mix));
            }
        }
    }

    fn put_liquid(&mut self, cell: CellPos, liquid: BlockId, level: u8) {
        let (block, variant) = if level == 0 { (BlockId::AIR, 0) } else { (liquid, LIQUID_LEVELS - level) };
        if self.replace(Placed { cell, z: BODY_LAYER, block }, variant) {
            self.disturb(cell, BODY_LAYER);
        }
    }

    /// Fills the cell below, and says whether this one then rests on something and should spread.
    ///
    /// What moves is taken from the top of the column, so the cells in between stay full and asleep.
    fn pour_down(&mut self, cell: CellPos, liquid: BlockId) -> bool {
        let below = cell.offset(0, -1);
        let (here, under) = (self.room(cell), self.room(below));
        if here == Room::Edge || under == Room::Edge {
            self.wake(cell);
            return false;
        }
        let Some(mut filled) = under.level_of(liquid).filter(|&level| level < LIQUID_LEVELS) else { return true };
        let mut top = cell;
        while self.room(top) == Room::Liquid(liquid, LIQUID_LEVELS)
            && matches!(self.room(top.offset(0, 1)), Room::Liquid(block, _) if block == liquid)
        {
            top.y += 1;
        }
        while filled < LIQUID_LEVELS && top.y >= cell.y {
            let level = self.room(top).level_of(liquid).unwrap_or(0);
            let taken = level.min(LIQUID_LEVELS - filled);
            self.put_liquid(top, liquid, level - taken);
            filled += taken;
            top.y -= 1;
        }
        self.put_liquid(below, liquid, filled);
        self.wake(cell);
        false
    }

    /// Shares out evenly the liquid of a row of resting cells, with the cell beyond each end if that can take some.
    /// Gives the last resting cell on the right.
    fn level_row(&mut self, start: CellPos, liquid: BlockId) -> CellPos {
        let own = self.room(start).level_of(liquid).unwrap_or(0);
        let mut row = vec![Share { cell: start, level: own, drains: false }];
        let mut last = start;
        for direction in [-1, 1] {
            last = start;
            for cell in (1..=LEVELLING_REACH).map(|cells| start.offset(direction * cells, 0)) {
                let room = self.room(cell);
                if room == Room::Edge {
                    self.wake(last);
                }
                let Some(level) = room.level_of(liquid) else { break };
                let drains = self.room(cell.offset(0, -1)).has_space_for(liquid);
                if !drains || level < own {
                    row.push(Share { cell, level, drains });
                }
                if drains || level == 0 {
                    break;
                }
                last = cell;
            }
        }

        let total: usize = row.iter().map(|share| usize::from(share.level)).sum();
        let (each, extra) = ((total / row.len()) as u8, total % row.len());
        if row.iter().all(|share| !share.drains && (each..=each + 1).contains(&share.level)) {
            return last;
        }
        // What cannot be shared evenly goes first over a drop, so that a film drains away, and otherwise stays put.
        let drop = row.iter().find(|share| share.drains).map_or(start, |share| share.cell);
        row.sort_by_key(|share| (!share.drains, Reverse(share.level), share.cell.x.abs_diff(drop.x)));
        for (rank, share) in row.into_iter().enumerate() {
            let level = each + u8::from(rank < extra);
            if level != share.level {
                self.put_liquid(share.cell, liquid, level);
            }
        }
        last
    }
}
