//! Sky light and coloured block light.
//!
//! Light reaches less than half a chunk, so a chunk's light follows from the cells around it and the columns above
//! them, whatever else is loaded. A change only forgets the light of the chunks in its reach. They are worked out
//! again when next asked for, so a blast of any size costs one pass over each chunk that someone looks at.

use tilewright_content::defs::View;

use crate::error::Result;
use crate::{CHUNK_AREA, CHUNK_SIZE, CellPos, CellRect, ChunkPos, World};

/// Each cell's red, green and blue block light, then its sky light at noon. 255 is level 15.
pub type ChunkLight = [[u8; 4]; CHUNK_AREA];

const LEVEL: u8 = 17;
const REACH: i32 = 15;
const OPAQUE: u8 = 255;
/// What light loses in each opaque cell that it soaks into. It never comes out of one again.
const SOAK_LOSS: u8 = 4 * LEVEL;

const MARGIN: i32 = REACH + 1;
const SIDE: usize = (CHUNK_SIZE + 2 * MARGIN) as usize;

/// A chunk and its margin, row by row. Spreading wraps from each row's end to the next row's start, which is harmless:
/// that is further from the chunk than light reaches.
type Field = [u8; SIDE * SIDE];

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
        let area = position.rect().grown(MARGIN);
        self.fetch(area)?;
        let (opacity, glow) = self.gather(area);
        let mut light = Box::new([[0; 4]; CHUNK_AREA]);
        for (channel, source) in glow.iter().enumerate() {
            copy_out(&shine(source, &opacity, true), channel, &mut light);
        }
        match self.rules.view {
            View::Side => {
                let direct = fall(self.sky_above(area)?, &opacity);
                copy_out(&shine(&direct, &opacity, false), 3, &mut light);
            }
            View::Top => light.iter_mut().for_each(|cell| cell[3] = 255),
        }
        if let Some(chunk) = self.chunks.get_mut(&position) {
            chunk.light = Some(light);
        }
        Ok(())
    }

    /// The opacity of an area, and the three channels of its glow if it has any. The sky is open above the world.
    fn gather(&self, area: CellRect) -> (Field, Vec<Field>) {
        let mut opacity = [OPAQUE; _];
        let mut glow = Vec::new();
        let place = |cell: CellPos| (cell.y - area.min.y) as usize * SIDE + (cell.x - area.min.x) as usize;
        if self.rules.view == View::Side && area.max.y > self.rules.bounds.max.y {
            opacity[place(CellPos::new(area.min.x, self.rules.bounds.max.y + 1))..].fill(0);
        }
        let inside = area.intersection(self.rules.bounds);
        for (position, chunk) in inside.chunks().filter_map(|position| Some((position, self.chunk(position)?))) {
            let part = inside.intersection(position.rect());
            let width = (part.max.x - part.min.x + 1) as usize;
            for start in (part.min.y..=part.max.y).map(|y| CellPos::new(part.min.x, y)) {
                let (from, to) = (start.index(), place(start));
                for (target, levels) in opacity[to..to + width].iter_mut().zip(&chunk.opacity[from..]) {
                    *target = levels * LEVEL;
                }
                let colours = chunk.glow.get(from..from + width).unwrap_or_default();
                for (offset, colour) in colours.iter().enumerate().filter(|(_, colour)| **colour != [0; 3]) {
                    glow.resize(3, [0; _]);
                    glow.iter_mut().zip(colour).for_each(|(field, value): (&mut Field, _)| field[to + offset] = *value);
                }
            }
        }
        (opacity, glow)
    }

    /// The direct sky light that enters each column of an area from above.
    fn sky_above(&mut self, area: CellRect) -> Result<[u8; SIDE]> {
        let bounds = self.rules.bounds;
        let mut sky: [u8; SIDE] =
            std::array::from_fn(|x| u8::from(bounds.contains(CellPos::new(area.min.x + x as i32, 0))) * 255);
        let mut bottom = area.max.y + 1;
        while bottom <= bounds.max.y && sky != [0; SIDE] {
            let top = bottom | (CHUNK_SIZE - 1);
            let band = CellRect::spanning(CellPos::new(area.min.x, bottom), CellPos::new(area.max.x, top));
            let band = band.intersection(bounds);
            self.fetch(band)?;
            for (position, chunk) in band.chunks().filter_map(|position| Some((position, self.chunk(position)?))) {
                let part = band.intersection(position.rect());
                let columns = &mut sky[(part.min.x - area.min.x) as usize..=(part.max.x - area.min.x) as usize];
                for y in part.min.y..=part.max.y {
                    let row = &chunk.opacity[CellPos::new(part.min.x, y).index()..];
                    columns.iter_mut().zip(row).for_each(|(sky, levels)| *sky = sky.saturating_sub(levels * LEVEL));
                }
            }
            bottom = top + 1;
        }
        Ok(sky)
    }
}

/// Sky light going straight down, which clear cells do not weaken.
fn fall(mut sky: [u8; SIDE], opacity: &Field) -> Field {
    let mut direct = [0; _];
    for (row, opacity) in direct.chunks_exact_mut(SIDE).zip(opacity.chunks_exact(SIDE)).rev() {
        row.copy_from_slice(&sky);
        sky.iter_mut().zip(opacity).for_each(|(sky, opacity)| *sky = sky.saturating_sub(*opacity));
    }
    direct
}

/// Spreads one channel from its sources. Light loses a cell's opacity on leaving it, and at least one level; a source
/// that `glows` is not dimmed by its own block.
fn shine(source: &Field, opacity: &Field, glows: bool) -> Field {
    if source.iter().all(|&value| value == source[0]) && (source[0] == 0 || !glows) {
        return *source;
    }
    let loss = opacity.map(|opacity| opacity.max(LEVEL));
    let mut leaving: Field = std::array::from_fn(|at| source[at].saturating_sub(if glows { LEVEL } else { loss[at] }));
    for _ in 1..REACH {
        if !spread(&mut leaving, &loss) {
            break;
        }
    }
    spread_into(&leaving, source, opacity)
}

/// The light that arrives in each cell, and soaks on through opaque ones.
fn spread_into(leaving: &Field, source: &Field, opacity: &Field) -> Field {
    let arriving = brightest_neighbour(leaving);
    let light: Field = std::array::from_fn(|at| source[at].max(arriving[at]));
    let mut soaked: Field = std::array::from_fn(|at| if opacity[at] == OPAQUE { light[at] } else { 0 });
    let loss = opacity.map(|opacity| if opacity == OPAQUE { SOAK_LOSS } else { 255 });
    while spread(&mut soaked, &loss) {}
    std::array::from_fn(|at| light[at].max(soaked[at]))
}

/// Moves light on by one cell, and says whether anything changed.
fn spread(field: &mut Field, loss: &Field) -> bool {
    let arriving = brightest_neighbour(field);
    let mut gained = 0;
    for ((value, arriving), loss) in field.iter_mut().zip(&arriving).zip(loss) {
        let gain = arriving.saturating_sub(*loss).saturating_sub(*value);
        *value = value.wrapping_add(gain);
        gained |= gain;
    }
    gained != 0
}

fn brightest_neighbour(field: &Field) -> Field {
    let mut brightest = [0; SIDE * SIDE];
    let vertical = field.iter().zip(&field[2 * SIDE..]);
    let horizontal = field[SIDE - 1..].iter().zip(&field[SIDE + 1..]);
    for (target, ((below, above), (left, right))) in brightest[SIDE..].iter_mut().zip(vertical.zip(horizontal)) {
        *target = (*below).max(*above).max(*left).max(*right);
    }
    brightest
}

fn copy_out(field: &Field, channel: usize, light: &mut ChunkLight) {
    let rows = field.chunks_exact(SIDE).skip(MARGIN as usize);
    for (cells, row) in light.chunks_exact_mut(CHUNK_SIZE as usize).zip(rows) {
        cells.iter_mut().zip(&row[MARGIN as usize..]).for_each(|(cell, value)| cell[channel] = *value);
    }
}
