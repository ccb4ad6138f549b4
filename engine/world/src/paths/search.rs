//! A* over the cells of a window, for any view's graph.
//!
//! Costs are whole numbers, so that ties are exact and every machine breaks them alike.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{CHUNK_AREA, CellPos, CellRect};

/// The length of a straight step, and of a diagonal one.
pub const STRAIGHT: u64 = 1 << 16;
pub const DIAGONAL: u64 = 92_682;
/// The weight of a walk cost of 1.
pub const UNIT_WEIGHT: u32 = 10_000;
/// Every direction: what a node is explored in when nothing is known to be pointless.
pub const EVERY_WAY: u8 = u8::MAX;

/// No more pages than this are kept from one search to the next.
const KEPT_PAGES: usize = 512;
const NO_PAGE: u32 = u32::MAX;

/// A walk cost as a whole number. It is never 0, so that no path wanders for free.
pub fn weight(walk_cost: f64) -> u32 {
    ((walk_cost * f64::from(UNIT_WEIGHT) + 0.5) as u32).clamp(1, u32::MAX - 1)
}

#[inline]
pub fn step_length(is_diagonal: bool) -> u64 {
    if is_diagonal { DIAGONAL } else { STRAIGHT }
}

/// The length of the shortest way in eight directions.
#[inline]
pub fn octile(dx: u32, dy: u32) -> u64 {
    u64::from(dx.abs_diff(dy)) * STRAIGHT + u64::from(dx.min(dy)) * DIAGONAL
}

/// How far a cell is from a rectangle, along each axis.
#[inline]
pub fn gap(cell: CellPos, rect: CellRect) -> (u32, u32) {
    let along = |at: i32, min: i32, max: i32| at.abs_diff(at.max(min).min(max));
    (along(cell.x, rect.min.x, rect.max.x), along(cell.y, rect.min.y, rect.max.y))
}

pub struct Edge {
    pub to: CellPos,
    pub cost: u64,
    /// The directions worth exploring from `to`, having come this way. Their meaning is the graph's.
    pub headings: u8,
}

pub trait Graph {
    /// Adds the edges that leave a cell in the given directions and end within the window.
    fn edges(&mut self, from: CellPos, headings: u8, edges: &mut Vec<Edge>);

    /// A cost that the way to the goal cannot undercut.
    fn estimate(&self, from: CellPos) -> u64;
}

#[derive(Clone, Copy, Default)]
struct Node {
    cost: u64,
    parent: u32,
    /// The search that last reached it. For any other, the rest is meaningless.
    round: u16,
    /// The directions that have been asked for at this cost, and those of them that are still to explore.
    asked: u8,
    pending: u8,
}

/// A search's memory, kept between searches so that none pays to clear it.
#[derive(Default)]
pub struct Search {
    /// Pages of one chunk's nodes each.
    nodes: Vec<Node>,
    /// The bottom left cell of each page in use.
    origins: Vec<CellPos>,
    /// The page of each of the window's chunks, row by row.
    pages: Vec<u32>,
    corner: CellPos,
    pages_across: i32,
    round: u16,
    /// The estimated total in the high half; then the estimate that is left, so that ties go deep; then the node.
    open: BinaryHeap<Reverse<u128>>,
    edges: Vec<Edge>,
    /// How many nodes all searches have expanded.
    pub expanded: u64,
}

/// Why a search ended without a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    Unreachable,
    OutOfPatience,
}

impl Search {
    /// Starts a search. The window must hold the starts.
    pub fn begin(&mut self, window: CellRect, starts: impl IntoIterator<Item = CellPos>) {
        self.round = self.round.wrapping_add(1);
        if self.round == 0 || self.nodes.len() > KEPT_PAGES * CHUNK_AREA {
            (self.nodes, self.round) = (Vec::new(), 1);
        }
        let (first, last) = (window.min.chunk(), window.max.chunk());
        (self.corner, self.pages_across) = (first.origin(), last.x - first.x + 1);
        self.pages.clear();
        self.pages.resize(window.chunk_count() as usize, NO_PAGE);
        self.origins.clear();
        self.open.clear();
        for start in starts {
            let index = self.index(start);
            self.nodes[index as usize] =
                Node { cost: 0, parent: index, round: self.round, asked: EVERY_WAY, pending: EVERY_WAY };
            self.open.push(Reverse(index.into()));
        }
    }

    /// Goes on for up to `patience` nodes. Gives the nodes of the cheapest way into `goal`, and its cost.
    pub fn run(&mut self, graph: &mut impl Graph, goal: CellRect, patience: u64) -> Result<(Vec<CellPos>, u64), Miss> {
        for _ in 0..patience {
            let index = self.next().ok_or(Miss::Unreachable)?;
            if goal.contains(self.cell(index)) {
                return Ok((self.trace(index), self.nodes[index as usize].cost));
            }
            self.expand(graph, index);
        }
        Err(Miss::OutOfPatience)
    }

    /// Goes on until the cheapest way to a cell is known, if it is not already, and gives its nodes.
    pub fn settle(&mut self, graph: &mut impl Graph, cell: CellPos) -> Option<Vec<CellPos>> {
        let wanted = self.index(cell);
        loop {
            let node = self.nodes[wanted as usize];
            if node.round == self.round && node.pending == 0 {
                return Some(self.trace(wanted));
            }
            let index = self.next()?;
            self.expand(graph, index);
        }
    }

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let mut open = std::iter::from_fn(|| self.open.pop()).map(|entry| entry.0 as u32);
        open.find(|&index| self.nodes[index as usize].pending != 0)
    }

    #[inline]
    fn expand(&mut self, graph: &mut impl Graph, index: u32) {
        let node = &mut self.nodes[index as usize];
        let (cost, headings) = (node.cost, std::mem::take(&mut node.pending));
        self.expanded += 1;
        let mut edges = std::mem::take(&mut self.edges);
        graph.edges(self.cell(index), headings, &mut edges);
        for edge in edges.drain(..) {
            self.relax(graph, index, cost.saturating_add(edge.cost), &edge);
        }
        self.edges = edges;
    }

    #[inline]
    fn relax(&mut self, graph: &impl Graph, parent: u32, cost: u64, edge: &Edge) {
        let index = self.index(edge.to);
        let node = &mut self.nodes[index as usize];
        if node.round != self.round || cost < node.cost {
            *node = Node { cost, parent, round: self.round, asked: edge.headings, pending: edge.headings };
        } else if cost == node.cost && edge.headings & !node.asked != 0 {
            // An equally good way in from another side opens other ways out.
            node.pending |= edge.headings & !node.asked;
            node.asked |= edge.headings;
        } else {
            return;
        }
        let estimate = graph.estimate(edge.to);
        let left = (estimate / STRAIGHT).min(u32::MAX.into());
        self.open
            .push(Reverse(u128::from(cost.saturating_add(estimate)) << 64 | u128::from(left << 32 | u64::from(index))));
    }

    #[inline]
    fn index(&mut self, cell: CellPos) -> u32 {
        let chunk = CellPos::new(cell.x - self.corner.x, cell.y - self.corner.y).chunk();
        let page = &mut self.pages[(chunk.y * self.pages_across + chunk.x) as usize];
        if *page == NO_PAGE {
            *page = self.origins.len() as u32;
            self.origins.push(cell.chunk().origin());
            self.nodes.resize(self.nodes.len().max(self.origins.len() * CHUNK_AREA), Node::default());
        }
        *page * CHUNK_AREA as u32 + cell.index() as u32
    }

    #[inline]
    fn cell(&self, index: u32) -> CellPos {
        self.origins[index as usize / CHUNK_AREA].chunk().cell(index as usize % CHUNK_AREA)
    }

    fn trace(&self, last: u32) -> Vec<CellPos> {
        let parent = |&index: &u32| Some(self.nodes[index as usize].parent).filter(|&parent| parent != index);
        let mut cells: Vec<_> = std::iter::successors(Some(last), parent).map(|index| self.cell(index)).collect();
        cells.reverse();
        cells
    }
}
