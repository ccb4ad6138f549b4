//! The world's questions about paths, and what it remembers between them.

use std::collections::VecDeque;

use tilewright_content::defs::View;

use super::cell_set::CellSet;
use super::pockets::Pockets;
use super::route::{Router, Terrain, Trip};
use super::search::Search;
use super::side::{self, Ledges};
use super::top::{self, Grid, Ground, Jumps};
use super::{DEFAULT_RANGE, MAX_RANGE, Map, Path, PathQuery, Walker};
use crate::error::Result;
use crate::terrain::within_limit;
use crate::{CellPos, CellRect, World};

/// How many kinds of walker are remembered.
const KEPT_WALKERS: usize = 8;

/// What it remembers makes it faster, and never changes an answer.
#[derive(Default)]
pub(crate) struct PathFinder {
    search: Search,
    /// For each kind of walker that has asked lately, latest first.
    memories: Vec<Memory>,
}

struct Memory {
    walker: Walker,
    /// Empty from the side.
    ground: Ground,
    pockets: Pockets,
}

impl PathFinder {
    /// Must be told of every change to a block or to a cell's flags.
    #[inline]
    pub fn touch(&mut self, cells: CellRect) {
        for memory in &mut self.memories {
            memory.ground.touch(cells);
            memory.pockets.touch(cells);
        }
    }

    /// For when any cell may have changed.
    pub fn forget(&mut self) {
        self.memories.clear();
    }

    fn recall(&mut self, world: &World, walker: Walker) -> (&mut Search, &mut Memory) {
        let walker = walker.within_limits(world.view());
        let known = self.memories.iter().position(|memory| memory.walker == walker).unwrap_or_else(|| {
            let pockets = Pockets::new(if world.view() == View::Side { side::influence(walker) } else { 1 });
            self.memories.truncate(KEPT_WALKERS - 1);
            self.memories.push(Memory { walker, ground: Ground::new(world.palette(), walker), pockets });
            self.memories.len() - 1
        });
        self.memories[..=known].rotate_right(1);
        (&mut self.search, &mut self.memories[0])
    }
}

impl World {
    /// The cheapest path, if there is one within range.
    pub fn find_path(&mut self, query: &PathQuery) -> Result<Option<Path>> {
        within_limit(query.to)?;
        let Some(window) = self.window(query.from, query.range)? else { return Ok(None) };
        let view = self.view();
        self.with_memory(query.walker, |search, Memory { walker, ground, pockets }, map| match view {
            View::Top => {
                let terrain = Jumps::new(Grid::new(ground, map), window);
                Router { search, pockets, terrain }.find(trip(query.from, query.to, query, window), query.closest)
            }
            View::Side => {
                let mut terrain = Ledges::new(map, *walker, window);
                let (start, target) = (terrain.settle(query.from)?, terrain.settle(query.to).unwrap_or(query.to));
                Router { search, pockets, terrain }.find(trip(start, target, query, window), query.closest)
            }
        })
    }

    /// A cheapest path from each start, in place of the query's `from`. From above they share one search, whose range
    /// is measured from the first.
    pub fn find_paths(&mut self, starts: &[CellPos], query: &PathQuery) -> Result<Vec<Option<Path>>> {
        starts.iter().chain([&query.to]).try_for_each(|&cell| within_limit(cell))?;
        let mut paths = vec![None; starts.len()];
        if let (View::Top, &[first, _, ..]) = (self.view(), starts)
            && let Some(window) = self.window(first, query.range)?
        {
            paths = self.with_memory(query.walker, |search, Memory { ground, pockets, .. }, map| {
                let mut terrain = Jumps::new(Grid::new(ground, map), window);
                pockets.update(&mut terrain);
                let goal = trip(first, query.to, query, window).goal;
                let is_hopeless = |start| pockets.separating(start, goal, window).is_some();
                top::gather(search, &mut terrain.grid, starts, (goal, window), is_hopeless)
            })?;
        }
        // Whoever is left is out of the first one's range, or cut off, which its own search then remembers.
        for (path, &from) in paths.iter_mut().zip(starts).filter(|(path, _)| path.is_none()) {
            *path = self.find_path(&PathQuery { from, ..*query })?;
        }
        Ok(paths)
    }

    /// Of the cells that a walker can reach from `from`, the one fewest moves away that is accepted.
    pub fn reachable(
        &mut self,
        from: CellPos,
        walker: Walker,
        range: Option<u32>,
        accept: impl FnMut(CellPos) -> bool,
    ) -> Result<Option<CellPos>> {
        let Some(window) = self.window(from, range)? else { return Ok(None) };
        let view = self.view();
        self.with_memory(walker, |_, Memory { walker, ground, .. }, map| match view {
            View::Top => spread(&mut Jumps::new(Grid::new(ground, map), window), from, window, accept),
            View::Side => {
                let mut terrain = Ledges::new(map, *walker, window);
                let start = terrain.settle(from)?;
                spread(&mut terrain, start, window, accept)
            }
        })
    }

    /// How many nodes all searches so far have explored. It is a measure of work, and no part of the state.
    pub fn path_work(&self) -> u64 {
        self.paths.search.expanded
    }

    /// The cells that a search may visit, or `None` if it starts outside the world.
    fn window(&self, from: CellPos, range: Option<u32>) -> Result<Option<CellRect>> {
        within_limit(from)?;
        let is_small = self.view() == View::Top && self.rules.all_active;
        let range = range.unwrap_or(if is_small { MAX_RANGE } else { DEFAULT_RANGE }).min(MAX_RANGE);
        let window = CellRect::from(from).grown(range as i32).intersection(self.bounds());
        Ok(window.contains(from).then_some(window))
    }

    fn with_memory<T>(&mut self, walker: Walker, work: impl FnOnce(&mut Search, &mut Memory, Map) -> T) -> Result<T> {
        let (mut finder, mut failure) = (std::mem::take(&mut self.paths), None);
        let (search, memory) = finder.recall(self, walker);
        let answer = work(search, memory, Map::new(self, &mut failure));
        if failure.is_some() {
            finder.forget();
        }
        self.paths = finder;
        failure.map_or(Ok(answer), Err)
    }
}

fn trip(start: CellPos, target: CellPos, query: &PathQuery, window: CellRect) -> Trip {
    let goal = CellRect::from(target).grown(query.within.min(MAX_RANGE) as i32).intersection(window);
    Trip { start, target, goal, window }
}

fn spread(
    terrain: &mut impl Terrain,
    start: CellPos,
    window: CellRect,
    mut accept: impl FnMut(CellPos) -> bool,
) -> Option<CellPos> {
    let (mut seen, mut queue) = (CellSet::default(), VecDeque::from([start]));
    seen.insert(start);
    while let Some(cell) = queue.pop_front() {
        if terrain.is_open(cell) && accept(cell) {
            return Some(cell);
        }
        terrain.exits(cell, window, |next| queue.extend(seen.insert(next).then_some(next)));
    }
    None
}
