//! What a biome scatters over its ground, whatever the view.

use std::hash::Hash;
use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::Def;
use tilewright_content::defs::{BiomeDef, BlockRef, Chance, RefMap, StructureDef};

use super::Sources;
use super::random::{Seed, Stream};
use crate::structure::Stamp;
use crate::{BlockId, CellPos, Creature};

/// Something that occurs by chance. Its dice are its own, so adding one thing to a biome moves no other.
pub struct Scattered<T> {
    pub thing: T,
    pub chance: f64,
    seed: Seed,
}

impl<T> Scattered<T> {
    /// The rest of the position's stream, if the thing occurs there.
    pub fn roll(&self, x: i32, y: i32) -> Option<Stream> {
        let mut random = self.seed.at(x, y);
        random.chance(self.chance).then_some(random)
    }
}

/// A structure, ready to be placed either way round.
pub struct Prefab {
    pub def: Arc<Def<StructureDef>>,
    stamps: Vec<Arc<Stamp>>,
}

impl Prefab {
    pub fn pick(&self, random: &mut Stream) -> &Arc<Stamp> {
        &self.stamps[random.between(0, self.stamps.len() as i32 - 1) as usize]
    }

    /// How far from its origin it may reach, in any direction.
    pub fn reach(&self) -> i32 {
        let bounds = self.stamps[0].bounds;
        (-bounds.min.x).max(-bounds.min.y).max(bounds.max.x).max(bounds.max.y)
    }

    pub fn area(&self) -> u64 {
        self.stamps[0].bounds.area()
    }
}

/// Makes each structure's stamps once, however many biomes and deposits use it.
#[derive(Default)]
pub struct Prefabs(FxHashMap<Arc<str>, Arc<Prefab>>);

impl Prefabs {
    pub fn get(&mut self, sources: &Sources, id: &str) -> Option<Arc<Prefab>> {
        let def = sources.content.structures.get(id)?;
        let prefab = self.0.entry(def.id().clone()).or_insert_with(|| {
            let stamp = Stamp::new(def, sources.content, sources.palette);
            let mirrored = def.mirror.then(|| stamp.mirrored());
            Arc::new(Prefab { def: def.clone(), stamps: [stamp].into_iter().chain(mirrored).map(Arc::new).collect() })
        });
        Some(prefab.clone())
    }
}

/// Blocks that are listed with `true` or `false`. Once any is listed with `true`, only those pass.
pub struct BlockFilter {
    listed: Vec<(BlockId, bool)>,
    is_exclusive: bool,
}

impl BlockFilter {
    pub fn new(sources: &Sources, blocks: &RefMap<BlockRef, bool>) -> BlockFilter {
        let listed = blocks.iter().map(|(id, &wanted)| (sources.block(id), wanted)).collect();
        BlockFilter { listed, is_exclusive: blocks.values().any(|&wanted| wanted) }
    }

    /// `usually` is the answer for a block that the list leaves open.
    pub fn allows(&self, block: BlockId, usually: bool) -> bool {
        let listed = self.listed.iter().find(|&&(listed, _)| listed == block);
        listed.map_or(usually && !self.is_exclusive, |&(_, wanted)| wanted)
    }
}

/// A biome's plants, structures and creatures, each list sorted by id.
pub struct Life {
    plants: Vec<Scattered<BlockId>>,
    plant_seed: Seed,
    pub structures: Vec<Scattered<Arc<Prefab>>>,
    /// Each placed in the cell 0,0.
    pub creatures: Vec<Scattered<Creature>>,
    pub swimmers: Vec<Scattered<Creature>>,
}

impl Life {
    pub fn new(sources: &Sources, def: &BiomeDef, prefabs: &mut Prefabs) -> Life {
        let creature = |id: &str| Some(Creature::in_cell(sources.content, id, CellPos::default()));
        let named = |name| sources.seed.named(name);
        Life {
            plants: scattered(named("plants"), &def.plants, |id| sources.palette.id(id)),
            plant_seed: named("plants"),
            structures: scattered(named("structures"), &def.structures, |id| prefabs.get(sources, id)),
            creatures: scattered(named("creatures"), &def.creatures, creature),
            swimmers: scattered(named("swimmers"), &def.swimmers, creature),
        }
    }

    /// The plant at a position, or air. They share one roll, so that each keeps its chance until they add up to 1.
    pub fn plant(&self, x: i32, y: i32) -> BlockId {
        let chances = self.plants.iter().map(|plant| plant.chance);
        let mut random = self.plant_seed.at(x, y);
        let index = random.chance(chances.clone().sum()).then(|| random.weighted(chances)).flatten();
        index.map_or(BlockId::AIR, |index| self.plants[index].thing)
    }
}

fn scattered<K: Eq + Hash + Deref<Target = str>, T>(
    seed: Seed,
    chances: &RefMap<K, Chance>,
    mut resolve: impl FnMut(&str) -> Option<T>,
) -> Vec<Scattered<T>> {
    let mut chances: Vec<(&str, f64)> = chances.iter().map(|(id, chance)| (&**id, chance.0)).collect();
    chances.sort_by_key(|&(id, _)| id);
    let scatter = |(id, chance)| Some(Scattered { thing: resolve(id)?, chance, seed: seed.named(id) });
    chances.into_iter().filter_map(scatter).collect()
}
