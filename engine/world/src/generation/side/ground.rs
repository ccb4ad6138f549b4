//! Paints the rock, the biomes' layers and the liquid above them.

use std::ops::Range;

use tilewright_content::defs::LandscapeDef;

use super::Landscape;
use super::biome::Biome;
use super::region::{Column, MINGLE, Strip};
use crate::generation::{Canvas, Noise, Seed, Sources};
use crate::{BODY_LAYER, BlockId, CellPos, WALL_LAYER};

/// Bedrock is at most this thick.
pub const BEDROCK: i32 = 3;
/// The edge of a stratum wanders this far up and down, and frays over a few cells more.
const WANDER: f64 = 5.0;
const FRAY: i32 = 2;
/// The bed of a lake or the sea is at most this thick.
const BED: i32 = 4;

/// A layer of a column: the y of its lowest cell, its block and its wall.
type Soil = (i32, BlockId, BlockId);

pub struct Rock {
    stone: BlockId,
    /// The y that each lies below, lowest first.
    strata: Vec<(i32, BlockId)>,
    bedrock: Option<BlockId>,
    thickness: Noise,
    grain: Seed,
}

impl Rock {
    pub fn new(sources: &Sources, def: &LandscapeDef) -> Rock {
        let mut strata: Vec<_> = def.strata.values().map(|stratum| (stratum.below, &stratum.block)).collect();
        strata.sort();
        Rock {
            stone: sources.block(&def.stone),
            strata: strata.into_iter().map(|(below, block)| (below, sources.block(block))).collect(),
            bedrock: def.bedrock.as_ref().map(|block| sources.block(block)),
            thickness: Noise::new(sources.seed.named("thickness"), 22.0, 2),
            grain: sources.seed.named("grain"),
        }
    }

    /// Whether a block is the stone or a stratum.
    pub fn includes(&self, block: BlockId) -> bool {
        block == self.stone || self.strata.iter().any(|&(_, stratum)| stratum == block)
    }

    pub fn at(&self, cell: CellPos) -> BlockId {
        self.run_from(cell, self.wander(cell.x, cell.y..cell.y + 1)).0
    }

    /// How far the strata of a column are shifted, if that can matter to these rows.
    fn wander(&self, x: i32, rows: Range<i32>) -> i32 {
        let reach = WANDER as i32 + FRAY;
        let is_near = self.strata.iter().any(|(edge, _)| (rows.start - reach..rows.end + reach).contains(edge));
        if is_near { (f64::from(self.thickness.cell(x, -500)) * WANDER) as i32 } else { 0 }
    }

    /// The rock at a cell, and a y above it below which the column is sure to be the same.
    #[inline]
    fn run_from(&self, cell: CellPos, wander: i32) -> (BlockId, i32) {
        let mut frays = false;
        for &(edge, block) in &self.strata {
            let above = cell.y + wander - edge;
            if above < -FRAY {
                return (block, if frays { cell.y + 1 } else { edge - wander - FRAY });
            }
            frays |= above < FRAY;
            if above < FRAY && above < self.grain.at(cell.x, cell.y).between(-FRAY, FRAY) {
                return (block, cell.y + 1);
            }
        }
        (self.stone, if frays { cell.y + 1 } else { i32::MAX })
    }

    /// From 0 to 1, slowly changing along x, and unrelated from one `lane` to the next.
    fn swell(&self, x: i32, lane: usize) -> f64 {
        (0.5 + 0.6 * f64::from(self.thickness.cell(x, lane as i32 * 100))).clamp(0.0, 0.999)
    }

    /// Lists a column's layers from the top down, unless they cannot reach down to `top`.
    fn layers(&self, biome: &Biome, x: i32, column: &Column, top: i32, layers: &mut Vec<Soil>) {
        layers.clear();
        if top < column.height - biome.deepest_layer.max(BED) {
            return;
        }
        if let Some(bed) = column.bed {
            layers.push((column.height - 2 - (self.swell(x, 20) * f64::from(BED - 1)) as i32, bed, bed));
        }
        // Turf does not grow under a liquid.
        let drowned = usize::from(column.is_wet() && biome.layers.len() > 1 && biome.layers[0].depth == 1);
        let mut bottom = column.height;
        for (lane, layer) in biome.layers.iter().enumerate().skip(drowned) {
            let ragged_height = || column.height + (self.swell(x, 21) * 5.0) as i32 - 2;
            if layer.height.is_none_or(|range| range.contains(ragged_height().max(0))) {
                let extra = if layer.vary > 0 { (self.swell(x, lane) * f64::from(layer.vary + 1)) as i32 } else { 0 };
                bottom -= layer.depth + extra;
                layers.push((bottom, layer.block, layer.wall));
            }
        }
    }
}

pub fn paint(land: &Landscape, strip: &Strip, canvas: &mut Canvas) {
    let rock = &land.rock;
    let (min, max) = (canvas.rect.min, canvas.rect.max);
    let (mut own, mut foreign) = (Vec::new(), Vec::new());
    for x in min.x..=max.x {
        let column = strip.column(x);
        let biome = &land.biomes[column.biome];
        let top = column.height.min(max.y + 1);
        if top > min.y {
            rock.layers(biome, x, column, max.y, &mut own);
            if let Some((neighbour, _)) = column.neighbour {
                rock.layers(&land.biomes[neighbour], x, column, max.y, &mut foreign);
            }
            let wander = rock.wander(x, min.y..top);
            let bedrock = rock.bedrock.filter(|_| min.y < BEDROCK);
            let bedrock = bedrock.map(|block| (rock.grain.at(x, -1).between(1, BEDROCK), block));
            let either = own.iter().chain(foreign.iter().filter(|_| column.neighbour.is_some()));
            let soil = either.map(|&(bottom, ..)| bottom).fold(top, i32::min);
            let mut y = min.y;
            while y < top {
                let mingles = |(_, distance): (usize, i32)| {
                    y < column.height - 1 && rock.grain.at(x, y).between(0, 2 * MINGLE) < MINGLE - distance
                };
                let layers = || if column.neighbour.is_some_and(mingles) { &foreign } else { &own };
                let layer = (y >= soil).then(|| layers().iter().find(|&&(bottom, ..)| y >= bottom)).flatten();
                let (block, wall, end) = match (bedrock, layer) {
                    (Some((thickness, block)), _) if y < thickness => (block, block, thickness.min(top)),
                    (_, Some(&(_, block, wall))) => (block, wall, y + 1),
                    _ => {
                        let (block, end) = rock.run_from(CellPos::new(x, y), wander);
                        (block, block, end.min(soil).max(y + 1))
                    }
                };
                canvas.fill_column(x, y..end, WALL_LAYER, wall);
                canvas.fill_column(x, y..end, BODY_LAYER, block);
                y = end;
            }
        }
        canvas.fill_column(x, column.height..column.level, BODY_LAYER, column.liquid);
        if let Some(ice) = biome.ice.filter(|_| column.is_wet()) {
            canvas.set(CellPos::new(x, column.level - 1), BODY_LAYER, ice);
        }
    }
}
