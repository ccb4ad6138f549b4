//! Tunnels, which follow the lines where one noise crosses zero, and caverns, where another is high.

use fearless_simd::{Level, dispatch};
use tilewright_content::defs::CavesDef;

use super::ground::BEDROCK;
use super::region::{Column, Region, Strip};
use super::{CLEARING, Landscape};
use crate::generation::{Canvas, Noise, Sources};
use crate::{BODY_LAYER, BlockId, CHUNK_SIZE, CellPos, CellRect};

/// The noise is sampled this many cells apart and interpolated in between.
const STEP: i32 = 4;
/// Caves are this much wider than they are high, so that they can be walked.
const STRETCH: f64 = 1.7;
/// The ground that is left over a cave, and between a cave and any liquid on the surface.
const COVER: i32 = 4;
/// A tunnel narrows to nothing over this many cells as it nears its roof or the floor of the world.
const TAPER: f32 = 5.0;

const WIDTH: usize = CHUNK_SIZE as usize;
/// The samples in a row of a chunk.
const ACROSS: usize = WIDTH / STEP as usize + 1;

/// The three noises at a point: a tunnel's course, its girth, and caverns.
type Sample = [f32; 3];

pub struct Caves {
    noises: [Noise; 3],
    entrances: Noise,
    entrance_share: f64,
    /// How far from 0 the course's noise is at a tunnel's side.
    tunnel: f32,
    cavern_share: f32,
    /// The level below which caves are flooded, and with what.
    pub flood: (i32, BlockId),
}

/// Which cells of a chunk are cave, and of the row below it and the row above.
pub struct Hollows {
    bottom: i32,
    rows: [u32; CHUNK_SIZE as usize + 2],
}

impl Hollows {
    #[inline]
    pub fn contains(&self, cell: CellPos) -> bool {
        self.rows[(cell.y - self.bottom) as usize] >> (cell.x & (CHUNK_SIZE - 1)) & 1 == 1
    }
}

impl Caves {
    pub fn new(sources: &Sources, def: &CavesDef) -> Caves {
        let noise = |name, scale: f64, octaves| Noise::new(sources.seed.named(name), scale * def.scale, octaves);
        Caves {
            noises: [noise("tunnels", 1.25, 3), noise("girth", 0.8, 1), noise("caverns", 0.75, 3)],
            entrances: Noise::new(sources.seed.named("entrances"), 150.0, 1),
            entrance_share: def.entrances,
            tunnel: (def.tunnels / def.scale * 1.15) as f32,
            cavern_share: def.caverns as f32,
            flood: def.flood.as_ref().map_or((0, BlockId::AIR), |flood| (flood.level, sources.block(&flood.liquid))),
        }
    }

    /// Decides how high caves may reach in each column.
    pub fn set_roofs(&self, region: &mut Region) {
        for (x, column) in (region.start..).zip(&mut region.columns) {
            let may_open = self.entrance_share >= 1.0 || self.entrances.along(x) < self.entrance_share;
            let opens = may_open && column.level == 0 && x.abs() > CLEARING;
            column.roof = column.height + if opens { TAPER as i32 } else { -COVER };
        }
        // A roof rises by one cell a column at most, which keeps caves from the sides of lakes too.
        let columns = &mut region.columns;
        for index in 1..columns.len() {
            columns[index].roof = columns[index].roof.min(columns[index - 1].roof + 1);
        }
        for index in (1..columns.len()).rev() {
            columns[index - 1].roof = columns[index - 1].roof.min(columns[index].roof + 1);
        }
    }

    fn sample(&self, x: i32, y: i32) -> Sample {
        self.noises.each_ref().map(|noise| noise.at(f64::from(x) / STRETCH, f64::from(y)))
    }

    /// It has no branches, so that the compiler works on a row of cells at once.
    #[inline(always)]
    fn is_open(&self, [course, girth, cavern]: Sample, y: i32, roof: i32, hollowness: f32) -> bool {
        let (below_roof, above_floor) = (roof.wrapping_sub(y) as f32, (y - BEDROCK) as f32);
        let room = (below_roof.min(above_floor) / TAPER).min(1.0) * hollowness;
        let girth = ((girth + 0.62) * 3.0).min(1.0 + 0.35 * girth);
        let share = self.cavern_share * room * ((below_roof - 8.0) / 32.0).min(1.0);
        // The noise is above this line in about that share of all cells.
        let is_cavern = (share > 0.0) & (cavern > 0.82 - 1.16 * share.sqrt() - 0.45 * share * share * share);
        (room > 0.0) & ((course.abs() < self.tunnel * girth * room) | is_cavern)
    }

    /// Whether one cell is cave. It agrees with [`Caves::hollows`].
    pub fn is_hollow(&self, cell: CellPos, column: &Column) -> bool {
        if cell.y >= column.roof.min(column.height) {
            return false;
        }
        let (left, bottom) = (cell.x & -STEP, cell.y & -STEP);
        let between = |low: Sample, high: Sample, at| std::array::from_fn(|noise| blend(low[noise], high[noise], at));
        let side = |x| between(self.sample(x, bottom), self.sample(x, bottom + STEP), cell.y);
        self.is_open(between(side(left), side(left + STEP), cell.x), cell.y, column.roof, column.hollowness)
    }

    pub fn hollows(&self, chunk: CellRect, strip: &Strip) -> Hollows {
        self.hollows_at(Level::new(), chunk, strip)
    }

    fn hollows_at(&self, level: Level, chunk: CellRect, strip: &Strip) -> Hollows {
        let mut hollows = Hollows { bottom: chunk.min.y - 1, rows: [0; _] };
        if self.tunnel > 0.0 || self.cavern_share > 0.0 {
            dispatch!(level, _ => self.find_hollows(level, chunk.min.x, strip, &mut hollows));
        }
        hollows
    }

    #[inline(always)]
    fn find_hollows(&self, level: Level, left: i32, strip: &Strip, hollows: &mut Hollows) {
        let columns: [&Column; WIDTH] = std::array::from_fn(|x| strip.column(left + x as i32));
        let (roofs, hollowness) = (columns.map(|column| column.roof), columns.map(|column| column.hollowness));
        let tops = columns.map(|column| column.roof.min(column.height));
        let top = tops.into_iter().fold(i32::MIN, i32::max);
        let rows = hollows.bottom.max(BEDROCK + 1)..top.min(hollows.bottom + hollows.rows.len() as i32);
        if rows.is_empty() {
            return;
        }
        let first = rows.start & -STEP;
        let xs: [f64; ACROSS] = std::array::from_fn(|x| f64::from(left + x as i32 * STEP) / STRETCH);
        let ys: [f64; ACROSS + 1] = std::array::from_fn(|y| f64::from(first + y as i32 * STEP));
        let ys = &ys[..=((rows.end - 1 - first) as usize).div_ceil(STEP as usize)];
        // A last row that has no weight is left as zeros.
        let mut samples = [[[0.0; ACROSS]; ACROSS + 2]; 3];
        for (noise, samples) in self.noises.iter().zip(&mut samples) {
            noise.on_grid(level, &xs, ys, samples.as_flattened_mut());
        }
        for y in rows {
            let (row, below) = (&mut hollows.rows[(y - hollows.bottom) as usize], ((y - first) / STEP) as usize);
            let mut noises = [[0.0; WIDTH]; 3];
            for (noise, samples) in noises.iter_mut().zip(&samples) {
                let level: [f32; ACROSS] = std::array::from_fn(|x| blend(samples[below][x], samples[below + 1][x], y));
                for (x, cells) in noise.as_chunks_mut::<{ STEP as usize }>().0.iter_mut().enumerate() {
                    *cells = std::array::from_fn(|along| blend(level[x], level[x + 1], along as i32));
                }
            }
            for x in 0..WIDTH {
                let sample = [noises[0][x], noises[1][x], noises[2][x]];
                *row |= u32::from((y < tops[x]) & self.is_open(sample, y, roofs[x], hollowness[x])) << x;
            }
        }
    }

    pub fn carve(&self, hollows: &Hollows, land: &Landscape, canvas: &mut Canvas) {
        let (flood_level, flood) = self.flood;
        let min = canvas.rect.min;
        let cells = |y, mut row: u32| {
            std::iter::from_fn(move || {
                let x = (row != 0).then(|| row.trailing_zeros() as i32)?;
                row &= row - 1;
                Some(CellPos::new(min.x + x, y))
            })
        };
        for (y, rows) in (min.y..=canvas.rect.max.y).zip(hollows.rows.windows(2)) {
            for cell in cells(y, rows[1]) {
                canvas.set(cell, BODY_LAYER, if y < flood_level { flood } else { BlockId::AIR });
            }
            // Sand in a cave's roof would fall at the first touch.
            for cell in cells(y, rows[0] & !rows[1]) {
                if land.palette.props(canvas.get(cell, BODY_LAYER)).falls {
                    canvas.set(cell, BODY_LAYER, land.rock.at(cell));
                }
            }
        }
    }
}

/// What lies between two samples at a coordinate.
#[inline(always)]
fn blend(low: f32, high: f32, coordinate: i32) -> f32 {
    low + (high - low) * ((coordinate & (STEP - 1)) as f32 / STEP as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generation::Seed;
    use crate::generation::tests::hollow_landscape;
    use crate::{ChunkPos, Palette};
    use tilewright_content::defs::GeneratorDef;

    #[test]
    fn a_chunk_has_the_caves_of_its_single_cells_with_any_instruction_set() {
        let content = hollow_landscape();
        let GeneratorDef::Biomes(def) = &content.game.generator else { panic!("it is not a landscape") };
        let palette = Palette::new(&content).unwrap();
        let land = Landscape::new(&Sources { content: &content, palette: &palette, seed: Seed(4) }, def);
        let mut open = 0;
        for (x, y) in [-30_000_000, -1, 0, 7].into_iter().flat_map(|x| (0..3).map(move |y| (x, y))) {
            let rect = ChunkPos::new(x, y).rect();
            let strip = land.strip(rect.min.x, rect.max.x);
            let found = [Level::new(), Level::baseline()].map(|level| land.caves.hollows_at(level, rect, &strip));
            for cell in (CellRect { min: rect.min.offset(0, -1), max: rect.max.offset(0, 1) }).cells() {
                let is_hollow = land.caves.is_hollow(cell, strip.column(cell.x));
                assert_eq!(found.each_ref().map(|hollows| hollows.contains(cell)), [is_hollow; 2], "{cell:?}");
                open += usize::from(is_hollow);
            }
        }
        assert!(open > 500, "{open}");
    }
}
