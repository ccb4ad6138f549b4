//! A cell as a stack of ground with one block of cover.

use tilewright_content::defs::{Shape, View};

use crate::error::{Result, at_most};
use crate::terrain::{Rules, flags};
use crate::{BlockId, CellPos, Cells, Chunk, MAX_LAYERS, Palette, Placed, World, WorldError};

/// No cell is crossed faster than this walk cost allows.
const LEAST_WALK_COST: f64 = 0.01;

/// What is seen of a cell from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellStack {
    /// The top block of the ground, at z = `height` - 1, or air.
    pub ground: BlockId,
    /// What stands on it, or air.
    pub cover: BlockId,
    pub height: u8,
    /// The z of the cover, or else of the top of the ground.
    pub top: u8,
}

impl CellStack {
    #[inline]
    pub(crate) fn of(cells: &Cells, index: usize, palette: &Palette) -> CellStack {
        let mut stack = CellStack::default();
        for (z, layer) in cells.layers.iter().enumerate().take(MAX_LAYERS).rev() {
            let block = layer.blocks[index];
            if block == BlockId::AIR {
                continue;
            }
            stack.top = stack.top.max(z as u8);
            if !palette.props(block).cover {
                (stack.ground, stack.height) = (block, z as u8 + 1);
                break;
            }
            if stack.cover == BlockId::AIR {
                stack.cover = block;
            }
        }
        stack
    }

    /// The cover, or else the ground.
    #[inline]
    pub fn face(&self) -> BlockId {
        std::hint::select_unpredictable(self.cover == BlockId::AIR, self.ground, self.cover)
    }

    /// That of its ground, or 1 where there is none, plus that of its cover.
    #[inline]
    pub fn walk_cost(self, palette: &Palette) -> f64 {
        let ground = if self.height == 0 { 1.0 } else { palette.props(self.ground).walk_cost };
        (ground + palette.props(self.cover).walk_cost).max(LEAST_WALK_COST)
    }
}

impl Chunk {
    pub(crate) fn liquid_from_above(&self, cell: CellPos, rules: &Rules) -> Option<BlockId> {
        let stack = self.stacks.get(cell.index()).filter(|_| self.flags[cell.index()] & flags::LIQUID != 0)?;
        [stack.cover, stack.ground].into_iter().find(|&block| rules.palette.props(block).shape == Shape::Liquid)
    }
}

impl World {
    /// Adds a block of ground to a cell's stack. Its cover rides up.
    pub fn raise(&mut self, cell: CellPos, block: BlockId) -> Result<()> {
        let stack = self.stack_to_reshape(cell)?;
        if block == BlockId::AIR || self.palette().props(block).cover {
            return Err(WorldError::NotGround(self.palette().name(block).to_string()));
        }
        // The last layer is kept for cover.
        at_most("the height of the stack", u64::from(stack.height) + 1, MAX_LAYERS as u64 - 1)?;
        let z = usize::from(stack.height);
        self.move_cover(cell, stack, z + 1);
        self.replace(Placed { cell, z, block }, 0);
        self.disturb(cell, z);
        Ok(())
    }

    /// Takes the top block of ground off a cell's stack and gives it, or air if there is none. Its cover rides down.
    pub fn lower(&mut self, cell: CellPos) -> Result<BlockId> {
        let stack = self.stack_to_reshape(cell)?;
        if let Some(z) = usize::from(stack.height).checked_sub(1) {
            self.replace(Placed { cell, z, block: BlockId::AIR }, 0);
            let lowered = self.stack_in_memory(cell);
            self.move_cover(cell, lowered, lowered.height.into());
            self.disturb(cell, usize::from(lowered.height).saturating_sub(1));
        }
        Ok(stack.ground)
    }

    fn stack_to_reshape(&mut self, cell: CellPos) -> Result<CellStack> {
        if self.rules.view != View::Top {
            return Err(WorldError::NotTopView);
        }
        self.prepare(cell, None)?;
        Ok(self.stack_in_memory(cell))
    }

    fn stack_in_memory(&self, cell: CellPos) -> CellStack {
        self.chunk(cell.chunk()).map_or(CellStack::default(), |chunk| chunk.stacks[cell.index()])
    }

    fn move_cover(&mut self, cell: CellPos, stack: CellStack, z: usize) {
        if stack.cover != BlockId::AIR && usize::from(stack.top) != z {
            self.replace(Placed { cell, z, block: BlockId::AIR }, 0);
            self.relocate(Placed { cell, z: stack.top.into(), block: stack.cover }, cell, z);
        }
    }

    /// The z at which cover replaces cover, ground replaces ground, and air removes what is on top.
    pub(crate) fn layer_in_stack(&mut self, cell: CellPos, block: BlockId) -> usize {
        let stack = self.stack_in_memory(cell);
        let is_cover = self.palette().props(block).cover;
        if block == BlockId::AIR || (is_cover && stack.cover != BlockId::AIR) {
            stack.top.into()
        } else if is_cover {
            usize::from(stack.height).min(MAX_LAYERS - 1)
        } else {
            if stack.height == 0 {
                self.move_cover(cell, stack, 1);
            }
            stack.height.saturating_sub(1).into()
        }
    }
}
