//! Sky light and coloured block light.
//!
//! Light reaches less than half a chunk, so a chunk's light follows from the cells around it and the columns above
//! them, whatever else is loaded. A change only forgets the light of the chunks in its reach. They are worked out
//! again when next asked for, so a blast of any size costs one pass over each chunk that someone looks at.

use fearless_simd::Level;
use tilewright_content::defs::View;

use super::shining::{Bytes, Glow, LEVEL, MARGIN, OPAQUE, SIDE, Surroundings, WIDTH};
use crate::error::Result;
use crate::{CHUNK_AREA, CellPos, CellRect, ChunkPos, World};

/// Each cell's red, green and blue block light, then its sky light at noon. 255 is level 15.
pub type ChunkLight = [[u8; 4]; CHUNK_AREA];

pub(crate) type Shade = [[u8; WIDTH]; 2];

const REACH: i32 = MARGIN as i32 - 1;

static NOTHING: Bytes = [0; _];
static WALL: Bytes = [OPAQUE; _];
static DARKNESS: ChunkLight = [[0; 4]; _];
static OPEN_SKY: ChunkLight = [[0, 0, 0, 255]; _];

/// Most chunks are wholly dark or wholly under the sky, and those share their light.
#[derive(Debug)]
pub(crate) enum KeptLight {
    Shared(&'static ChunkLight),
    Own(Box<ChunkLight>),
}

impl KeptLight {
    fn new(light: &ChunkLight) -> KeptLight {
        let shared = [&DARKNESS, &OPEN_SKY].into_iter().find(|&shared| shared == light);
        shared.map_or_else(|| KeptLight::Own(Box::new(*light)), KeptLight::Shared)
    }

    pub fn cells(&self) -> &ChunkLight {
        match self {
            KeptLight::Shared(light) => light,
            KeptLight::Own(light) => light,
        }
    }
}

impl World {
    /// How bright a cell is, from 0 to 15: the most of its sky light at this hour, its block light and the lights of
    /// entities. It is 0 outside the world.
    pub fn light(&mut self, cell: CellPos) -> Result<u8> {
        if !self.read(cell, false, |_, _| true)? {
            return Ok(0);
        }
        let [red, green, blue, sky] = self.stored_light(cell)?;
        let daylight = self.content.game.sky.daylight_at(self.hour()).into_iter().fold(0.0, f64::max);
        let mut level = (f64::from(sky) * daylight).max(red.max(green).max(blue).into()) / f64::from(LEVEL);
        self.visit_near(cell.centre(), REACH.into(), |entity, world, distance_squared| {
            if let Some((emits, _)) = entity.light(world.kind(entity.kind())) {
                level = level.max(f64::from(emits) - distance_squared.sqrt());
            }
        })?;
        Ok((level + 0.5) as u8)
    }

    /// A cell's entry in its [`ChunkLight`], which depends on blocks alone. It makes no chunk exist.
    pub fn stored_light(&mut self, cell: CellPos) -> Result<[u8; 4]> {
        if !self.rules.bounds.contains(cell) {
            return super::within_limit(cell).map(|()| [0; 4]);
        }
        self.light_chunk(cell.chunk())?;
        Ok(self.chunk(cell.chunk()).and_then(|chunk| chunk.light()).map_or([0; 4], |light| light[cell.index()]))
    }

    /// Forgets the light of every chunk that recent changes can reach.
    pub(crate) fn spread_light_changes(&mut self) {
        while let Some(position) = self.light_changed.pop() {
            let Some(changes) = self.chunks.get_mut(&position).and_then(|chunk| chunk.light_changes.take()) else {
                continue;
            };
            let mut reached = changes.grown(REACH);
            if self.rules.view == View::Side {
                reached.min.y = 0;
            }
            for position in reached.chunks() {
                if let Some(chunk) = self.chunks.get_mut(&position) {
                    chunk.light = None;
                }
            }
        }
    }

    pub(crate) fn light_chunk(&mut self, position: ChunkPos) -> Result<()> {
        self.spread_light_changes();
        if self.chunks.get(&position).is_some_and(|chunk| chunk.light.is_some()) {
            return Ok(());
        }
        let area = position.rect().grown(MARGIN as i32);
        self.fetch(area)?;
        let from_side = self.rules.view == View::Side;
        let sky = from_side.then(|| self.sky_above(position)).transpose()?;
        let around: [_; 9] = std::array::from_fn(|at| {
            let position = position.offset(at as i32 % 3 - 1, at as i32 / 3 - 1);
            (position, self.chunk(position).filter(|_| self.rules.has_chunk(position)))
        });
        let opacity = around.map(|(position, chunk)| match chunk {
            Some(chunk) => &*chunk.opacity,
            None if self.rules.is_open_sky(position.origin()) => &NOTHING,
            None => &WALL,
        });
        let mut glow = Vec::new();
        for (at, chunk) in around
            .iter()
            .enumerate()
            .filter_map(|(at, (_, chunk))| Some((at, chunk.filter(|chunk| chunk.glowing != [0; _])?)))
        {
            let columns = [u32::MAX << MARGIN, u32::MAX, u32::MAX >> MARGIN][at % 3];
            for y in [MARGIN..WIDTH, 0..WIDTH, 0..MARGIN][at / 3].clone() {
                let mut row = chunk.glowing[y] & columns;
                while row != 0 {
                    let x = row.trailing_zeros() as usize;
                    let cell = [(at % 3 * WIDTH + x - MARGIN) as u8, (at / 3 * WIDTH + y - MARGIN) as u8];
                    glow.push(Glow { cell, color: chunk.glow(y * WIDTH + x, &self.rules) });
                    row &= row - 1;
                }
            }
        }
        let is_clear = || {
            around
                .iter()
                .zip(opacity)
                .all(|((_, chunk), opacity)| chunk.map_or(opacity[0] == 0, |chunk| chunk.opacity.is_unused()))
        };
        let light = match sky {
            None if glow.is_empty() => KeptLight::Shared(&OPEN_SKY),
            Some(sky) if glow.is_empty() && sky == [0; _] => KeptLight::Shared(&DARKNESS),
            Some(sky) if glow.is_empty() && sky == [255; _] && is_clear() => KeptLight::Shared(&OPEN_SKY),
            _ => KeptLight::new(&Surroundings { opacity, glow: &glow, sky }.light(Level::new())),
        };
        if let Some(chunk) = self.chunks.get_mut(&position) {
            chunk.light = Some(light);
        }
        Ok(())
    }

    /// The direct sky light that enters each column of a chunk's margin from above.
    fn sky_above(&mut self, position: ChunkPos) -> Result<[u8; SIDE]> {
        let (bounds, area) = (self.rules.bounds, position.rect().grown(MARGIN as i32));
        let mut sky = [0u8; 3 * WIDTH];
        let (left, inside) = (position.offset(-1, 0).origin().x, area.intersection(bounds));
        sky[(inside.min.x - left) as usize..=(inside.max.x - left) as usize].fill(255);
        for y in position.y + 1..=bounds.max.chunk().y {
            if sky == [0; _] {
                break;
            }
            for (x, sky) in (position.x - 1..).zip(sky.as_chunks_mut::<WIDTH>().0) {
                let above = ChunkPos::new(x, y);
                if *sky != [0; _] {
                    // The lower half of the first is in the margin.
                    let shade = self.shade(above)?[usize::from(y == position.y + 1)];
                    *sky = std::array::from_fn(|x| sky[x].saturating_sub(shade[x]));
                }
            }
        }
        Ok(std::array::from_fn(|x| sky[MARGIN + x]))
    }

    /// What each column of a chunk takes from light that falls through all of it, and through its upper half.
    fn shade(&mut self, position: ChunkPos) -> Result<Shade> {
        if let Some(shade) = self.chunks.get(&position).filter(|chunk| chunk.wanted).and_then(|chunk| chunk.shade) {
            return Ok(shade);
        }
        self.fetch(CellRect::from(position.origin()))?;
        let Some(chunk) = self.chunks.get_mut(&position) else { return Ok(Shade::default()) };
        let add = |sum: [u8; WIDTH], row: &[u8; WIDTH]| std::array::from_fn(|x| sum[x].saturating_add(row[x]));
        let (lower, upper) = chunk.opacity.as_chunks().0.split_at(MARGIN);
        let upper = upper.iter().fold([0; WIDTH], add);
        Ok(*chunk.shade.insert([lower.iter().fold(upper, add), upper]))
    }
}
