//! A chunk in memory: its cells, and what is derived from them for the inner loops.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilewright_content::defs::{Shape, View};

use super::Rules;
use crate::{BODY_LAYER, BlockId, CHUNK_AREA, CellData, CellRect, CellStack, Cells, ChunkLight, ChunkPos, WALL_LAYER};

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

/// A chunk in memory. It may be only a preview, which is no part of the world's state.
#[derive(Debug)]
pub struct Chunk {
    pub(crate) cells: Arc<Cells>,
    pub(crate) data: BTreeMap<(u16, u8), CellData>,
    /// One bit for each cell that may still flow or fall.
    pub(crate) awake: [u64; CHUNK_AREA / 64],
    pub(crate) untouched: bool,

    pub(crate) flags: [u8; CHUNK_AREA],
    pub(crate) opacity: [u8; CHUNK_AREA],
    /// Empty until a cell glows.
    pub(crate) glow: Vec<[u8; 3]>,
    /// Empty from the side.
    pub(crate) stacks: Vec<CellStack>,
    pub(crate) light: Option<Box<ChunkLight>>,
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
            flags: [0; _],
            opacity: [0; _],
            glow: Vec::new(),
            stacks: Vec::new(),
            light: None,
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
        self.light.as_deref()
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
        if self.cells.layers.iter().flat_map(|layer| &layer.blocks).any(|&block| current(block) != block) {
            let blocks = Arc::make_mut(&mut self.cells).layers.iter_mut().flat_map(|layer| &mut layer.blocks);
            blocks.for_each(|block| *block = current(*block));
            self.unsaved = true;
        }
        for data in self.data.values_mut() {
            self.unsaved |= data.inventories.rename(&rules.item_renames);
        }
        self.stacks = if rules.view == View::Top { vec![CellStack::default(); CHUNK_AREA] } else { Vec::new() };
        self.glow = Vec::new();
        self.light = None;
        self.flags = [0; _];
        (0..CHUNK_AREA).for_each(|index| _ = self.derive(index, rules));
        if position.rect().intersection(rules.bounds) != position.rect() {
            for index in (0..CHUNK_AREA).filter(|&index| !rules.bounds.contains(position.cell(index))) {
                self.flags[index] = flags::SOLID;
            }
        }
    }

    /// Brings one cell's derived values up to date, and says whether its effect on light changed.
    #[inline]
    pub(crate) fn derive(&mut self, index: usize, rules: &Rules) -> bool {
        let (front, behind) = match rules.view {
            View::Side => (self.cells.block(index, BODY_LAYER), self.cells.block(index, WALL_LAYER)),
            View::Top => {
                self.stacks[index] = CellStack::of(&self.cells, index, &rules.palette);
                (self.stacks[index].cover, self.stacks[index].ground)
            }
        };
        let (front, behind) = (rules.palette.props(front), rules.palette.props(behind));
        let shape = match front.shape {
            Shape::Solid => flags::SOLID,
            Shape::None => 0,
            Shape::Platform => flags::PLATFORM,
            Shape::Liquid => flags::LIQUID,
        };
        // From above, a platform is a bridge.
        let flooded = rules.view == View::Top && behind.shape == Shape::Liquid && front.shape != Shape::Platform;
        let footprint = u8::from(self.flags[index] & flags::FOOTPRINT != 0) * (flags::FOOTPRINT | flags::SOLID);
        self.flags[index] =
            shape | footprint | (u8::from(front.climbable) * flags::CLIMBABLE) | (u8::from(flooded) * flags::LIQUID);

        let mut glow = front.glow;
        if front.opacity < 15 {
            glow = std::array::from_fn(|channel| glow[channel].max(behind.glow[channel]));
        }
        let glow_changed = glow != self.glow.get(index).copied().unwrap_or_default();
        if glow_changed {
            self.glow.resize(CHUNK_AREA, [0; 3]);
            self.glow[index] = glow;
        }
        std::mem::replace(&mut self.opacity[index], front.opacity) != front.opacity || glow_changed
    }

    pub(crate) fn stamp_footprints(&mut self, position: ChunkPos, footprints: &[CellRect]) {
        for cell in footprints.iter().flat_map(|area| area.intersection(position.rect()).cells()) {
            self.flags[cell.index()] |= flags::FOOTPRINT | flags::SOLID;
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
