//! The stack of blocks in one cell.

use tilewright_content::defs::ReliefShape;

use super::lattice::Place;
use super::{Biome, Patchwork};
use crate::{BlockId, CellPos, MAX_LAYERS};

/// The last layer is kept for cover.
const HIGHEST: i32 = MAX_LAYERS as i32 - 1;

/// The ground in one cell.
#[derive(Clone, Copy)]
pub struct Stack {
    /// The number of solid blocks.
    pub ground: i32,
    /// The number of blocks, liquid included.
    pub height: i32,
    liquid: BlockId,
    bed: Option<BlockId>,
}

impl Stack {
    pub fn new(land: &Patchwork, biome: &Biome, cell: CellPos, place: &Place) -> Stack {
        let ground = (land.height + relief(land, biome, cell, place)).clamp(1, HIGHEST);
        let mut stack = Stack { ground, height: ground, liquid: BlockId::AIR, bed: None };
        if let Some(sea) = &land.sea {
            let inland = land.coast.inland(cell);
            // The shore rises by a block a cell, and the sea floor falls more gently.
            let shore = if inland < 0.0 { inland / 3.0 - 1.0 } else { (inland - land.beach).max(0.0) };
            stack.ground = ground.min(sea.level.saturating_add(shore as i32)).max(i32::from(sea.level > 1));
            stack.height = stack.ground.max(sea.level).min(HIGHEST);
            stack.liquid = land.shallows.filter(|&(_, width)| inland >= -width).map_or(sea.liquid, |(block, _)| block);
            stack.bed = sea.bed.filter(|_| inland < land.beach || stack.is_wet());
            if inland < land.beach + f64::from(land.height - sea.level) {
                return stack;
            }
        }
        match biome.lake {
            Some((liquid, bed)) if ground < land.height => Stack { ground, height: land.height, liquid, bed },
            _ => stack,
        }
    }

    pub fn is_wet(&self) -> bool {
        self.height > self.ground
    }

    /// Whether it is dry and the biome's own ground, not a beach.
    pub fn is_inland(&self) -> bool {
        !self.is_wet() && self.bed.is_none()
    }

    pub fn block(&self, land: &Patchwork, biome: &Biome, z: i32) -> BlockId {
        if z >= self.ground {
            return biome.ice.filter(|_| z == self.height - 1).unwrap_or(self.liquid);
        }
        let mut depth = self.ground - 1 - z;
        let mut layers =
            biome.layers.iter().filter(|(.., heights)| heights.is_none_or(|range| range.contains(self.ground)));
        let bed = self.bed.filter(|_| depth == 0);
        let layer = layers.find(|&&(_, thickness, _)| {
            depth -= thickness;
            depth < 0
        });
        bed.or(layer.map(|&(block, ..)| block)).unwrap_or(land.stone)
    }
}

/// By how many blocks a biome raises the ground.
fn relief(land: &Patchwork, biome: &Biome, cell: CellPos, place: &Place) -> i32 {
    let (amount, size) = (f64::from(biome.relief.amount), f64::from(land.lattice.size()));
    let [x, y] = place.across.map(|across| (across - 0.5) * size);
    let noise = || f64::from(biome.hills.cell(cell.x, cell.y));
    let ridge = |along: f64| {
        let wave = along / biome.relief.spacing + 0.2 * noise();
        2.0 * (wave - libm::floor(wave) - 0.5).abs()
    };
    // 1 in the middle of the patch, and 0 on the circle that touches its sides.
    let centrality = || 1.0 - (x * x + y * y).sqrt() / (size / 2.0) * (1.0 + 0.25 * noise());
    let rise = match biome.relief.shape {
        ReliefShape::Flat => return 0,
        ReliefShape::Hills => 0.35 + 0.9 * noise(),
        ReliefShape::EastWest => ridge(y),
        ReliefShape::NorthSouth => ridge(x),
        ReliefShape::Mountain => centrality() * 1.15,
        ReliefShape::Basin => return -(((centrality() - 0.2) * 1.6).clamp(0.0, 1.0) * amount).ceil() as i32,
    };
    let to_edge = size / 2.0 - x.abs().max(y.abs());
    let steepest = (2.3 * amount / size).max(1.0);
    (rise.clamp(0.0, 1.0) * amount + 0.5).min(to_edge * steepest + 0.5) as i32
}
