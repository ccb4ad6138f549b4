//! Where the land ends.

use tilewright_content::defs::PatchworkDef;

use crate::generation::{Noise, Seed};
use crate::{CellPos, CellRect};

pub struct Coast {
    island: Option<Island>,
    /// The noise, its scale, and the level below which it means sea.
    bays: Option<(Noise, f64, f64)>,
}

struct Island {
    centre: [f64; 2],
    radii: [f64; 2],
    raggedness: f64,
    noise: Noise,
}

impl Coast {
    /// `island` is the area that an island fills, if the land is one.
    pub fn new(seed: Seed, def: &PatchworkDef, island: Option<CellRect>) -> Coast {
        let island = island.map(|CellRect { min, max }| {
            let ends = [(min.x, max.x), (min.y, max.y)].map(|(min, max)| (f64::from(min), f64::from(max) + 1.0));
            let radii = ends.map(|(min, max)| ((max - min) / 2.0 - f64::from(def.margin)).max(0.5));
            let noise = Noise::new(seed.named("coast"), radii[0].min(radii[1]) * 0.8, 4);
            Island { centre: ends.map(|(min, max)| (min + max) / 2.0), radii, raggedness: def.raggedness, noise }
        });
        let scale = f64::from(def.biome_size) * 5.0;
        // The noise is below this level in about that share of all cells.
        let level = (def.water - 0.5) * (1.0 + 3.0 * (def.water - 0.5) * (def.water - 0.5));
        let bays = (def.water > 0.0).then(|| (Noise::new(seed.named("bays"), scale, 4), scale, level));
        Coast { island, bays }
    }

    /// About how many cells a cell is from the sea; below 0 it is in it.
    pub fn inland(&self, cell: CellPos) -> f64 {
        let from_shore = self.island.as_ref().map_or(f64::INFINITY, |island| {
            let x = (f64::from(cell.x) + 0.5 - island.centre[0]) / island.radii[0];
            let y = (f64::from(cell.y) + 0.5 - island.centre[1]) / island.radii[1];
            let bite = (0.5 + f64::from(island.noise.cell(cell.x, cell.y))).clamp(0.0, 1.0) * island.raggedness;
            (1.0 - bite - (x * x + y * y).sqrt()) * island.radii[0].min(island.radii[1])
        });
        let from_bay = self.bays.as_ref().map_or(f64::INFINITY, |(noise, scale, level)| {
            let from_noise = (f64::from(noise.cell(cell.x, cell.y)) - level) * scale / 3.0;
            // Games without edges start at 0,0, so that is always dry.
            let (x, y) = (f64::from(cell.x), f64::from(cell.y));
            from_noise.max(8.0 - (x * x + y * y).sqrt())
        });
        from_shore.min(from_bay)
    }
}
