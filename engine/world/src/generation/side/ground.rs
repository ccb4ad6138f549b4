//! Paints the rock, the biomes' layers and the liquid above them.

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
        self.in_column(cell, self.wander(cell.x))
    }

    fn wander(&self, x: i32) -> i32 {
        if self.strata.is_empty() { 0 } else { (f64::from(self.thickness.cell(x, -500)) * WANDER) as i32 }
    }

    #[inline]
    fn in_column(&self, cell: CellPos, wander: i32) -> BlockId {
        let is_below = |edge: i32| match cell.y + wander - edge {
            ..=-3 => true,
            3.. => false,
            above => above < self.grain.at(cell.x, cell.y).between(-FRAY, FRAY),
        };
        self.strata.iter().find(|&&(edge, _)| is_below(edge)).map_or(self.stone, |&(_, block)| block)
    }

    /// From 0 to 1, slowly changing along x, and unrelated from one `lane` to the next.
    fn swell(&self, x: i32, lane: usize) -> f64 {
        (0.5 + 0.6 * f64::from(self.thickness.cell(x, lane as i32 * 100))).clamp(0.0, 0.999)
    }

    /// Lists a column's layers from the top down: the y of each one's lowest cell, its block and its wall.
    fn layers(&self, biome: &Biome, x: i32, column: &Column, layers: &mut Vec<(i32, BlockId, BlockId)>) {
        layers.clear();
        if let Some(bed) = column.bed {
            layers.push((column.height - 2 - (self.swell(x, 20) * 3.0) as i32, bed, bed));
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
        rock.layers(biome, x, column, &mut own);
        if let Some((neighbour, _)) = column.neighbour {
            rock.layers(&land.biomes[neighbour], x, column, &mut foreign);
        }
        let wander = rock.wander(x);
        let bedrock = rock.bedrock.map(|block| (rock.grain.at(x, -1).between(1, BEDROCK), block));
        for y in min.y..column.height.min(max.y + 1) {
            let cell = CellPos::new(x, y);
            let mingles = column.neighbour.is_some_and(|(_, distance)| {
                y < column.height - 1 && rock.grain.at(x, y).between(0, 2 * MINGLE) < MINGLE - distance
            });
            let layer = if mingles { &foreign } else { &own }.iter().find(|&&(bottom, ..)| y >= bottom);
            let (block, wall) = match (bedrock, layer) {
                (Some((thickness, block)), _) if y < thickness => (block, block),
                (_, Some(&(_, block, wall))) => (block, wall),
                _ => [rock.in_column(cell, wander); 2].into(),
            };
            canvas.set(cell, WALL_LAYER, wall);
            canvas.set(cell, BODY_LAYER, block);
        }
        for y in column.height.max(min.y)..column.level.min(max.y + 1) {
            let ice = biome.ice.filter(|_| y == column.level - 1);
            canvas.set(CellPos::new(x, y), BODY_LAYER, ice.unwrap_or(column.liquid));
        }
    }
}
