//! Deposits, and the painting of those that are blocks: veins in the rock, and single blocks in caves.

use std::sync::Arc;

use tilewright_content::Def;
use tilewright_content::defs::{DepositDef, DepositPlace};

use super::Landscape;
use super::biome::Biome;
use super::caves::Hollows;
use super::region::{Column, Strip};
use super::vaults;
use crate::generation::scatter::{BlockFilter, Prefab, Prefabs};
use crate::generation::{Canvas, Seed, Sources, Stream};
use crate::{BODY_LAYER, BlockId, CHUNK_AREA, CellPos, CellRect, WALL_LAYER};

/// No vein reaches further from its first cell.
const VEIN_REACH: i32 = 15;

pub struct Deposit {
    pub def: Arc<Def<DepositDef>>,
    pub material: Material,
    seed: Seed,
    replaces: BlockFilter,
    /// Whether it lies under each of the landscape's biomes.
    biomes: Vec<bool>,
}

pub enum Material {
    Block(BlockId),
    Structure(Arc<Prefab>),
}

impl Deposit {
    pub fn new(
        sources: &Sources,
        def: &Arc<Def<DepositDef>>,
        biomes: &[Biome],
        prefabs: &mut Prefabs,
    ) -> Option<Deposit> {
        let material = match &def.structure {
            Some(structure) => Material::Structure(prefabs.get(sources, structure)?),
            None => Material::Block(sources.block(def.block.as_ref()?)),
        };
        let everywhere = !def.biomes.values().any(|&wanted| wanted);
        let lies_under = |biome: &Biome| *biome.id.as_deref().and_then(|id| def.biomes.get(id)).unwrap_or(&everywhere);
        Some(Deposit {
            def: def.clone(),
            material,
            seed: sources.seed.named("deposits").named(def.id()),
            replaces: BlockFilter::new(sources, &def.replaces),
            biomes: biomes.iter().map(lies_under).collect(),
        })
    }

    /// The places within `area` at which it is tried, each with dice of its own. Every chunk rolls for its own cells.
    pub fn tries(&self, area: CellRect) -> impl Iterator<Item = (CellPos, Stream)> {
        let mut area = area;
        (area.min.y, area.max.y) = (area.min.y.max(self.def.height.low()), area.max.y.min(self.def.height.high()));
        let tries = area.chunks().flat_map(|chunk| {
            let mut random = self.seed.at(chunk.x, chunk.y);
            (0..random.count(self.def.frequency * CHUNK_AREA as f64 / 1000.0)).map(move |_| {
                let bits = random.bits();
                (chunk.cell(bits as usize % CHUNK_AREA), Seed(bits).at(0, 0))
            })
        });
        tries.filter(move |(cell, _)| area.contains(*cell))
    }

    /// Whether a cell is at the right height and depth, under the right biome.
    #[inline]
    pub fn allows(&self, y: i32, column: &Column) -> bool {
        self.biomes[column.biome] && self.def.height.contains(y) && self.def.depth.contains(column.height - 1 - y)
    }
}

/// How many columns beyond a chunk its deposits may need to look.
pub fn margin(deposits: &[Deposit]) -> i32 {
    // A structure that touches the chunk, a rival that touches that structure, and the rival's far side.
    4 * vaults::reach(deposits) + 2
}

pub fn paint_veins(land: &Landscape, strip: &Strip, canvas: &mut Canvas) {
    let mut vein = Vec::new();
    for deposit in land.deposits.iter().filter(|deposit| deposit.def.place == DepositPlace::Buried) {
        let Material::Block(block) = deposit.material else { continue };
        let reach = (deposit.def.size.high().isqrt() + 1).min(VEIN_REACH);
        for (start, mut random) in deposit.tries(canvas.rect.grown(reach)) {
            grow_vein(random.within(deposit.def.size) as usize, reach, &mut random, &mut vein);
            for cell in vein.iter().map(|&(x, y)| start.offset(x, y)) {
                let old = canvas.get(cell, BODY_LAYER);
                let replaces = old != BlockId::AIR && deposit.replaces.allows(old, land.rock.includes(old));
                if replaces && deposit.allows(cell.y, strip.column(cell.x)) {
                    canvas.set(cell, BODY_LAYER, block);
                    if deposit.def.wall {
                        canvas.set(cell, WALL_LAYER, block);
                    }
                }
            }
        }
    }
}

/// A clump of `size` joined cells around 0,0. Each new one is found by wandering from an old one until out of it.
fn grow_vein(size: usize, reach: i32, random: &mut Stream, vein: &mut Vec<(i32, i32)>) {
    const STEPS: [(i32, i32); 8] = [(1, 0), (-1, 0), (1, 0), (-1, 0), (1, 0), (-1, 0), (0, 1), (0, -1)];
    let mut taken = [0u32; 2 * VEIN_REACH as usize + 1];
    let (mut x, mut y) = (0, 0);
    vein.clear();
    while vein.len() < size {
        let bits = random.bits();
        let (row, bit) = (&mut taken[(y + VEIN_REACH) as usize], 1 << (x + VEIN_REACH));
        if *row & bit == 0 {
            *row |= bit;
            vein.push((x, y));
            (x, y) = vein[(((bits >> 32) * vein.len() as u64) >> 32) as usize];
        }
        let (dx, dy) = STEPS[bits as usize % STEPS.len()];
        (x, y) = ((x + dx).clamp(-reach, reach), (y + dy).clamp(-reach, reach));
    }
}

/// Each try that falls in a cave moves straight down to its floor or up to its ceiling.
pub fn paint_cave_blocks(land: &Landscape, strip: &Strip, hollows: &Hollows, canvas: &mut Canvas) {
    let chunk = canvas.rect;
    for deposit in &land.deposits {
        let (Material::Block(block), Some(dy)) = (&deposit.material, towards_rock(deposit.def.place)) else { continue };
        for (mut cell, _) in deposit.tries(chunk).filter(|&(cell, _)| hollows.contains(cell)) {
            while chunk.contains(cell) && hollows.contains(cell.offset(0, dy)) {
                cell.y += dy;
            }
            let column = strip.column(cell.x);
            let is_held = cell.y + dy < column.height && cell.y >= land.caves.flood.0;
            if is_held && deposit.allows(cell.y, column) {
                canvas.set(cell, BODY_LAYER, *block);
            }
        }
    }
}

/// Which way the rock lies that holds something in a cave.
pub fn towards_rock(place: DepositPlace) -> Option<i32> {
    match place {
        DepositPlace::Buried => None,
        DepositPlace::CaveFloor => Some(-1),
        DepositPlace::CaveCeiling => Some(1),
    }
}
