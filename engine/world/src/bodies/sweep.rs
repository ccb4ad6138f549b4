//! Boxes on the grid, moved one axis at a time.

use super::Probe;
use crate::terrain::flags::{SOLID, WAIT};
use crate::{CellPos, CellRect};

/// A box that reaches less than this far into a cell is not in it, so rounding never snags one on a seam.
pub(crate) const SKIN: f64 = 1e-4;
/// No body goes further than this, in cells, in one tick.
const MAX_TRAVEL: f64 = 1024.0;
/// How far, in cells, a body caught in blocks looks for a way out.
const ESCAPE_RANGE: i32 = 8;

/// The cell of a coordinate, after rounding it to a millionth: one addition puts it in fixed point. Good to ±2³¹.
#[inline(always)]
fn cell_of(coordinate: f64) -> i32 {
    const FIXED_POINT: f64 = (3u64 << 31) as f64;
    ((coordinate + FIXED_POINT).to_bits() >> 20) as i32 ^ i32::MIN
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    pub centre: [f64; 2],
    pub half: [f64; 2],
}

/// A row or column of cells that a box is about to enter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub axis: usize,
    /// 1 or -1.
    pub direction: i32,
    pub min: [i32; 2],
    pub max: [i32; 2],
}

impl Line {
    pub fn cells(self) -> impl Iterator<Item = CellPos> {
        CellRect { min: CellPos::new(self.min[0], self.min[1]), max: CellPos::new(self.max[0], self.max[1]) }.cells()
    }

    /// Pointing back at the box.
    pub fn normal(self) -> [i8; 2] {
        let back = -self.direction as i8;
        if self.axis == 0 { [back, 0] } else { [0, back] }
    }
}

impl Aabb {
    /// The first cell that it is in, on each axis.
    #[inline(always)]
    pub fn min(&self) -> [i32; 2] {
        [cell_of(self.centre[0] - self.half[0] + SKIN), cell_of(self.centre[1] - self.half[1] + SKIN)]
    }

    /// The last cell that it is in, on each axis.
    #[inline(always)]
    pub fn max(&self) -> [i32; 2] {
        [cell_of(self.centre[0] + self.half[0] - SKIN), cell_of(self.centre[1] + self.half[1] - SKIN)]
    }

    pub fn cells(&self) -> CellRect {
        let (min, max) = (self.min(), self.max());
        CellRect { min: CellPos::new(min[0], min[1]), max: CellPos::new(max[0], max[1]) }
    }

    pub fn cell(&self) -> CellPos {
        CellPos::containing(self.centre[0], self.centre[1])
    }

    #[inline(always)]
    pub fn flags(&self, probe: &mut Probe) -> u8 {
        probe.flags_in(self.min(), self.max())
    }

    /// Moves along an axis until `stops` gives flags for a line of cells, and then ends touching that line.
    #[inline(always)]
    pub fn sweep(&mut self, axis: usize, distance: f64, mut stops: impl FnMut(Line) -> u8) -> Option<(Line, u8)> {
        if distance == 0.0 {
            return None;
        }
        let sign = 1f64.copysign(distance);
        let direction = if distance > 0.0 { 1 } else { -1 };
        let edge = self.centre[axis] + sign * self.half[axis];
        let (mut at, last) = (cell_of(edge - sign * SKIN), cell_of(edge + distance));
        while (last - at) * direction > 0 {
            at += direction;
            let mut line = Line { axis, direction, min: self.min(), max: self.max() };
            (line.min[axis], line.max[axis]) = (at, at);
            let flags = stops(line);
            if flags != 0 {
                self.centre[axis] = f64::from(at + i32::from(direction < 0)) - sign * self.half[axis];
                return Some((line, flags));
            }
        }
        self.centre[axis] += distance;
        None
    }

    /// Puts a box that is in solid cells in a free place nearby, trying upward first, and says whether it found one.
    #[cold]
    pub fn escape(&mut self, probe: &mut Probe) -> bool {
        let walls = probe.rules.bounds;
        let mut start = *self;
        for (axis, (min, max)) in [(walls.min.x, walls.max.x), (walls.min.y, walls.max.y)].into_iter().enumerate() {
            let (low, high) = (f64::from(min) + self.half[axis], f64::from(max) + 1.0 - self.half[axis]);
            start.centre[axis] = if low <= high { self.centre[axis].clamp(low, high) } else { self.centre[axis] };
        }
        let shifted = |axis: usize, cells: i32| {
            let mut moved = start;
            moved.centre[axis] = match cells > 0 {
                true => f64::from(start.min()[axis] + cells) + start.half[axis],
                false => f64::from(start.max()[axis] + 1 + cells) - start.half[axis],
            };
            moved
        };
        // Upward has a head start of the box's height, which is what it takes to clear a block at its head.
        let lead = start.max()[1] - start.min()[1] + 1;
        let up_first = (1..=lead).map(|cells| shifted(1, cells));
        let rings = (1..=ESCAPE_RANGE).flat_map(|cells| {
            let mut sides = [shifted(0, -cells), shifted(0, cells)];
            if sides[1].centre[0] - start.centre[0] < start.centre[0] - sides[0].centre[0] {
                sides.reverse();
            }
            [shifted(1, lead + cells), sides[0], sides[1], shifted(1, -cells)]
        });
        let mut places = std::iter::once(start).chain(up_first).chain(rings);
        let free = places.find(|place| place.flags(probe) & (SOLID | WAIT) == 0);
        *self = free.unwrap_or(*self);
        free.is_some()
    }
}

/// Splits a move into equal strides of at most a cell, so that going one axis at a time keeps to the straight line.
#[inline(always)]
pub(crate) fn strides(travel: [f64; 2]) -> (u32, [f64; 2]) {
    if (travel[0].abs() <= 1.0) & (travel[1].abs() <= 1.0) {
        return (1, travel);
    }
    let longest = travel[0].abs().max(travel[1].abs());
    let count = longest.min(MAX_TRAVEL).ceil();
    (count as u32, travel.map(|distance| distance * (MAX_TRAVEL / longest).min(1.0) / count))
}
