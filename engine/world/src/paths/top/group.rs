//! One search for many walkers, which runs backwards from their goal until it has met them all.

use super::grid::{DIRECTIONS, Grid, step};
use crate::paths::Path;
use crate::paths::search::{EVERY_WAY, Edge, Graph, Search, step_length};
use crate::{CellPos, CellRect};

/// The graph with every move turned round.
struct Backwards<'a, 'b> {
    grid: &'a mut Grid<'b>,
    /// Holds every start.
    starts: CellRect,
    window: CellRect,
}

impl Graph for Backwards<'_, '_> {
    fn edges(&mut self, from: CellPos, _: u8, edges: &mut Vec<Edge>) {
        let (weight, ways_in) = (u64::from(self.grid.weight(from)), self.grid.ways_in(from));
        for direction in 0..DIRECTIONS.len() {
            let to = step(from, direction + DIRECTIONS.len() / 2);
            if ways_in >> direction & 1 == 1 && self.window.contains(to) {
                edges.push(Edge { to, cost: step_length(direction % 2 == 1) * weight, headings: EVERY_WAY });
            }
        }
    }

    fn estimate(&self, from: CellPos) -> u64 {
        self.grid.least_cost(from, self.starts)
    }
}

/// The cheapest path into the goal from each start, or `None` where there is none. `is_hopeless` only saves work: it
/// may be true only of a start that has no path.
pub fn gather(
    search: &mut Search,
    grid: &mut Grid,
    starts: &[CellPos],
    (goal, window): (CellRect, CellRect),
    is_hopeless: impl Fn(CellPos) -> bool,
) -> Vec<Option<Path>> {
    let around = starts.iter().map(|&start| CellRect::from(start)).reduce(CellRect::union).unwrap_or(goal);
    let ends: Vec<_> = goal.cells().filter(|&cell| grid.is_open(cell)).collect();
    search.begin(window, ends);
    let mut graph = Backwards { grid, starts: around, window };
    let path_from = |&start: &CellPos| {
        if goal.contains(start) {
            return Some(super::fill_in(graph.grid, &[start]));
        }
        if !window.contains(start) || is_hopeless(start) {
            return None;
        }
        let mut cells = search.settle(&mut graph, start)?;
        cells.reverse();
        Some(super::fill_in(graph.grid, &cells))
    };
    starts.iter().map(path_from).collect()
}
