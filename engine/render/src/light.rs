//! Smooth light: worked out for each cell, averaged to the cells' corners, and interpolated between those.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};
use tilewright_content::defs::Color;
use tilewright_ui::scene::Viewport;
use tilewright_world::{CellPos, CellRect, World, flags};

use crate::canvas::Canvas;
use crate::grid::index_in;
use crate::kernels::{Blend, Lit, Rows, WHOLE_WEIGHT};
use crate::pixel::FULL;
use crate::plan::visible_cells;
use crate::survey::read_light;

/// Factors for red, green and blue, and for the sky that shows through, in 256ths.
type Light = [u16; 4];

/// The stored light of one level.
const LEVEL: f32 = 17.0;

/// No lamp lights more cells of a row.
const LAMP_WIDTH: usize = 32;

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
    /// For each cell of a row, the light of its first pixel and the step to the next.
    ramps: Vec<[u32; 2]>,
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
        self.cells.resize(self.stored.len() + LAMP_WIDTH, [0; 4]);
        dispatch!(level, _ => light_cells(&mut self.cells, &self.stored, &self.flags, daylight, ambient));
        for lamp in lamps {
            dispatch!(level, _ => shine(&mut self.cells, rect, lamp));
        }
        self.corners.resize((self.stored.len() / width - 1) * (width - 1), [0; 4]);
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
        // The most rows that are written side by side. The processor fetches ahead in only so many.
        const ROWS: usize = 16;
        let (width, height, side) = (target.rect.width as usize, target.rect.height as usize, self.cell_pixels);
        let (start, stride) = (self.origin[0].unsigned_abs() as usize, source.rect.width as usize);
        let mut y = 0;
        while y < height {
            let down = (target.rect.y - self.origin[1]) as usize + y;
            let (row, first) = (down / side, down % side);
            let rows = (side - first).min(height - y).min(ROWS);
            self.spread(simd, row, room);
            self.spread(simd, row + 1, room);
            let lanes = |row: usize| room.rows[row % 2].each_ref().map(|half| bytemuck::cast_slice(&half[start..]));
            let weights: [u16; ROWS] = std::array::from_fn(|step| {
                ((2 * (first + step) + 1) as u32 * u32::from(WHOLE_WEIGHT) / (2 * side as u32)) as u16
            });
            Lit { above: lanes(row), below: lanes(row + 1), weights: &weights[..rows] }.apply(
                simd,
                then,
                Rows { pixels: &mut target.pixels[y * width..], stride: width },
                Rows { pixels: &source.pixels[y * stride + start..], stride },
            );
            y += rows;
        }
    }

    /// Interpolates a row of corners across the frame, two channels at a time in the halves of a word.
    #[inline(always)]
    fn spread<S: Simd>(&self, simd: S, row: usize, room: &mut LightRows) {
        if room.holds[row % 2].replace(row) == Some(row) {
            return;
        }
        let corners = &self.corners[row * self.columns..][..self.columns];
        let side = self.cell_pixels;
        let half_step = (64 << 16) / side as i32;
        let along = u32x16::from_fn(simd, |lane| lane as u32);
        room.ramps.resize(self.columns - 1, [0; 2]);
        for (half, pixels) in room.rows[row % 2].iter_mut().enumerate() {
            for (ramp, (left, right)) in room.ramps.iter_mut().zip(corners.iter().zip(&corners[1..])) {
                let [left, right] = [left, right].map(|corner| u64::from_le(bytemuck::cast(*corner)) >> (16 * half));
                // Each half counts in 128ths, and steps are rounded towards zero, so neither ever borrows or carries.
                let channel = |corner: u64, shift: u32| (corner >> shift) as i32 & 0xffff;
                let step = |shift: u32| (channel(right, shift) - channel(left, shift)).wrapping_mul(half_step) / 32768;
                let start = |shift: u32| (channel(left, shift) * 128 + 64 + step(shift) / 2) as u32;
                *ramp = [start(0) | start(32) << 16, (step(32) << 16).wrapping_add(step(0)) as u32];
            }
            pixels.resize((self.columns - 1) * side + 16, 0);
            for (cell, &[first, step]) in room.ramps.iter().enumerate() {
                let (mut group, mut at) = (along * step + first, cell * side);
                // A last group that overshoots is written over by the next cell.
                while at < (cell + 1) * side {
                    (group & 0xff80_ff80).store_slice(&mut pixels[at..at + 16]);
                    (group, at) = (group + step.wrapping_mul(16), at + 16);
                }
            }
        }
    }
}

/// Adds a lamp to the cells of a rectangle, a whole row of its reach at a time. `cells` has that many to spare.
#[inline(always)]
fn shine(cells: &mut [Light], rect: CellRect, lamp: &Lamp) {
    let Color([red, green, blue, _]) = lamp.color;
    let strongest = f32::from(red.max(green).max(blue).max(1));
    let hue = [red, green, blue].map(|channel| f32::from(channel) / strongest);
    let CellRect { min, max } = CellRect::around(lamp.position, f64::from(lamp.level)).intersection(rect);
    if max.x < min.x {
        return;
    }
    let squared = |at: i32, axis: usize| ((f64::from(at) + 0.5 - lamp.position[axis]) as f32).powi(2);
    let across: [f32; LAMP_WIDTH] =
        std::array::from_fn(|x| if x as i32 <= max.x - min.x { squared(min.x + x as i32, 0) } else { f32::MAX });
    for y in min.y..=max.y {
        let (mut glow, down) = ([0u64; LAMP_WIDTH], squared(y, 1));
        for (glow, across) in glow.iter_mut().zip(&across) {
            let bright = brightness((f32::from(lamp.level) - (across + down).sqrt()).max(0.0) * LEVEL);
            *glow =
                (rounded(hue[0] * bright) | rounded(hue[1] * bright) << 16 | rounded(hue[2] * bright) << 32).to_le();
        }
        let row = cells[index_in(rect, CellPos::new(min.x, y))..][..LAMP_WIDTH].as_flattened_mut();
        for (light, &glow) in row.iter_mut().zip(bytemuck::cast_slice::<_, u16>(&glow)) {
            // Two lights together approach full brightness but never pass it.
            *light = FULL - ((u32::from(FULL - *light) * u32::from(FULL - glow)) >> 8) as u16;
        }
    }
}

/// How bright a stored light looks, from 0 to 1. It eases in, so that a lamp's pool has no visible rim.
#[inline(always)]
fn brightness(stored: f32) -> f32 {
    let level = (stored / 255.0).min(1.0);
    level * level * (3.0 - 2.0 * level)
}

/// A share from 0 to 1, in 256ths.
#[inline(always)]
fn rounded(share: f32) -> u64 {
    /// Adding this leaves a small number, rounded, in a float's lowest bits.
    const ROUNDER: f32 = 8_388_608.0;
    u64::from((share * f32::from(FULL) + ROUNDER).to_bits() & 0x1ff)
}

/// It has no branches and no tables, so that the compiler works on many cells at once.
#[inline(always)]
fn light_cells(cells: &mut [Light], stored: &[[u8; 4]], flags: &[u8], daylight: [f32; 3], ambient: [f32; 3]) {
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
