//! The plan of one region's surface.

use std::sync::Arc;

use super::surface::{self, Placed};
use super::{Landscape, relief, water};
use crate::{BlockId, Creature};

/// Biomes' layers mingle within this many columns of their border.
pub const MINGLE: i32 = 4;

#[derive(Clone, Debug, Default)]
pub struct Column {
    pub biome: usize,
    /// The biome across a nearby border, and the distance to that border.
    pub neighbour: Option<(usize, i32)>,
    /// The y of the first cell above the ground.
    pub height: i32,
    /// `liquid` fills the cells from `height` up to, but not including, this.
    pub level: i32,
    pub liquid: BlockId,
    /// What takes the place of the top of the ground, under or beside a liquid.
    pub bed: Option<BlockId>,
    /// Caves stay below this y.
    pub roof: i32,
    /// What the size of caves is multiplied by.
    pub hollowness: f32,
    pub plant: BlockId,
}

impl Column {
    pub fn is_wet(&self) -> bool {
        self.level > self.height
    }

    /// The y of the first cell above both ground and liquid.
    pub fn top(&self) -> i32 {
        self.height.max(self.level)
    }
}

pub struct Region {
    pub start: i32,
    pub columns: Vec<Column>,
    /// Each lies wholly within the region.
    pub structures: Vec<Placed>,
    pub creatures: Vec<Creature>,
}

impl Region {
    pub fn plan(land: &Landscape, number: i32) -> Region {
        let stretches = land.layout.stretches(number);
        let before = land.layout.stretches(number - 1).last().map_or(0, |stretch| stretch.biome);
        let own = stretches.iter().map(|stretch| stretch.biome);
        let order: Vec<_> = [before].into_iter().chain(own).chain([land.layout.opening(number + 1)]).collect();

        let columns = Vec::with_capacity(stretches.iter().map(|stretch| stretch.width as usize).sum());
        let mut region = Region { start: stretches[0].start, columns, structures: Vec::new(), creatures: Vec::new() };
        for (&stretch, around) in stretches.iter().zip(order.windows(3)) {
            let [left, biome, right] = [0, 1, 2].map(|index| &land.biomes[around[index]]);
            let entry = relief::border_height(land, left, biome, stretch.start);
            let exit = relief::border_height(land, biome, right, stretch.start + stretch.width);
            for (index, height) in (0..).zip(relief::heights(land, stretch, entry, exit)) {
                let nearest = [(around[0], index), (around[2], stretch.width - 1 - index)];
                region.columns.push(Column {
                    biome: stretch.biome,
                    neighbour: nearest.into_iter().find(|&(_, distance)| distance < MINGLE),
                    height,
                    hollowness: biome.def.caves as f32,
                    ..Column::default()
                });
            }
        }
        water::fill_sea(land, &mut region);
        stretches.iter().for_each(|&stretch| water::dig_lakes(land, stretch, &mut region));
        land.caves.set_roofs(&mut region);
        surface::populate(land, &mut region);
        region
    }

    pub fn column(&self, x: i32) -> Option<&Column> {
        self.columns.get(usize::try_from(x - self.start).ok()?)
    }

    /// Every column, with its x.
    pub fn each_column(&self) -> impl Iterator<Item = (i32, &Column)> {
        (self.start..).zip(&self.columns)
    }
}

/// The regions that a range of columns lies in, from left to right.
pub struct Strip(pub Vec<Arc<Region>>);

impl Strip {
    /// Past either end, the last column stands in.
    #[inline]
    pub fn column(&self, x: i32) -> &Column {
        let region = self.0.iter().rfind(|region| region.start <= x).unwrap_or(&self.0[0]);
        &region.columns[((x - region.start).max(0) as usize).min(region.columns.len() - 1)]
    }
}
