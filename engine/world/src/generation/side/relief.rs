//! The height of the ground.

use super::Landscape;
use super::biome::Biome;
use super::layout::Stretch;
use crate::generation::Stream;

/// The height at which two biomes meet at column `x`. Both sides work it out alike, so there is no seam.
pub fn border_height(land: &Landscape, left: &Biome, right: &Biome, x: i32) -> i32 {
    let (low, high) = if left.height.low() <= right.height.low() { (left, right) } else { (right, left) };
    let (bottom, top) = (low.height.high(), high.height.low());
    if bottom >= top {
        return land.seed.named("borders").at(x, 0).between(top, bottom.min(high.height.high()));
    }
    if let Some(sea) = land.sea.as_ref().filter(|sea| (bottom..=top).contains(&sea.level)) {
        return sea.level;
    }
    // The steeper one climbs as much of the gap as it can in a third of its width, and they share the rest.
    let reach = |biome: &Biome| biome.steepness() * f64::from(biome.def.width.low()) / 3.0;
    let (gap, steep) = (f64::from(top - bottom), reach(low).max(reach(high)));
    let share = (steep + (gap - steep) * steep / (reach(low) + reach(high))).min(gap) as i32;
    if reach(low) > reach(high) { bottom + share } else { top - share }
}

/// The height of each column of a stretch, which starts at `entry` and ends at `exit`.
pub fn heights(land: &Landscape, stretch: Stretch, entry: i32, exit: i32) -> Vec<i32> {
    let biome = &land.biomes[stretch.biome];
    let flats = flats(biome, stretch.width, &mut land.seed.named("flats").at(stretch.start, 0));
    let steps = flats.len() as i32 - 1;
    // Only a neighbour that is otherwise out of reach makes it steeper than its own slope.
    let slope = biome.def.slope.max(((exit - entry).abs() + steps - 1) / steps.max(1));

    let mut heights = Vec::with_capacity(stretch.width as usize);
    let mut height = entry;
    for (steps_left, width) in (0..=steps).rev().zip(flats) {
        if !heights.is_empty() {
            let wanted = wanted_height(biome, stretch, heights.len() as i32 + width / 2, entry, exit);
            let slack = slope.saturating_mul(steps_left).min(i32::MAX / 2);
            height = wanted.clamp(height - slope, height + slope).clamp(exit - slack, exit + slack);
        }
        heights.extend(std::iter::repeat_n(height, width as usize));
    }
    heights
}

/// The widths of the level runs that fill a stretch: at least two, if it has two columns.
fn flats(biome: &Biome, width: i32, random: &mut Stream) -> Vec<i32> {
    let mut flats = Vec::new();
    let mut left = width;
    while left > 0 {
        let drawn = random.within(biome.def.flat);
        let is_last = left - drawn < biome.def.flat.low();
        let flat = match (is_last, flats.is_empty()) {
            (true, true) => (left + 1) / 2,
            (true, false) => left,
            (false, _) => drawn,
        };
        flats.push(flat);
        left -= flat;
    }
    flats
}

/// The biome's hills, eased into the heights at its two ends.
fn wanted_height(biome: &Biome, stretch: Stretch, column: i32, entry: i32, exit: i32) -> i32 {
    let (low, high) = (f64::from(biome.height.low()), f64::from(biome.height.high()));
    let hills = low + (high - low) * biome.hills.along(stretch.start + column);
    let (border, distance) = if column < stretch.width / 2 { (entry, column) } else { (exit, stretch.width - column) };
    let border = f64::from(border);
    let ramp = (2.0 * ((low + high) / 2.0 - border).abs() / biome.steepness()).min(f64::from(stretch.width) / 2.0);
    let along = (f64::from(distance) / ramp.max(1.0)).min(1.0);
    (border + (hills - border) * along * (3.0 - 2.0 * along) * along + 0.5) as i32
}
