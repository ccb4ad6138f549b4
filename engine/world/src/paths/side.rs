//! Paths from the side: walking, jumping, dropping, climbing, swimming and flying.
//!
//! A node is the cell that holds the bottom left of the body, where it fits and something holds it up.

use tilewright_content::defs::MovesOn;

use super::route::Terrain;
use super::search::{DIAGONAL, EVERY_WAY, Edge, Graph, STRAIGHT, UNIT_WEIGHT, gap, octile, weight};
use super::{Map, Path, Walker};
use crate::flags::{CLIMBABLE, LIQUID, PLATFORM, SOLID};
use crate::{BODY_LAYER, CellPos, CellRect};

/// What a jump costs on top of its length, so that walking is preferred.
const JUMP: u64 = DIAGONAL - STRAIGHT;

pub struct Ledges<'a> {
    map: Map<'a>,
    walker: Walker,
    window: CellRect,
    goal: CellRect,
    exits: Vec<Edge>,
}

/// How far from a changed block the moves out of a cell can change.
pub fn influence(walker: Walker) -> i32 {
    let Walker { climb, drop, leap, size: [width, height], .. } = walker;
    i32::from(climb.max(drop).max(leap)) + i32::from(width.max(height)) + 2
}

impl<'a> Ledges<'a> {
    pub fn new(map: Map<'a>, walker: Walker, window: CellRect) -> Self {
        Ledges { map, walker, window, goal: window, exits: Vec::new() }
    }

    #[inline]
    fn is(&mut self, cell: CellPos, flags: u8) -> bool {
        self.map.flags(cell) & flags != 0
    }

    fn fits(&mut self, feet: CellPos) -> bool {
        let [width, height] = self.walker.size.map(i32::from);
        let mut body = CellRect { min: feet, max: feet.offset(width - 1, height - 1) }.cells();
        self.window.contains(feet) && body.all(|cell| !self.is(cell, SOLID))
    }

    fn has_floor(&mut self, feet: CellPos) -> bool {
        (0..self.walker.size[0]).any(|dx| self.is(feet.offset(dx.into(), -1), SOLID | PLATFORM))
    }

    /// Whether it can move in any direction from here.
    fn floats(&mut self, feet: CellPos) -> bool {
        self.walker.moves_on == MovesOn::Air || self.is(feet, LIQUID | (u8::from(self.walker.ladders) * CLIMBABLE))
    }

    fn rests(&mut self, feet: CellPos) -> bool {
        self.has_floor(feet) || self.floats(feet)
    }

    /// Where a body that fits at `feet` comes to rest, if that is at most `drop` cells down.
    fn fall(&mut self, feet: CellPos, drop: i32) -> Option<CellPos> {
        let lowest = (feet.y - drop).max(self.window.min.y);
        (lowest..=feet.y).rev().map(|y| CellPos::new(feet.x, y)).find(|&cell| self.rests(cell))
    }

    /// Where a body comes to rest that covers a cell.
    pub fn settle(&mut self, cell: CellPos) -> Option<CellPos> {
        let [width, height] = self.walker.size.map(i32::from);
        let centred = cell.offset(-(width - 1) / 2, 0);
        let mut places = (0..height).flat_map(|dy| [0, -1, 1].map(|dx| centred.offset(dx * i32::from(width > 1), -dy)));
        let feet = places.find(|&feet| self.fits(feet))?;
        self.fall(feet, Walker::MAX_DROP.into())
    }

    fn add(&mut self, from: CellPos, to: CellPos, extra: u64, edges: &mut Vec<Edge>) {
        let is_wet = self.is(to, LIQUID);
        let suits = match self.walker.moves_on {
            // One that has fallen in may swim out.
            MovesOn::Land | MovesOn::Air => !is_wet || self.is(from, LIQUID),
            MovesOn::Liquid => is_wet,
            MovesOn::Both => true,
        };
        if suits {
            let length = octile(from.x.abs_diff(to.x), from.y.abs_diff(to.y)) + extra;
            let walk_cost = self.map.chunk(to).map_or(1.0, |(chunk, palette)| {
                palette.props(chunk.cells().block(to.index(), BODY_LAYER)).walk_cost.max(1.0)
            });
            edges.push(Edge { to, cost: length * u64::from(weight(walk_cost)), headings: EVERY_WAY });
        }
    }

    /// Along the ground or off an edge, and up and down where there is no floor in the way.
    fn walk(&mut self, from: CellPos, edges: &mut Vec<Edge>) {
        let floats = self.floats(from);
        for (dx, dy) in [(1, 0), (-1, 0), (0, -1), (0, 1), (1, 1), (-1, 1), (1, -1), (-1, -1)] {
            let next = from.offset(dx, dy);
            let to = match (dx, dy) {
                (_, 0) | (0, -1) if self.fits(next) => self.fall(next, i32::from(self.walker.drop) + dy),
                _ if floats
                    && [next, from.offset(dx, 0), from.offset(0, dy)].into_iter().all(|cell| self.fits(cell)) =>
                {
                    self.floats(next).then_some(next)
                }
                _ => None,
            };
            if let Some(to) = to {
                self.add(from, to, 0, edges);
            }
        }
    }

    /// Straight up, and then perhaps one cell sideways onto a ledge.
    fn jump(&mut self, from: CellPos, edges: &mut Vec<Edge>) {
        for rise in 1..=self.walker.climb.into() {
            if !self.fits(from.offset(0, rise)) {
                return;
            }
            for to in [0, 1, -1].map(|dx| from.offset(dx, rise)) {
                if self.fits(to) && self.rests(to) {
                    self.add(from, to, JUMP, edges);
                }
            }
        }
    }

    /// Over a gap, in an arc that peaks one cell above the higher end.
    fn leap(&mut self, from: CellPos, dx: i32, edges: &mut Vec<Edge>) {
        let mut headroom = i32::from(self.walker.climb);
        for across in 0..=i32::from(self.walker.leap) {
            let over = from.offset(across * dx, 0);
            headroom = (0..=headroom).take_while(|&rise| self.fits(over.offset(0, rise))).count() as i32 - 1;
            if headroom < 1 {
                return;
            }
            if across == 0 {
                continue;
            }
            if self.has_floor(over) {
                return;
            }
            for rise in 0..headroom {
                let beyond = over.offset(dx, rise);
                let drop = if rise == 0 { self.walker.drop.into() } else { 0 };
                if self.fits(beyond)
                    && self.fits(beyond.offset(0, 1))
                    && let Some(to) = self.fall(beyond, drop)
                {
                    self.add(from, to, 2 * JUMP, edges);
                }
            }
        }
    }
}

impl Graph for Ledges<'_> {
    fn edges(&mut self, from: CellPos, _: u8, edges: &mut Vec<Edge>) {
        self.walk(from, edges);
        if matches!(self.walker.moves_on, MovesOn::Land | MovesOn::Both) {
            self.jump(from, edges);
            if self.has_floor(from) && !self.floats(from) {
                self.leap(from, 1, edges);
                self.leap(from, -1, edges);
            }
        }
    }

    fn estimate(&self, from: CellPos) -> u64 {
        let (dx, dy) = gap(from, self.goal);
        octile(dx, dy) * u64::from(UNIT_WEIGHT)
    }
}

impl Terrain for Ledges<'_> {
    fn aim(&mut self, _: CellPos, goal: CellRect, window: CellRect) {
        (self.goal, self.window) = (goal, window);
    }

    fn is_open(&mut self, cell: CellPos) -> bool {
        self.fits(cell) && self.rests(cell)
    }

    fn exits(&mut self, from: CellPos, window: CellRect, visit: impl FnMut(CellPos)) {
        self.window = window;
        let mut edges = std::mem::take(&mut self.exits);
        self.edges(from, EVERY_WAY, &mut edges);
        edges.drain(..).map(|edge| edge.to).for_each(visit);
        self.exits = edges;
    }

    fn path(&mut self, cells: Vec<CellPos>, cost: u64) -> Path {
        Path { cells, cost: cost as f64 / (STRAIGHT * u64::from(UNIT_WEIGHT)) as f64, arrives: true }
    }
}
