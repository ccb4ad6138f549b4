//! Jump point search on weighted ground.
//!
//! Where a cell's neighbourhood is plain, many equally cheap paths cross it, and only those that take their diagonal
//! steps first are followed, a whole line at a time. Any other cell is a node that is explored in every direction.

use super::grid::{DIRECTIONS, Grid, Links};
use crate::paths::search::{EVERY_WAY, Edge, Graph, gap, step_length};
use crate::{CellPos, CellRect};

/// A line stops after at most this many cells, so that open country is not read to the horizon.
const LONGEST_JUMP: u32 = 96;

/// For each direction of arrival in a plain cell, and each set of moves out of it, the moves worth taking.
static HEADINGS: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (direction, moves) = (entry / 256, entry as u8);
        // Turned so that the arrival is bit 0.
        let turned = moves.rotate_right(direction as u32);
        let mut wanted: u8 = if direction % 2 == 1 { 0b1000_0011 } else { 1 };
        // Going straight, a side opens up where the cell behind it was closed.
        if direction % 2 == 0 && turned & 0b0000_1100 == 0b0000_0100 {
            wanted |= 0b0000_0110;
        }
        if direction % 2 == 0 && turned & 0b0110_0000 == 0b0100_0000 {
            wanted |= 0b1100_0000;
        }
        table[direction][entry % 256] = wanted.rotate_left(direction as u32) & moves;
        entry += 1;
    }
    table
};

#[inline]
pub fn goes_straight_on(links: Links, direction: usize) -> bool {
    links.is_plain() && HEADINGS[direction][usize::from(links.moves())] == 1 << direction
}

pub struct Jumps<'a> {
    pub grid: Grid<'a>,
    goal: CellRect,
    window: CellRect,
    longest: u32,
}

impl<'a> Jumps<'a> {
    pub fn new(grid: Grid<'a>, window: CellRect) -> Self {
        Jumps { grid, goal: window, window, longest: LONGEST_JUMP }
    }

    pub fn set_course(&mut self, start: CellPos, goal: CellRect, window: CellRect) {
        let (dx, dy) = gap(start, goal);
        (self.goal, self.window, self.longest) = (goal, window, dx.max(dy).clamp(2, LONGEST_JUMP));
    }

    /// How many cells of a straight line come before the goal, the window's edge and the end of the longest jump.
    #[inline]
    fn uneventful_steps(&self, from: CellPos, direction: usize) -> u32 {
        // The first and last steps that are within a rectangle along the line, and whether the line is level with it.
        let span = |CellRect { min, max }: CellRect| {
            let (at, low, high, is_level) = match direction & 2 {
                0 => (from.x, min.x, max.x, (min.y..=max.y).contains(&from.y)),
                _ => (from.y, min.y, max.y, (min.x..=max.x).contains(&from.x)),
            };
            if direction & 4 == 0 { (low - at, high - at, is_level) } else { (at - high, at - low, is_level) }
        };
        let (first, last, is_level) = span(self.goal);
        let before_goal = if is_level && last > 0 { first - 1 } else { i32::MAX };
        (before_goal.min(span(self.window).1).max(0) as u32).min(self.longest - 1)
    }

    /// Follows a line from a cell that may leave that way. Gives the first cell at which something can happen, how
    /// many steps away it is and where to go from it, or `None` for a dead end.
    fn jump<const IS_DIAGONAL: bool>(&mut self, from: CellPos, direction: usize) -> Option<(CellPos, u32, u8)> {
        let (dx, dy) = DIRECTIONS[direction];
        let (onward, table) = (1 << direction, &HEADINGS[direction]);
        let (mut cell, mut steps) = (from, 0);
        let uneventful = if IS_DIAGONAL { 0 } else { self.uneventful_steps(from, direction) };
        loop {
            if steps < uneventful {
                let run =
                    self.grid.clear_run(CellPos::new(cell.x + dx, cell.y + dy), direction).min(uneventful - steps);
                (cell, steps) = (CellPos::new(cell.x + dx * run as i32, cell.y + dy * run as i32), steps + run);
            }
            (cell, steps) = (CellPos::new(cell.x + dx, cell.y + dy), steps + 1);
            if !self.window.contains(cell) {
                return None;
            }
            let links = self.grid.links(cell);
            if !links.is_plain() {
                return Some((cell, steps, EVERY_WAY));
            }
            let headings = table[usize::from(links.moves())];
            let mut branches = |side: usize| headings >> side & 1 == 1 && self.jump::<false>(cell, side).is_some();
            let forks = if IS_DIAGONAL {
                branches((direction + 1) % 8) || branches(direction - 1)
            } else {
                headings & !onward != 0
            };
            if forks || steps == self.longest || self.goal.contains(cell) {
                // The search takes a node with no heading for one that it has dealt with.
                return Some((cell, steps, headings | onward));
            }
            if headings & onward == 0 {
                return None;
            }
        }
    }
}

impl Graph for Jumps<'_> {
    fn edges(&mut self, from: CellPos, headings: u8, edges: &mut Vec<Edge>) {
        let links = self.grid.links(from);
        let mut directions = links.moves() & headings;
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize;
            directions &= directions - 1;
            let (dx, dy) = DIRECTIONS[direction];
            let next = CellPos::new(from.x + dx, from.y + dy);
            let landing = match (links.is_plain(), direction % 2) {
                (false, _) => self.window.contains(next).then_some((next, 1, EVERY_WAY)),
                (true, 0) => self.jump::<false>(from, direction),
                (true, _) => self.jump::<true>(from, direction),
            };
            if let Some((to, steps, headings)) = landing {
                // All the cells of a line weigh the same, since all but the last are plain.
                let length = u64::from(steps) * step_length(direction % 2 == 1);
                edges.push(Edge { to, cost: length * u64::from(self.grid.weight(next)), headings });
            }
        }
    }

    #[inline]
    fn estimate(&self, from: CellPos) -> u64 {
        self.grid.least_cost(from, self.goal)
    }
}
