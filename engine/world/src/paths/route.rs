//! One question, answered the same way in either view.

use super::Path;
use super::pockets::{Pocket, Pockets};
use super::search::{Graph, Miss, Search};
use crate::{CellPos, CellRect};

/// After each of these numbers of nodes, a search checks whether its goal is walled in with fewer cells than that.
const PATIENCE: [usize; 2] = [48, 1024];

/// The world as one kind of walker finds it.
pub trait Terrain: Graph {
    /// Prepares the graph for a search.
    fn aim(&mut self, start: CellPos, goal: CellRect, window: CellRect);

    /// Whether a path could end in a cell.
    fn is_open(&mut self, cell: CellPos) -> bool;

    /// Enough of the cells that one move leads to for a flood to find all that can be reached within the window.
    fn exits(&mut self, from: CellPos, window: CellRect, visit: impl FnMut(CellPos));

    /// A quick proof that nothing leads from `start` to the goal, from a look at `most` cells. It may miss one.
    fn is_walled_in(&mut self, _start: CellPos, _goal: CellRect, _most: usize) -> bool {
        false
    }

    /// The path through the nodes that a search found at some cost.
    fn path(&mut self, nodes: Vec<CellPos>, cost: u64) -> Path;
}

pub struct Router<'a, T> {
    pub search: &'a mut Search,
    pub pockets: &'a mut Pockets,
    pub terrain: T,
}

/// Where a path starts and ends.
#[derive(Clone, Copy)]
pub struct Trip {
    pub start: CellPos,
    pub target: CellPos,
    /// The cells of the window in which it may end. There may be none.
    pub goal: CellRect,
    pub window: CellRect,
}

impl<T: Terrain> Router<'_, T> {
    /// With `closest`, an unreachable goal gives the way to the reachable cell that is nearest to the target.
    pub fn find(&mut self, trip: Trip, closest: bool) -> Option<Path> {
        self.pockets.update(&mut self.terrain);
        let path = self.reach(trip.start, trip.goal, trip.window);
        path.or_else(|| closest.then(|| self.approach(trip)).flatten())
    }

    fn reach(&mut self, start: CellPos, goal: CellRect, window: CellRect) -> Option<Path> {
        let Router { search, pockets, terrain } = self;
        terrain.aim(start, goal, window);
        if !goal.contains(start)
            && (!goal.cells().any(|cell| terrain.is_open(cell)) || pockets.separating(start, goal, window).is_some())
        {
            return None;
        }
        search.begin(window, [start]);
        let mut checks = PATIENCE.into_iter();
        let found = loop {
            let patience = checks.next().unwrap_or(usize::MAX);
            let found = search.run(terrain, goal, patience as u64);
            if found != Err(Miss::OutOfPatience) || terrain.is_walled_in(start, goal, patience) {
                break found;
            }
        };
        if found == Err(Miss::Unreachable) {
            pockets.remember(terrain, start, window);
        }
        found.ok().map(|(nodes, cost)| terrain.path(nodes, cost))
    }

    fn approach(&mut self, Trip { start, target, goal, window }: Trip) -> Option<Path> {
        if self.pockets.separating(start, goal, window).is_none() {
            self.pockets.remember(&mut self.terrain, start, window);
        }
        // A pocket may hold more than can be reached. If its nearest cell can be, that is the true nearest too.
        let guess = self.pockets.separating(start, goal, window).and_then(|cells| cells.nearest(target, start, window));
        let path = guess.and_then(|cell| self.reach(start, cell.into(), window)).or_else(|| {
            let cell = Pocket::around(&mut self.terrain, start, window).cells.nearest(target, start, window)?;
            self.reach(start, cell.into(), window)
        });
        path.map(|path| Path { arrives: false, ..path })
    }
}
