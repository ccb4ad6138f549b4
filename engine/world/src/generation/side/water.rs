//! The sea and lakes. Each is level and held by ground on both sides, so it is at rest from the start.

use tilewright_content::defs::SeaDef;

use super::layout::Stretch;
use super::region::{Column, Region};
use super::{CLEARING, Landscape};
use crate::BlockId;
use crate::generation::Sources;

/// How many columns a beach reaches inland, and how many cells above the sea.
const BEACH_WIDTH: usize = 7;
const BEACH_HEIGHT: i32 = 1;
/// A lake is not dug where the ground is more than this above its surface.
const HIGHEST_BANK: i32 = 2;

pub struct Sea {
    pub level: i32,
    pub liquid: BlockId,
    pub bed: Option<BlockId>,
}

impl Sea {
    pub fn new(sources: &Sources, def: &SeaDef) -> Sea {
        Sea {
            level: def.level,
            liquid: sources.block(&def.liquid),
            bed: def.bed.as_ref().map(|bed| sources.block(bed)),
        }
    }
}

pub fn fill_sea(land: &Landscape, region: &mut Region) {
    let Some(sea) = &land.sea else { return };
    let columns = &mut region.columns;
    for index in 0..columns.len() {
        let near = &columns[index.saturating_sub(BEACH_WIDTH)..columns.len().min(index + BEACH_WIDTH + 1)];
        if columns[index].height <= sea.level + BEACH_HEIGHT && near.iter().any(|column| column.height < sea.level) {
            columns[index] = Column { level: sea.level, liquid: sea.liquid, bed: sea.bed, ..columns[index] };
        }
    }
}

pub fn dig_lakes(land: &Landscape, stretch: Stretch, region: &mut Region) {
    let biome = &land.biomes[stretch.biome];
    let Some(lakes) = &biome.def.lakes else { return };
    let seed = land.seed.named("lakes");
    for left in stretch.start..stretch.start + stretch.width {
        let mut random = seed.at(left, 0);
        if !random.chance(lakes.chance.0) {
            continue;
        }
        // `left` and `right` are the banks, which stay as they are.
        let width = random.within(lakes.width);
        let right = left + width + 1;
        if right >= stretch.start + stretch.width || (left <= CLEARING && right >= -CLEARING) {
            continue;
        }
        let columns = &mut region.columns[(left - region.start) as usize..=(right - region.start) as usize];
        let level = columns[0].height.min(columns[columns.len() - 1].height);
        let depth = random.within(lakes.depth).min(level - 4);
        if depth < 1 || columns.iter().any(|column| column.level > 0 || column.height > level + HIGHEST_BANK) {
            continue;
        }
        let skew = random.unit() - 0.5;
        for (index, column) in (1..=width).zip(&mut columns[1..]) {
            let across = 2.0 * f64::from(index) / f64::from(width + 1) - 1.0;
            let bowl = ((1.0 - across * across) * (1.0 + skew * across)).min(1.0);
            let height = column.height.min(level - ((f64::from(depth) * bowl + 0.5) as i32).max(1));
            *column = Column { height, level, liquid: biome.lake_liquid, bed: biome.lake_bed, ..*column };
        }
    }
}
