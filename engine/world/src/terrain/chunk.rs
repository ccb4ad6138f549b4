//! A chunk in memory: its cells, and what is derived from them for the inner loops.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use tilewright_content::defs::{Shape, View};

use super::Rules;
use super::light::{KeptLight, Shade};
use super::shining::{LEVEL, OPAQUE, WIDTH};
use crate::{
    BODY_LAYER, BlockId, BlockProps, CHUNK_AREA, CellData, CellRect, CellStack, Cells, ChunkLight, ChunkPos, Layer,
    Plane, WALL_LAYER,
};

/// What a body meets in a cell, as bits.
pub mod flags {
    /// A solid block (from above, solid cover), an obstacle, or the wall around the world.
    pub const SOLID: u8 = 1;
    pub const PLATFORM: u8 = 2;
    pub const LIQUID: u8 = 4;
    pub const CLIMBABLE: u8 = 8;
    /// Never stored: it stands for the cells of chunks that are not active.
    pub(crate) const WAIT: u8 = 16;
    /// An obstacle stands here. It comes with [`SOLID`].
    pub const FOOTPRINT: u8 = 32;
}

/// What a block makes of the cell that it is at the front of.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub(crate) struct Front {
    flags: u8,
    opacity: u8,
    glows: bool,
}

impl Front {
    pub fn of(props: &BlockProps) -> Front {
        let shape = match props.shape {
            Shape::Solid => flags::SOLID,
            Shape::None => 0,
            Shape::Platform => flags::PLATFORM,
            Shape::Liquid => flags::LIQUID,
        };
        Front {
            flags: shape | (u8::from(props.climbable) * flags::CLIMBABLE),
            opacity: props.opacity * LEVEL,
            glows: props.glow != [0; 3],
        }
    }

    /// Gives a cell its flags, but for an obstacle's, and its opacity, and says whether that changed.
    #[inline]
    fn apply(self, cell_flags: &mut u8, opacity: &mut u8) -> bool {
        *cell_flags = self.flags | (u8::from(*cell_flags & flags::FOOTPRINT != 0) * (flags::FOOTPRINT | flags::SOLID));
        std::mem::replace(opacity, self.opacity) != self.opacity
    }
}

/// A chunk in memory. It may be only a preview, which is no part of the world's state.
#[derive(Debug)]
pub struct Chunk {
    pub(crate) cells: Arc<Cells>,
    pub(crate) data: BTreeMap<(u16, u8), CellData>,
    /// One bit for each cell that may still flow or fall.
    pub(crate) awake: [u64; CHUNK_AREA / 64],
    pub(crate) untouched: bool,

    pub(crate) flags: Plane,
    pub(crate) opacity: Plane,
    /// For each row, a bit for each cell that has a glowing block at its front or behind that.
    pub(crate) glowing: [u32; WIDTH],
    /// Empty from the side.
    pub(crate) stacks: Vec<CellStack>,
    pub(crate) light: Option<KeptLight>,
    /// Kept from when sky light last fell through it until its opacity changes.
    pub(crate) shade: Option<Shade>,
    /// Around the cells whose effect on light has changed since the lit chunks were last told.
    pub(crate) light_changes: Option<CellRect>,
    pub(crate) revision: u64,

    /// Present while it is a preview: the creatures that its first use will spawn.
    pub(crate) unborn: Option<Vec<crate::Creature>>,
    /// For a preview: whether its generator failed.
    pub(crate) is_stand_in: bool,
    pub(crate) active: bool,
    /// Whether it differs from what the store has, leaving aside the entities that are in it now.
    pub(crate) unsaved: bool,
    /// Whether anything has wanted it since the last search for chunks to unload.
    pub(crate) wanted: bool,
}

impl Chunk {
    pub(crate) fn new(position: ChunkPos, cells: Arc<Cells>, rules: &Rules) -> Box<Chunk> {
        let mut chunk = Box::new(Chunk {
            cells,
            data: BTreeMap::new(),
            awake: [0; _],
            untouched: true,
            flags: Plane::ZERO,
            opacity: Plane::ZERO,
            glowing: [0; _],
            stacks: Vec::new(),
            light: None,
            shade: None,
            light_changes: None,
            revision: 0,
            unborn: None,
            is_stand_in: false,
            active: false,
            unsaved: false,
            wanted: true,
        });
        chunk.derive_all(position, rules);
        chunk
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// Present inside the rectangle last given to [`World::preview`](crate::World::preview), until a block changes.
    pub fn light(&self) -> Option<&ChunkLight> {
        self.light.as_ref().map(KeptLight::cells)
    }

    /// The [`flags`] of each cell.
    pub fn flags(&self) -> &[u8; CHUNK_AREA] {
        &self.flags
    }

    /// From above, the stack of each cell. Empty from the side.
    pub fn stacks(&self) -> &[CellStack] {
        &self.stacks
    }

    /// Changes whenever one of its blocks does (not just a variant), and when it comes into memory or content reloads.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Applies renames, and works out every cell afresh. A number that the palette never gave out becomes air.
    pub(crate) fn derive_all(&mut self, position: ChunkPos, rules: &Rules) {
        let current = |block| rules.palette.current(block).unwrap_or(BlockId::AIR);
        if !self.cells.layers.iter().all(|layer| rules.palette.are_current(&layer.blocks)) {
            let blocks = Arc::make_mut(&mut self.cells).layers.iter_mut().flat_map(|layer| &mut layer.blocks);
            blocks.for_each(|block| *block = current(*block));
            self.unsaved = true;
        }
        for data in self.data.values_mut() {
            self.unsaved |= data.inventories.rename(&rules.item_renames);
        }
        self.stacks = if rules.view == View::Top { vec![CellStack::default(); CHUNK_AREA] } else { Vec::new() };
        (self.flags, self.opacity, self.glowing) = (Plane::ZERO, Plane::ZERO, [0; _]);
        (self.light, self.shade) = (None, None);
        if !Arc::ptr_eq(&self.cells, &rules.air) {
            self.derive_run(0..CHUNK_AREA, rules);
        }
        if position.rect().intersection(rules.bounds) != position.rect() {
            for index in (0..CHUNK_AREA).filter(|&index| !rules.bounds.contains(position.cell(index))) {
                self.flags.set(index, flags::SOLID);
                self.opacity.set(index, if rules.is_open_sky(position.cell(index)) { 0 } else { OPAQUE });
                mark(&mut self.glowing, index, false);
            }
        }
    }

    /// [`Chunk::derive`] for many cells.
    pub(crate) fn derive_run(&mut self, run: Range<usize>, rules: &Rules) -> bool {
        if rules.view == View::Top {
            return run.fold(false, |relit, index| self.derive(index, rules) | relit);
        }
        let [behind, front] =
            [WALL_LAYER, BODY_LAYER].map(|z| &self.cells.layers.get(z).unwrap_or(&Layer::EMPTY).blocks[run.clone()]);
        let derived = self.flags.bytes_mut()[run.clone()].iter_mut().zip(&mut self.opacity.bytes_mut()[run.clone()]);
        let (mut relit, fronts, glowed) = (false, &rules.fronts[..], self.glowing != [0; _]);
        for ((index, (flags, opacity)), (front, behind)) in run.zip(derived).zip(front.iter().zip(behind)) {
            let own = fronts[usize::from(front.0)];
            relit |= own.apply(flags, opacity);
            let glows = own.glows | fronts[usize::from(behind.0)].glows;
            if glows | glowed {
                relit |= mark(&mut self.glowing, index, glows);
            }
        }
        relit
    }

    /// Brings one cell's derived values up to date, and says whether its effect on light may have changed.
    #[inline]
    pub(crate) fn derive(&mut self, index: usize, rules: &Rules) -> bool {
        if rules.view == View::Top {
            self.stacks[index] = CellStack::of(&self.cells, index, &rules.palette);
        }
        let [mut own, behind] = self.seen(index).map(|block| rules.fronts[usize::from(block.0)]);
        // From above, a platform is a bridge.
        if rules.view == View::Top && own.flags & flags::PLATFORM == 0 {
            own.flags |= behind.flags & flags::LIQUID;
        }
        own.apply(&mut self.flags.bytes_mut()[index], &mut self.opacity.bytes_mut()[index])
            | mark(&mut self.glowing, index, own.glows | behind.glows)
    }

    /// The block at the front of a cell, and the one behind it.
    #[inline]
    fn seen(&self, index: usize) -> [BlockId; 2] {
        match self.stacks.get(index) {
            Some(stack) => [stack.cover, stack.ground],
            None => [self.cells.block(index, BODY_LAYER), self.cells.block(index, WALL_LAYER)],
        }
    }

    /// The red, green and blue that a cell gives. What is behind shines through all but an opaque block.
    #[inline]
    pub(crate) fn glow(&self, index: usize, rules: &Rules) -> [u8; 3] {
        let [front, behind] = self.seen(index).map(|block| rules.palette.props(block));
        let behind = if front.opacity < 15 { behind.glow } else { [0; 3] };
        std::array::from_fn(|channel| front.glow[channel].max(behind[channel]))
    }

    pub(crate) fn stamp_footprints(&mut self, position: ChunkPos, footprints: &[CellRect]) {
        for cell in footprints.iter().flat_map(|area| area.intersection(position.rect()).cells()) {
            self.flags.bytes_mut()[cell.index()] |= flags::FOOTPRINT | flags::SOLID;
        }
    }

    pub(crate) fn exists(&self) -> bool {
        self.unborn.is_none()
    }

    pub(crate) fn wake(&mut self, index: usize) {
        self.awake[index / 64] |= 1 << (index % 64);
        self.unsaved = true;
    }

    pub(crate) fn put_to_rest(&mut self, index: usize) {
        self.awake[index / 64] &= !(1 << (index % 64));
        self.unsaved = true;
    }

    /// In ascending order.
    pub(crate) fn awake_cells(&self) -> impl Iterator<Item = usize> + use<> {
        self.awake.into_iter().enumerate().flat_map(|(word, mut bits)| {
            std::iter::from_fn(move || {
                let bit = (bits != 0).then(|| bits.trailing_zeros())?;
                bits &= bits - 1;
                Some(word * 64 + bit as usize)
            })
        })
    }
}

/// Notes whether a cell glows, and says whether it does or did.
#[inline]
fn mark(glowing: &mut [u32; WIDTH], index: usize, glows: bool) -> bool {
    let (row, bit) = (&mut glowing[index / WIDTH], 1 << (index % WIDTH));
    let glowed = *row & bit != 0;
    *row = if glows { *row | bit } else { *row & !bit };
    glows | glowed
}
