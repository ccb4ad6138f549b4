//! Which patch a cell belongs to, and which biome a patch has.

use tilewright_content::defs::PatchworkDef;

use crate::generation::{Noise, Seed, Sources};
use crate::{CellPos, CellRect};

/// At a warp of 1, a border wanders by this share of a patch.
const MOST_WARP: f64 = 0.4;

pub struct Lattice {
    size: i32,
    /// The bottom left cell of the patch 0,0.
    corner: CellPos,
    warp: f64,
    warps: [Noise; 2],
    /// South row first.
    rows: Vec<Vec<usize>>,
    beyond: Beyond,
    /// For each temperature that occurs, coldest first, its biomes and their weights.
    climates: Vec<Vec<(usize, f64)>>,
    /// The number of the bare land, which follows the content's biomes.
    bare: usize,
    seed: Seed,
}

/// What lies outside the named rows.
#[derive(Clone, Copy, PartialEq)]
enum Beyond {
    Repeat,
    /// Biomes drawn by weight.
    Draw,
    /// There is no room for more patches, so the outer ones take in this many more cells.
    Stretch(i32),
}

/// Where a cell lies.
pub struct Place {
    pub patch: (i32, i32),
    /// How far across the patch, from 0 to 1 along each axis.
    pub across: [f64; 2],
}

impl Lattice {
    pub fn new(sources: &Sources, def: &PatchworkDef, bounds: CellRect, is_island: bool) -> Lattice {
        let biomes = &sources.content.biomes;
        let bare = biomes.iter().len();
        let number = |id: &str| biomes.iter().position(|biome| **biome.id() == *id).unwrap_or(bare);
        let rows = def.rows.iter().rev().filter(|row| !row.is_empty());
        let rows: Vec<Vec<_>> = rows.map(|row| row.iter().map(|id| number(id)).collect()).collect();

        let mut occurring: Vec<_> = biomes.iter().enumerate().filter(|(_, biome)| biome.weight > 0.0).collect();
        occurring.sort_by_key(|(_, biome)| biome.temperature);
        let climates = occurring.chunk_by(|a, b| a.1.temperature == b.1.temperature);
        let climates = climates.map(|climate| climate.iter().map(|(number, biome)| (*number, biome.weight)).collect());

        let size = def.biome_size;
        let start = |min: i32, max: i32, patches: usize| {
            ((i64::from(min) + i64::from(max) + 1 - patches as i64 * i64::from(size)) / 2) as i32
        };
        let corner = CellPos::new(
            start(bounds.min.x, bounds.max.x, rows.first().map_or(1, Vec::len)),
            start(bounds.min.y, bounds.max.y, rows.len().max(1)),
        );
        let room = corner.x.max(corner.y).max(0) + 1;
        let beyond = match (is_island, rows.is_empty()) {
            (false, false) => Beyond::Repeat,
            (true, false) if room <= size => Beyond::Stretch(room),
            _ => Beyond::Draw,
        };
        Lattice {
            beyond,
            size,
            corner,
            warp: def.warp.unwrap_or(f64::from(rows.is_empty())) * MOST_WARP * f64::from(size),
            warps: ["warp x", "warp y"].map(|name| Noise::new(sources.seed.named(name), f64::from(size) * 2.5, 3)),
            rows,
            climates: climates.collect(),
            bare,
            seed: sources.seed.named("patches"),
        }
    }

    pub fn size(&self) -> i32 {
        self.size
    }

    pub fn locate(&self, cell: CellPos) -> Place {
        let along = |axis: usize, at: i32, corner: i32| {
            let shift = if self.warp > 0.0 { self.warps[axis].cell(cell.x, cell.y).clamp(-1.0, 1.0) } else { 0.0 };
            (f64::from(at) - f64::from(corner) + 0.5 + f64::from(shift) * self.warp) / f64::from(self.size)
        };
        let (x, y) = (along(0, cell.x, self.corner.x), along(1, cell.y, self.corner.y));
        let patch = self.nearest_patch(CellPos::containing(x, y));
        let across = [x - f64::from(patch.x), y - f64::from(patch.y)].map(|across| across.clamp(0.0, 1.0));
        Place { patch: (patch.x, patch.y), across }
    }

    fn nearest_patch(&self, patch: CellPos) -> CellPos {
        let Beyond::Stretch(_) = self.beyond else { return patch };
        CellPos::new(patch.x.clamp(0, self.rows[0].len() as i32 - 1), patch.y.clamp(0, self.rows.len() as i32 - 1))
    }

    fn reach(&self) -> i32 {
        self.warp.ceil() as i32
    }

    /// Holds every cell of a patch.
    pub fn bounds(&self, (x, y): (i32, i32)) -> CellRect {
        let stretch = if let Beyond::Stretch(cells) = self.beyond { cells } else { 0 };
        let min = self.corner.offset(x * self.size, y * self.size);
        CellRect { min, max: min.offset(self.size - 1, self.size - 1) }.grown(self.reach() + stretch)
    }

    /// Every patch that may have a cell in an area.
    pub fn patches_near(&self, area: CellRect) -> impl Iterator<Item = (i32, i32)> {
        let patch = |cell: CellPos| {
            let [x, y] = [cell.x - self.corner.x, cell.y - self.corner.y].map(|cells| cells.div_euclid(self.size));
            self.nearest_patch(CellPos::new(x, y))
        };
        let near = area.grown(self.reach());
        let patches = (!area.is_empty()).then(|| CellRect { min: patch(near.min), max: patch(near.max) });
        patches.into_iter().flat_map(CellRect::cells).map(|patch| (patch.x, patch.y))
    }

    pub fn biome(&self, (x, y): (i32, i32)) -> usize {
        if let Some(&named) = self.rows.get(y as usize).and_then(|row| row.get(x as usize)) {
            return named;
        }
        if self.beyond == Beyond::Repeat {
            let row = &self.rows[y.rem_euclid(self.rows.len() as i32) as usize];
            return row[x.rem_euclid(row.len() as i32) as usize];
        }
        let Some(climate) = self.climates.get(self.climate(x, y)) else { return self.bare };
        let chosen = self.seed.at(x, y).weighted(climate.iter().map(|&(_, weight)| weight));
        chosen.map_or(self.bare, |index| climate[index].0)
    }

    /// Drawn by weight at points so far apart that, in between, it changes by at most one from a patch to any of
    /// its eight neighbours.
    fn climate(&self, x: i32, y: i32) -> usize {
        let spacing = (2 * (self.climates.len() as i32 - 1)).max(1);
        let seed = self.seed.named("climates");
        let weights = self.climates.iter().map(|climate| climate.iter().map(|&(_, weight)| weight).sum());
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| {
            let drawn = seed.at(x.div_euclid(spacing) + dx, y.div_euclid(spacing) + dy).weighted(weights.clone());
            let share =
                |at: i32, far: i32| if far == 1 { at.rem_euclid(spacing) } else { spacing - at.rem_euclid(spacing) };
            drawn.unwrap_or(0) as i32 * share(x, dx) * share(y, dy)
        });
        let area = spacing * spacing;
        ((corners.iter().sum::<i32>() + area / 2) / area) as usize
    }
}
