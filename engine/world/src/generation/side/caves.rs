//! Tunnels, which follow the lines where one noise crosses zero, and caverns, where another is high.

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

    #[inline]
    fn is_open(&self, [course, girth, cavern]: Sample, y: i32, column: &Column) -> bool {
        let (below_roof, above_floor) = ((column.roof - y) as f32, (y - BEDROCK) as f32);
        let room = (below_roof.min(above_floor) / TAPER).min(1.0) * column.hollowness;
        let girth = ((girth + 0.62) * 3.0).min(1.0 + 0.35 * girth);
        let share = self.cavern_share * room * ((below_roof - 8.0) / 32.0).min(1.0);
        // The noise is above this line in about that share of all cells.
        let is_cavern = || share > 0.0 && cavern > 0.82 - 1.16 * share.sqrt() - 0.45 * share * share * share;
        room > 0.0 && y < column.height && (course.abs() < self.tunnel * girth * room || is_cavern())
    }

    /// Whether one cell is cave. It agrees with [`Caves::hollows`].
    pub fn is_hollow(&self, cell: CellPos, column: &Column) -> bool {
        if cell.y >= column.roof {
            return false;
        }
        let (left, bottom) = (cell.x & -STEP, cell.y & -STEP);
        let side = |x| blend(self.sample(x, bottom), self.sample(x, bottom + STEP), cell.y);
        self.is_open(blend(side(left), side(left + STEP), cell.x), cell.y, column)
    }

    pub fn hollows(&self, chunk: CellRect, strip: &Strip) -> Hollows {
        const ACROSS: usize = (CHUNK_SIZE / STEP + 1) as usize;
        let mut hollows = Hollows { bottom: chunk.min.y - 1, rows: [0; _] };
        if self.tunnel <= 0.0 && self.cavern_share <= 0.0 {
            return hollows;
        }
        let columns: [&Column; CHUNK_SIZE as usize] = std::array::from_fn(|x| strip.column(chunk.min.x + x as i32));
        let top = columns.iter().map(|column| column.roof.min(column.height)).fold(i32::MIN, i32::max);
        let sample_row = |y| std::array::from_fn::<_, ACROSS, _>(|x| self.sample(chunk.min.x + x as i32 * STEP, y));
        let (mut below, mut above) = ([[0.0; 3]; ACROSS], sample_row(hollows.bottom & -STEP));
        for (y, row) in (hollows.bottom..top).zip(&mut hollows.rows) {
            if y == chunk.min.y - 1 || y % STEP == 0 {
                (below, above) = (above, sample_row((y & -STEP) + STEP));
            }
            let level: [Sample; ACROSS] = std::array::from_fn(|x| blend(below[x], above[x], y));
            for (x, column) in columns.iter().enumerate() {
                let left = x / STEP as usize;
                *row |= u32::from(self.is_open(blend(level[left], level[left + 1], x as i32), y, column)) << x;
            }
        }
        hollows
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
#[inline]
fn blend(low: Sample, high: Sample, coordinate: i32) -> Sample {
    let along = (coordinate & (STEP - 1)) as f32 / STEP as f32;
    let mix = |index: usize| low[index] + (high[index] - low[index]) * along;
    [mix(0), mix(1), mix(2)]
}
