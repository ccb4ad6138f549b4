//! Spreads light over a chunk and its margin, a whole row at a time, in portable SIMD.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::ChunkLight;
use crate::{CHUNK_AREA, CHUNK_SIZE};

/// One of the 15 levels of light or of opacity.
pub const LEVEL: u8 = 17;
pub const OPAQUE: u8 = 255;
/// What light loses in each opaque cell that it soaks into. It never comes out of one again.
const SOAK_LOSS: u8 = 4 * LEVEL;

pub const WIDTH: usize = CHUNK_SIZE as usize;
/// One more cell than light reaches.
pub const MARGIN: usize = WIDTH / 2;
pub const SIDE: usize = WIDTH + 2 * MARGIN;

/// A byte for each cell of a chunk.
pub type Bytes = [u8; CHUNK_AREA];

/// A chunk and its margin, from the bottom row up.
type Field<S> = [u8x64<S>; SIDE];

/// A cell that gives light.
pub struct Glow {
    /// From the bottom left of the margin.
    pub cell: [u8; 2],
    pub color: [u8; 3],
}

/// All that a chunk's light depends on.
pub struct Surroundings<'a> {
    /// Of the chunk and those around it, row by row from the bottom left.
    pub opacity: [&'a Bytes; 9],
    pub glow: &'a [Glow],
    /// The sky light that enters each column of the margin's top row. From above it reaches every cell.
    pub sky: Option<[u8; SIDE]>,
}

impl Surroundings<'_> {
    pub fn light(&self, level: Level) -> ChunkLight {
        dispatch!(level, simd => self.light_with(simd))
    }

    #[inline(always)]
    fn light_with<S: Simd>(&self, simd: S) -> ChunkLight {
        let mut channels = [[0; CHUNK_AREA]; 4];
        let mut opacity = [u8x64::splat(simd, 0); SIDE];
        let mut source = opacity;
        gather(simd, &self.opacity, &mut opacity);
        if !self.glow.is_empty() {
            for (channel, lit) in channels[..3].iter_mut().enumerate() {
                for &Glow { cell: [x, y], color } in self.glow {
                    source[usize::from(y)].as_mut_slice()[usize::from(x)] = color[channel];
                }
                shine(simd, &source, &opacity, true, lit);
            }
        }
        match &self.sky {
            Some(sky) => {
                // Going straight down, it is not weakened by clear cells.
                let mut sky = u8x64::from_slice(simd, sky);
                for (source, opacity) in source.iter_mut().zip(&opacity).rev() {
                    (*source, sky) = (sky, sky.saturating_sub(*opacity));
                }
                shine(simd, &source, &opacity, false, &mut channels[3]);
            }
            None => channels[3].fill(255),
        }
        let mut light = [[0; 4]; CHUNK_AREA];
        for (at, cell) in light.iter_mut().enumerate() {
            *cell = [channels[0][at], channels[1][at], channels[2][at], channels[3][at]];
        }
        light
    }
}

#[inline(always)]
fn gather<S: Simd>(simd: S, planes: &[&Bytes; 9], field: &mut Field<S>) {
    for (y, target) in (MARGIN..).zip(field) {
        let (first, start) = (y / WIDTH * 3, y % WIDTH * WIDTH);
        let mut row = [0; SIDE];
        row[..MARGIN].copy_from_slice(&planes[first][start + MARGIN..][..MARGIN]);
        row[MARGIN..][..WIDTH].copy_from_slice(&planes[first + 1][start..][..WIDTH]);
        row[MARGIN + WIDTH..].copy_from_slice(&planes[first + 2][start..][..MARGIN]);
        *target = u8x64::from_slice(simd, &row);
    }
}

/// Spreads one channel from its sources. Light loses a cell's opacity on leaving it, and at least one level; a source
/// that `glows` is not dimmed by its own block.
#[inline(always)]
fn shine<S: Simd>(simd: S, source: &Field<S>, opacity: &Field<S>, glows: bool, lit: &mut Bytes) {
    let (mut least, mut most) = (source[0], source[0]);
    for &row in source {
        (least, most) = (least.min(row), most.max(row));
    }
    let brightest = most.reduce_max();
    if brightest == 0 || (!glows && least.reduce_min() == brightest) {
        return lit.fill(brightest);
    }

    let (dark, level) = (u8x64::splat(simd, 0), u8x64::splat(simd, LEVEL));
    let (mut loss, mut leaving) = ([dark; SIDE], [dark; SIDE]);
    for y in 0..SIDE {
        loss[y] = opacity[y].max(level);
        leaving[y] = source[y].saturating_sub(if glows { level } else { loss[y] });
    }
    settle(&mut leaving, &loss);

    let (mut arrived, mut soaked) = ([dark; SIDE], [dark; SIDE]);
    for y in 1..SIDE - 1 {
        let is_opaque = opacity[y].simd_eq(OPAQUE);
        arrived[y] = source[y].max(beside(leaving[y])).max(leaving[y - 1]).max(leaving[y + 1]);
        soaked[y] = is_opaque.select(arrived[y], dark);
        loss[y] = is_opaque.select(u8x64::splat(simd, SOAK_LOSS), u8x64::splat(simd, 255));
    }
    settle(&mut soaked, &loss);
    for (y, row) in (MARGIN..).zip(lit.as_chunks_mut::<WIDTH>().0) {
        row.copy_from_slice(&arrived[y].max(soaked[y]).as_slice()[MARGIN..][..WIDTH]);
    }
}

/// Moves light on until nothing changes. The outermost rows are beyond its reach of the chunk, and are left alone.
#[inline(always)]
fn settle<S: Simd>(field: &mut Field<S>, loss: &Field<S>) {
    while sweep::<S, true>(field, loss) && sweep::<S, false>(field, loss) {}
}

/// Takes light all the way up or down, a cell the other way and two to each side, and says whether anything changed.
#[inline(always)]
fn sweep<S: Simd, const UP: bool>(field: &mut Field<S>, loss: &Field<S>) -> bool {
    let mut behind = field[if UP { 0 } else { SIDE - 1 }];
    let mut changes = u8x64::splat(behind.simd, 0);
    for step in 1..SIDE - 1 {
        let (y, ahead) = if UP { (step, step + 1) } else { (SIDE - 1 - step, SIDE - 2 - step) };
        let (old, loss) = (field[y], loss[y]);
        let row = old.max(beside(old).max(field[ahead]).saturating_sub(loss));
        behind = row.max(beside(row).saturating_sub(loss)).max(behind.saturating_sub(loss));
        changes |= behind ^ old;
        field[y] = behind;
    }
    changes.simd_ne(0).any_true()
}

/// The brighter of each cell's left and right neighbours.
#[inline(always)]
fn beside<S: Simd>(row: u8x64<S>) -> u8x64<S> {
    row.shift_elements_left::<1>(0).max(row.shift_elements_right::<1>(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generation::Seed;

    #[test]
    fn light_does_not_depend_on_the_instruction_set() {
        for seed in 0..20 {
            let mut random = Seed(seed).at(0, 0);
            let mut cell = || [OPAQUE, OPAQUE, 3 * LEVEL].get(random.between(0, 4 + seed as i32) as usize).copied();
            let opacity: [Bytes; 9] = std::array::from_fn(|_| std::array::from_fn(|_| cell().unwrap_or(0)));
            let glow = [0; 20].map(|_| {
                let [x, y, red, green, blue, ..] = random.bits().to_le_bytes();
                Glow { cell: [x, y].map(|along| along % SIDE as u8), color: [red, green, blue] }
            });
            let surroundings = Surroundings {
                opacity: opacity.each_ref(),
                glow: &glow,
                sky: Some(std::array::from_fn(|x| if x % 9 < 2 { 255 } else { 0 })),
            };
            let light = surroundings.light(Level::new());
            assert!(light.iter().any(|cell| *cell != light[0]));
            assert!(light == surroundings.light(Level::baseline()), "seed {seed}");
        }
    }
}
