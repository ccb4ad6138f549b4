//! Biomes, with their names resolved.

use std::sync::Arc;

use tilewright_content::defs::{BiomeDef, Interval, LandscapeDef};

use super::layout::{Candidate, Layout};
use crate::BlockId;
use crate::generation::scatter::{Life, Prefabs};
use crate::generation::{Noise, Sources};

pub struct Biome {
    /// `None` for the bare land of a game that has no biome.
    pub id: Option<Arc<str>>,
    pub def: BiomeDef,
    pub height: Interval,
    pub layers: Vec<Layer>,
    /// No layer reaches further below the surface.
    pub deepest_layer: i32,
    pub hills: Noise,
    pub ice: Option<BlockId>,
    pub lake_liquid: BlockId,
    pub lake_bed: Option<BlockId>,
    pub life: Life,
}

pub struct Layer {
    pub block: BlockId,
    pub wall: BlockId,
    pub depth: i32,
    pub vary: i32,
    pub height: Option<Interval>,
}

impl Biome {
    fn new(sources: &Sources, id: Option<Arc<str>>, def: &BiomeDef, usual: Interval, prefabs: &mut Prefabs) -> Biome {
        let layers = def.layers.iter().map(|layer| Layer {
            block: sources.block(&layer.block),
            wall: sources.block(layer.wall.as_ref().unwrap_or(&layer.block)),
            depth: layer.depth,
            vary: layer.vary,
            height: layer.height,
        });
        let lakes = def.lakes.as_ref();
        Biome {
            height: def.height.unwrap_or(usual),
            layers: layers.collect(),
            deepest_layer: def.layers.iter().map(|layer| layer.depth + layer.vary).sum(),
            hills: Noise::new(sources.seed.named("hills").named(id.as_deref().unwrap_or("")), def.hill_width * 1.5, 3),
            ice: def.ice.as_ref().map(|ice| sources.block(ice)),
            lake_liquid: lakes.map_or(BlockId::AIR, |lakes| sources.block(&lakes.liquid)),
            lake_bed: lakes.and_then(|lakes| lakes.bed.as_ref()).map(|bed| sources.block(bed)),
            life: Life::new(sources, def, prefabs),
            def: def.clone(),
            id,
        }
    }

    /// The most cells by which its ground can rise in a column, on average.
    pub fn steepness(&self) -> f64 {
        2.0 * f64::from(self.def.slope) / f64::from(self.def.flat.low() + self.def.flat.high())
    }
}

/// Every biome, by id, and where each lies.
pub fn lay_out(sources: &Sources, def: &LandscapeDef, prefabs: &mut Prefabs) -> (Vec<Biome>, Layout) {
    let usual = def.sea.as_ref().map_or(Interval(64, 72), |sea| Interval(sea.level + 3, sea.level + 11));
    let defs = sources.content.biomes.iter();
    let mut biomes: Vec<_> = defs.map(|def| Biome::new(sources, Some(def.id().clone()), def, usual, prefabs)).collect();
    let named =
        def.start.as_ref().and_then(|start| biomes.iter().position(|biome| biome.id.as_ref() == Some(&start.0)));
    if biomes.iter().all(|biome| biome.def.weight <= 0.0) {
        match named {
            Some(start) => biomes[start].def.weight = 1.0,
            None => biomes.push(Biome::new(sources, None, &BiomeDef::default(), usual, prefabs)),
        }
    }

    let sea_level = def.sea.as_ref().map_or(0, |sea| sea.level);
    let above = |level: i32| {
        let weights = biomes.iter().map(move |biome| biome.def.weight * f64::from(biome.height.low() >= level));
        sources.seed.named("start").at(0, 0).weighted(weights)
    };
    let first = named.or_else(|| above(sea_level)).or_else(|| above(0)).unwrap_or(0);

    let candidates = biomes.iter().map(|Biome { def, .. }| Candidate {
        weight: def.weight,
        temperature: def.temperature,
        narrowest: def.width.low(),
        widest: def.width.high(),
    });
    let layout = Layout::new(sources.seed.named("layout"), candidates.collect(), first);
    (biomes, layout)
}
