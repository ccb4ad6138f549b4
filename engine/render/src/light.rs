//! Smooth light: worked out for each cell, averaged to the cells' corners, and interpolated between those.

use fearless_simd::{Level, Simd, dispatch};
use tilewright_content::defs::Color;
use tilewright_ui::scene::Viewport;
use tilewright_world::{CellRect, World, flags};

use crate::canvas::Canvas;
use crate::grid::index_in;
use crate::kernels::{Blend, Lit, WHOLE_WEIGHT, blend_row};
use crate::pixel::FULL;
use crate::plan::visible_cells;
use crate::survey::read_light;

/// Factors for red, green and blue, and for the sky that shows through, in 256ths.
type Light = [u16; 4];

/// The stored light of one level.
const LEVEL: f32 = 17.0;

/// Light that moves.
pub struct Lamp {
    pub position: [f64; 2],
    pub level: u8,
    pub color: Color,
}

#[derive(Default)]
pub struct LightMap {
    /// The cells that show and one more all round, from the top.
    stored: Vec<[u8; 4]>,
    flags: Vec<u8>,
    cells: Vec<Light>,
    corners: Vec<Light>,
    /// Corners in a row.
    columns: usize,
    /// The pixel of the first corner.
    origin: [i32; 2],
    cell_pixels: usize,
}

/// A thread's room for two rows of corners spread over every pixel, laid out as [`Lit`] wants them.
#[derive(Default)]
pub struct LightRows {
    rows: [[Vec<u32>; 2]; 2],
    /// Which row of corners each holds.
    holds: [Option<usize>; 2],
}

impl LightRows {
    pub fn forget(&mut self) {
        self.holds = [None; 2];
    }
}

impl LightMap {
    pub fn build(&mut self, level: Level, world: &World, view: &Viewport, lamps: &[Lamp]) {
        let shown = visible_cells(view);
        let rect = shown.grown(1);
        let width = (rect.max.x - rect.min.x + 1) as usize;
        let sky = &world.content().game.sky;
        let daylight = sky.daylight_at(world.hour()).map(|channel| channel as f32);
        let ambient = [0, 1, 2].map(|channel| f32::from(sky.ambient.0[channel]) / 255.0);

        read_light(&mut self.stored, &mut self.flags, world, rect);
        self.cells.resize(self.stored.len(), [0; 4]);
        dispatch!(level, _ => light_cells(&mut self.cells, &self.stored, &self.flags, daylight, ambient));
        lamps.iter().for_each(|lamp| self.shine(lamp, rect));
        self.corners.resize((self.cells.len() / width - 1) * (width - 1), [0; 4]);
        dispatch!(level, _ => light_corners(&mut self.corners, &self.cells, width));
        self.columns = width - 1;
        self.origin = view.cell_corner(shown.min.x, shown.max.y).map(|along| along as i32);
        self.cell_pixels = view.cell_pixels as usize;
    }

    /// Darkens each corner by a factor in 256ths.
    pub fn dim(&mut self, factors: &[u16]) {
        for (corner, &factor) in self.corners.iter_mut().zip(factors) {
            corner[..3].iter_mut().for_each(|light| *light = ((u32::from(*light) * u32::from(factor)) >> 8) as u16);
        }
    }

    /// Lights `source`, whose rows begin with a cell and hold those of `target`, and blends it on.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        then: impl Blend,
        source: &Canvas,
        target: &mut Canvas,
        room: &mut LightRows,
    ) {
        // Narrow enough for its part of the rows of light to stay in the nearest cache.
        const STRIP: usize = 512;
        let (width, height, side) = (target.rect.width as usize, target.rect.height as usize, self.cell_pixels);
        let mut y = 0;
        while y < height {
            let down = (target.rect.y - self.origin[1]) as usize + y;
            let (row, first) = (down / side, down % side);
            let rows = (side - first).min(height - y);
            self.spread(row, room);
            self.spread(row + 1, room);
            for left in (0..width).step_by(STRIP) {
                let length = STRIP.min(width - left);
                let start = left + self.origin[0].unsigned_abs() as usize;
                let lanes =
                    |row: usize, half: usize| bytemuck::cast_slice(&room.rows[row % 2][half][start..][..length + 4]);
                let (above, below) = ([lanes(row, 0), lanes(row, 1)], [lanes(row + 1, 0), lanes(row + 1, 1)]);
                for step in 0..rows {
                    let weight = ((2 * (first + step) + 1) as u32 * u32::from(WHOLE_WEIGHT) / (2 * side as u32)) as u16;
                    let at = (y + step) * width + left;
                    let lit = Lit { above, below, weight, then };
                    blend_row(
                        simd,
                        lit,
                        &mut target.pixels[at..at + length],
                        &source.pixels[(y + step) * source.rect.width as usize + start..],
                    );
                }
            }
            y += rows;
        }
    }

    /// Interpolates a row of corners across the frame, two channels at a time in the halves of a word.
    #[inline(always)]
    fn spread(&self, row: usize, room: &mut LightRows) {
        if room.holds[row % 2].replace(row) == Some(row) {
            return;
        }
        let corners = &self.corners[row * self.columns..][..self.columns];
        let side = self.cell_pixels;
        let half_step = (64 << 16) / side as i32;
        for (half, pixels) in room.rows[row % 2].iter_mut().enumerate() {
            pixels.resize((self.columns - 1) * side + 8, 0);
            for (cell, pair) in corners.windows(2).enumerate() {
                // Each half counts in 128ths, and steps are rounded towards zero, so neither ever borrows or carries.
                let step =
                    |channel: usize| (i32::from(pair[1][channel]) - i32::from(pair[0][channel])) * half_step / 32768;
                let (low, high) = (step(half), step(half + 2));
                let start = |channel: usize, step: i32| (i32::from(pair[0][channel]) * 128 + 64 + step / 2) as u32;
                let (first, step) =
                    (start(half, low) | start(half + 2, high) << 16, (high << 16).wrapping_add(low) as u32);
                let mut group: [u32; 8] =
                    std::array::from_fn(|along| first.wrapping_add(step.wrapping_mul(along as u32)));
                // A last group that overshoots is written over by the next cell.
                for along in (0..side).step_by(8) {
                    let out = &mut pixels[cell * side + along..][..8];
                    for lane in 0..8 {
                        out[lane] = group[lane] >> 7 & 0x01ff_01ff;
                        group[lane] = group[lane].wrapping_add(step.wrapping_mul(8));
                    }
                }
            }
        }
    }

    fn shine(&mut self, lamp: &Lamp, rect: CellRect) {
        let Color([red, green, blue, _]) = lamp.color;
        let strongest = f32::from(red.max(green).max(blue).max(1));
        let hue = [red, green, blue].map(|channel| f32::from(channel) / strongest);
        for cell in CellRect::around(lamp.position, f64::from(lamp.level)).intersection(rect).cells() {
            let [dx, dy] =
                [(cell.x, 0), (cell.y, 1)].map(|(at, axis)| (f64::from(at) + 0.5 - lamp.position[axis]) as f32);
            let level = f32::from(lamp.level) - (dx * dx + dy * dy).sqrt();
            if level > 0.0 {
                let light = &mut self.cells[index_in(rect, cell)];
                *light = add(*light, factors(hue.map(|share| share * brightness(level * LEVEL))));
            }
        }
    }
}

/// How bright a stored light looks, from 0 to 1. It eases in, so that a lamp's pool has no visible rim.
#[inline(always)]
fn brightness(stored: f32) -> f32 {
    let level = (stored / 255.0).min(1.0);
    level * level * (3.0 - 2.0 * level)
}

fn factors(color: [f32; 3]) -> Light {
    let [red, green, blue] = color.map(|channel| (channel.min(1.0) * f32::from(FULL) + 0.5) as u16);
    [red, green, blue, 0]
}

/// It has no branches and no tables, so that the compiler works on many cells at once.
#[inline(always)]
fn light_cells(cells: &mut [Light], stored: &[[u8; 4]], flags: &[u8], daylight: [f32; 3], ambient: [f32; 3]) {
    /// Adding this leaves a small number, rounded, in a float's lowest bits.
    const ROUNDER: f32 = 8_388_608.0;
    let rounded = |share: f32| u64::from((share * f32::from(FULL) + ROUNDER).to_bits() & 0x1ff);
    for ((cell, &stored), &flags) in cells.iter_mut().zip(stored).zip(flags) {
        let stored = u32::from_le_bytes(stored);
        let byte = |shift: u32| (stored >> shift & 255) as f32;
        let (sky, strongest) = (brightness(byte(24)), byte(0).max(byte(8)).max(byte(16)));
        // Each channel of stored light fades by the same amount in each cell, which would turn the edge of an orange
        // light blood red. Giving back most of what was lost keeps its hue.
        let restored = (255.0 - strongest) * 0.7;
        let scale = brightness(strongest) / (strongest + restored);
        let factor = |channel: usize| {
            let from_sky = (daylight[channel] * sky).max(ambient[channel]);
            let from_blocks = (byte(8 * channel as u32) + restored) * scale;
            rounded(from_sky + from_blocks * (1.0 - from_sky))
        };
        // Deep water, and the chinks in buried blocks, must not be windows onto a bright sky.
        let behind = if flags & (flags::SOLID | flags::LIQUID) == 0 { 1.0 } else { sky };
        let packed = factor(0) | factor(1) << 16 | factor(2) << 32 | rounded(behind) << 48;
        *cell = bytemuck::cast(packed.to_le());
    }
}

/// Two lights together, which approach full brightness but never pass it.
#[inline]
fn add(one: Light, other: Light) -> Light {
    std::array::from_fn(|channel| {
        FULL - ((u32::from(FULL - one[channel]) * u32::from(FULL - other[channel])) >> 8) as u16
    })
}

/// Each leans towards the brightest of its four cells, so that the face of a wall is nearly as bright as the air before it.
#[inline(always)]
fn light_corners(corners: &mut [Light], cells: &[Light], width: usize) {
    for (row, corners) in corners.chunks_mut(width - 1).enumerate() {
        let corners = corners.as_flattened_mut();
        let lanes = |first: usize| &cells[row * width + first..].as_flattened()[..corners.len()];
        let (above, below) = (lanes(0).iter().zip(lanes(1)), lanes(width).iter().zip(lanes(width + 1)));
        for (corner, ((&a, &b), (&c, &d))) in corners.iter_mut().zip(above.zip(below)) {
            *corner = a.wrapping_add(b).wrapping_add(c).wrapping_add(d).wrapping_add(a.max(b).max(c).max(d) << 2) >> 3;
        }
    }
}
