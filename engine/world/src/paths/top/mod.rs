//! Paths from above.

mod grid;
mod group;
mod jumps;

use std::f64::consts::SQRT_2;

use self::grid::{DIRECTIONS, step};
pub use self::grid::{Grid, Ground};
pub use self::group::gather;
pub use self::jumps::Jumps;
use super::Path;
use super::cell_set::CellSet;
use super::route::Terrain;
use super::search::UNIT_WEIGHT;
use crate::{CellPos, CellRect};

/// Floods take only these directions: a diagonal move is possible only where two straight ones would do.
const STRAIGHT_DIRECTIONS: [usize; 4] = [0, 2, 4, 6];

impl Terrain for Jumps<'_> {
    fn aim(&mut self, start: CellPos, goal: CellRect, window: CellRect) {
        self.set_course(start, goal, window);
    }

    fn is_open(&mut self, cell: CellPos) -> bool {
        self.grid.is_open(cell)
    }

    fn exits(&mut self, from: CellPos, window: CellRect, visit: impl FnMut(CellPos)) {
        let links = self.grid.links(from);
        let open = STRAIGHT_DIRECTIONS.into_iter().filter(|&direction| links.leads(direction));
        open.map(|direction| step(from, direction)).filter(|&cell| window.contains(cell)).for_each(visit);
    }

    fn is_walled_in(&mut self, start: CellPos, goal: CellRect, most: usize) -> bool {
        let mut leading = CellSet::default();
        let mut frontier: Vec<_> = goal.cells().take(most).filter(|&cell| leading.insert(cell)).collect();
        while let Some(cell) = frontier.pop() {
            if cell == start || leading.count() >= most {
                return false;
            }
            for direction in STRAIGHT_DIRECTIONS {
                let before = step(cell, direction + DIRECTIONS.len() / 2);
                if self.grid.links(before).leads(direction) && leading.insert(before) {
                    frontier.push(before);
                }
            }
        }
        true
    }

    fn path(&mut self, corners: Vec<CellPos>, _: u64) -> Path {
        fill_in(&mut self.grid, &corners)
    }
}

/// The path through every cell of the straight and diagonal lines between some corners.
fn fill_in(grid: &mut Grid, corners: &[CellPos]) -> Path {
    let mut cells = Vec::with_capacity(corners.len());
    cells.push(corners[0]);
    let mut weights = [0u64; 2];
    for pair in corners.windows(2) {
        let (mut cell, end) = (pair[0], pair[1]);
        let (dx, dy) = ((end.x - cell.x).signum(), (end.y - cell.y).signum());
        while cell != end {
            cell = cell.offset(dx, dy);
            cells.push(cell);
            weights[usize::from(dx != 0 && dy != 0)] += u64::from(grid.weight(cell));
        }
    }
    let [straight, diagonal] = weights.map(|weight| weight as f64 / f64::from(UNIT_WEIGHT));
    Path { cells, cost: straight + diagonal * SQRT_2, arrives: true }
}
