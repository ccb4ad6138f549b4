//! Proofs that a goal cannot be reached, so that asking again does not flood the map again.

use super::cell_set::CellSet;
use super::route::Terrain;
use crate::{CellPos, CellRect};

const KEPT_POCKETS: usize = 16;
/// A smaller pocket is searched again as quickly as it is looked after.
const SMALLEST_KEPT: usize = 64;
/// A pocket is flooded this far beyond its search's window, so that it also serves searches that start nearby.
const SLACK: i32 = 32;
/// Once changes may have affected this many cells, the pockets are dropped instead of checked.
const MOST_AFFECTED: u64 = 1 << 17;

/// Cells from which no move leads to any other cell of the window.
pub struct Pocket {
    pub cells: CellSet,
    window: CellRect,
    /// Whether it may hold cells that have been cut off since it was flooded.
    is_stale: bool,
}

impl Pocket {
    /// Just the cells that can be reached from `start`.
    pub fn around(terrain: &mut impl Terrain, start: CellPos, window: CellRect) -> Pocket {
        let mut pocket = Pocket { cells: CellSet::default(), window, is_stale: false };
        pocket.cells.insert(start);
        pocket.flood(terrain, vec![start]);
        pocket
    }

    /// Adds all that can be reached from some of its cells.
    fn flood(&mut self, terrain: &mut impl Terrain, mut frontier: Vec<CellPos>) {
        while let Some(cell) = frontier.pop() {
            terrain.exits(cell, self.window, |next| frontier.extend(self.cells.insert(next).then_some(next)));
        }
    }
}

pub struct Pockets {
    pockets: Vec<Pocket>,
    /// How far from a changed block the moves out of a cell can change.
    influence: i32,
    affected: Vec<CellRect>,
    affected_cells: u64,
}

impl Pockets {
    pub fn new(influence: i32) -> Pockets {
        Pockets { pockets: Vec::new(), influence, affected: Vec::new(), affected_cells: 0 }
    }

    pub fn touch(&mut self, cells: CellRect) {
        if !self.pockets.is_empty() {
            let affected = cells.grown(self.influence);
            self.affected.push(affected);
            self.affected_cells = self.affected_cells.saturating_add(affected.area());
            if self.affected_cells > MOST_AFFECTED {
                *self = Pockets::new(self.influence);
            }
        }
    }

    /// A change may have opened a way out of a pocket, which then grows through it.
    pub fn update(&mut self, terrain: &mut impl Terrain) {
        if self.affected.is_empty() {
            return;
        }
        for pocket in &mut self.pockets {
            let near = self.affected.iter().flat_map(|cells| cells.intersection(pocket.window).cells());
            let frontier: Vec<_> = near.filter(|&cell| pocket.cells.contains(cell)).collect();
            pocket.is_stale |= !frontier.is_empty();
            pocket.flood(terrain, frontier);
        }
        self.affected.clear();
        self.affected_cells = 0;
    }

    /// Cells that hold all that can be reached from `start`, and no cell of the goal.
    pub fn separating(&self, start: CellPos, goal: CellRect, window: CellRect) -> Option<&CellSet> {
        let holding = self.pockets.iter().filter(|pocket| pocket.window.union(window) == pocket.window);
        let mut holding = holding.map(|pocket| &pocket.cells).filter(|cells| cells.contains(start));
        holding.find(|cells| !goal.cells().any(|cell| cells.contains(cell)))
    }

    /// Keeps all that can be reached from `start`, after a search from there has failed.
    pub fn remember(&mut self, terrain: &mut impl Terrain, start: CellPos, window: CellRect) {
        let pocket = Pocket::around(terrain, start, window.grown(SLACK));
        if pocket.cells.count() >= SMALLEST_KEPT {
            self.pockets.retain(|old| !(old.is_stale && old.cells.contains(start)));
            self.pockets.truncate(KEPT_POCKETS - 1);
            self.pockets.insert(0, pocket);
        }
    }
}
