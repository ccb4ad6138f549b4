//! The built-in generators. Each is a pure function of the seed, the content's names and the position.

mod canvas;
mod flat;
mod level;
mod map;
mod noise;
mod plan_cache;
mod random;
mod scatter;
mod side;
mod simplex;
#[cfg(test)]
mod tests;
mod top;

use std::sync::Arc;

use tilewright_content::Content;
use tilewright_content::defs::GeneratorDef;

pub use canvas::Canvas;
pub use noise::Noise;
pub use plan_cache::PlanCache;
pub use random::{Seed, Stream};

use crate::{BlockId, Generator, Palette};

/// The generator that the game asks for. One written in Lua needs the script host, and is an empty world here.
pub fn build(content: &Arc<Content>, palette: &Palette, seed: u64) -> Arc<dyn Generator> {
    let sources = Sources { content, palette, seed: Seed(seed) };
    match &content.game.generator {
        GeneratorDef::Empty {} | GeneratorDef::Script(_) => Arc::new(flat::Flat::new(&sources, "air", 0)),
        GeneratorDef::Flat(def) => Arc::new(flat::Flat::new(&sources, &def.block, def.height)),
        GeneratorDef::Biomes(def) => Arc::new(side::Landscape::new(&sources, def)),
        GeneratorDef::Island(def) => Arc::new(top::Patchwork::new(&sources, def, true)),
        GeneratorDef::Grid(def) | GeneratorDef::Noise(def) => Arc::new(top::Patchwork::new(&sources, def, false)),
        GeneratorDef::Level(def) => Arc::new(level::Level::new(&sources, def)),
        GeneratorDef::Map(def) => Arc::new(map::FixedMap::new(&sources, def)),
    }
}

/// What every generator is made from.
struct Sources<'a> {
    content: &'a Arc<Content>,
    palette: &'a Palette,
    seed: Seed,
}

impl Sources<'_> {
    fn block(&self, name: &str) -> BlockId {
        self.palette.id(name).unwrap_or(BlockId::AIR)
    }
}
