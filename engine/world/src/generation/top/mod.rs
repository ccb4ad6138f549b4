//! Land seen from above: a lattice of patches, each of one biome and planned on its own.

mod coast;
mod lattice;
mod patch;
mod shape;

use std::sync::Arc;

use tilewright_content::defs::{BiomeDef, Interval, PatchworkDef, PopulationDef, ReliefDef, View};

use self::coast::Coast;
use self::lattice::Lattice;
use self::patch::Patch;
use super::plan_cache::PlanCache;
use super::scatter::{BlockFilter, Life, Prefab, Prefabs};
use super::side::Sea;
use super::{Canvas, Noise, Seed, Sources};
use crate::{BlockId, CellPos, CellRect, ChunkPos, Creature, Generated, Generator, Palette};

pub struct Patchwork {
    palette: Palette,
    bounds: CellRect,
    stone: BlockId,
    height: i32,
    sea: Option<Sea>,
    /// A liquid, and how far from the coast it takes the place of the sea's.
    shallows: Option<(BlockId, f64)>,
    beach: f64,
    coast: Coast,
    biomes: Vec<Biome>,
    lattice: Lattice,
    patches: PlanCache<(i32, i32), Patch>,
}

struct Biome {
    /// `None` for the bare land of a game that has no biome.
    id: Option<Arc<str>>,
    relief: ReliefDef,
    hills: Noise,
    /// From the surface down: a block, its depth, and the heights of ground that have it.
    layers: Vec<(BlockId, i32, Option<Interval>)>,
    /// A liquid and its bed.
    lake: Option<(BlockId, Option<BlockId>)>,
    ice: Option<BlockId>,
    life: Life,
    /// Structures first, then plants, then creatures, which keep clear of both.
    population: Vec<Population>,
}

struct Population {
    member: Member,
    seed: Seed,
    count: u32,
    height: Interval,
    on: BlockFilter,
    shore: bool,
}

enum Member {
    Structure(Arc<Prefab>),
    Block(BlockId),
    Creature(Creature),
}

impl Biome {
    fn new(sources: &Sources, id: Option<Arc<str>>, def: &BiomeDef, prefabs: &mut Prefabs) -> Biome {
        let mut population: Vec<_> = def.population.iter().collect();
        population.sort_by_key(|&(name, def)| (def.entity.is_some(), def.block.is_some(), name));
        let population = population.into_iter().filter_map(|(name, def)| Population::new(sources, name, def, prefabs));
        let lake = def.lakes.as_ref();
        Biome {
            population: population.collect(),
            relief: def.relief.clone(),
            hills: Noise::new(sources.seed.named("hills"), def.relief.spacing * 1.5, 2),
            layers: def.layers.iter().map(|layer| (sources.block(&layer.block), layer.depth, layer.height)).collect(),
            lake: lake.map(|lake| (sources.block(&lake.liquid), lake.bed.as_ref().map(|bed| sources.block(bed)))),
            ice: def.ice.as_ref().map(|ice| sources.block(ice)),
            life: Life::new(sources, def, prefabs),
            id,
        }
    }
}

impl Population {
    fn new(sources: &Sources, name: &str, def: &PopulationDef, prefabs: &mut Prefabs) -> Option<Population> {
        let member = match (&def.structure, &def.block, &def.entity) {
            (Some(structure), ..) => Member::Structure(prefabs.get(sources, structure)?),
            (_, Some(block), _) => Member::Block(sources.block(block)),
            (.., entity) => Member::Creature(Creature::in_cell(sources.content, entity.as_ref()?, CellPos::default())),
        };
        let (seed, on) = (sources.seed.named("population").named(name), BlockFilter::new(sources, &def.on));
        Some(Population { member, seed, count: def.count, height: def.height, on, shore: def.shore })
    }
}

impl Patchwork {
    pub fn new(sources: &Sources, def: &PatchworkDef, is_island: bool) -> Patchwork {
        let mut prefabs = Prefabs::default();
        let defs = sources.content.biomes.iter();
        let mut biomes: Vec<_> =
            defs.map(|def| Biome::new(sources, Some(def.id().clone()), def, &mut prefabs)).collect();
        biomes.push(Biome::new(sources, None, &BiomeDef::default(), &mut prefabs));
        let bounds = CellRect::of_world(sources.content.game.extent());
        Patchwork {
            palette: sources.palette.clone(),
            bounds,
            stone: sources.block(&def.stone),
            height: def.height,
            sea: def.sea.as_ref().map(|def| Sea::new(sources, def)),
            shallows: def.shallows.as_ref().map(|def| (sources.block(&def.block), def.width)),
            beach: def.beach.into(),
            coast: Coast::new(sources.seed, def, is_island.then_some(bounds)),
            biomes,
            lattice: Lattice::new(sources, def, bounds, is_island),
            patches: PlanCache::default(),
        }
    }
}

impl Generator for Patchwork {
    fn generate(&self, chunk: ChunkPos) -> Generated {
        let mut canvas = Canvas::new(chunk, View::Top);
        for number in self.lattice.patches_near(canvas.rect.intersection(self.bounds)) {
            self.patches.get(number, || Patch::plan(self, number)).paint(self, &mut canvas);
        }
        canvas.finish()
    }

    fn biome(&self, x: i32, y: i32) -> Option<Arc<str>> {
        self.biomes[self.lattice.biome(self.lattice.locate(CellPos::new(x, y)).patch)].id.clone()
    }
}
