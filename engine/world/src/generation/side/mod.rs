//! The side-view landscape.
//!
//! The surface is planned a region at a time, a few thousand columns, and each chunk is painted from that plan: the
//! ground, then caves and deposits, which need only noise and their own dice, then what stands on the ground.

mod biome;
mod caves;
mod deposits;
mod ground;
mod layout;
mod region;
mod relief;
mod surface;
mod vaults;
mod water;

use std::sync::Arc;

use tilewright_content::defs::{LandscapeDef, View};

use self::biome::Biome;
use self::caves::Caves;
use self::deposits::Deposit;
use self::ground::Rock;
use self::layout::Layout;
use self::region::{Region, Strip};
pub(super) use self::water::Sea;
use super::plan_cache::PlanCache;
use super::scatter::Prefabs;
use super::{Canvas, Seed, Sources};
use crate::{CellRect, ChunkPos, Generated, Generator, Palette};

/// Nothing is in the way, and no hole in the ground, within this many columns of x = 0.
const CLEARING: i32 = 2;

pub struct Landscape {
    seed: Seed,
    palette: Palette,
    bounds: CellRect,
    biomes: Vec<Biome>,
    layout: Layout,
    rock: Rock,
    sea: Option<Sea>,
    caves: Caves,
    deposits: Vec<Deposit>,
    /// A region is thousands of columns, so only a few are kept.
    regions: PlanCache<i32, Region, 8>,
}

impl Landscape {
    pub fn new(sources: &Sources, def: &LandscapeDef) -> Landscape {
        let mut prefabs = Prefabs::default();
        let (biomes, layout) = biome::lay_out(sources, def, &mut prefabs);
        let rock = Rock::new(sources, def);
        let deposits = sources.content.deposits.iter();
        let deposits = deposits.filter_map(|def| Deposit::new(sources, def, &biomes, &mut prefabs)).collect();
        Landscape {
            seed: sources.seed,
            palette: sources.palette.clone(),
            bounds: CellRect::of_world(sources.content.game.extent()),
            biomes,
            layout,
            rock,
            sea: def.sea.as_ref().map(|def| Sea::new(sources, def)),
            caves: Caves::new(sources, &def.caves),
            deposits,
            regions: PlanCache::default(),
        }
    }

    /// The plans of the columns from `left` to `right`.
    fn strip(&self, left: i32, right: i32) -> Strip {
        let numbers = self.layout.region_of(left)..=self.layout.region_of(right);
        Strip(numbers.map(|number| self.regions.get(number, || Region::plan(self, number))).collect())
    }
}

impl Generator for Landscape {
    fn generate(&self, chunk: ChunkPos) -> Generated {
        let mut canvas = Canvas::new(chunk, View::Side);
        let CellRect { min, max } = canvas.rect;
        let margin = deposits::margin(&self.deposits);
        let strip = self.strip(min.x - margin, max.x + margin);
        if (min.x..=max.x).any(|x| strip.column(x).top() > min.y) {
            let hollows = self.caves.hollows(canvas.rect, &strip);
            ground::paint(self, &strip, &mut canvas);
            deposits::paint_veins(self, &strip, &mut canvas);
            self.caves.carve(&hollows, self, &mut canvas);
            deposits::paint_cave_blocks(self, &strip, &hollows, &mut canvas);
            vaults::paint(self, &strip, &mut canvas);
        }
        surface::paint(self, &strip, &mut canvas);
        canvas.finish()
    }

    fn biome(&self, x: i32, _: i32) -> Option<Arc<str>> {
        let x = x.clamp(self.bounds.min.x, self.bounds.max.x);
        self.biomes[self.strip(x, x).column(x).biome].id.clone()
    }
}
