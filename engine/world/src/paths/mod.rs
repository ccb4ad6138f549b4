//! Paths: one search, over a graph that differs by view.

mod cell_set;
mod finder;
mod map;
mod pockets;
mod route;
mod search;
mod side;
#[cfg(test)]
mod tests;
mod top;

use tilewright_content::defs::{BodyDef, MovesOn, View};

pub(crate) use self::finder::PathFinder;
use self::map::Map;
use crate::CellPos;

/// No path strays further than this from its start, along either axis.
pub const MAX_RANGE: u32 = 1024;
/// The range of a search from the side or in an endless world, unless it asks for another.
pub const DEFAULT_RANGE: u32 = 128;

/// What the one who takes a path can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Walker {
    pub moves_on: MovesOn,
    /// How many cells it can go up in one move: by a step from above, by a jump from the side.
    pub climb: u8,
    /// How many cells it will go down in one move.
    pub drop: u8,
    /// From the side: the widest gap that it leaps.
    pub leap: u8,
    /// From the side: whether it climbs ladders.
    pub ladders: bool,
    /// From the side: the columns and rows that its body needs.
    pub size: [u8; 2],
    /// From above: whether it moves in eight directions or in four.
    pub diagonal: bool,
}

impl Walker {
    /// From the side, the limits of `climb` and `leap`, and of `drop`.
    pub const MAX_JUMP: u8 = 16;
    pub const MAX_DROP: u8 = 64;

    /// What a body can do unless a script says otherwise.
    pub fn new(view: View, body: &BodyDef) -> Walker {
        let BodyDef { moves_on, climb, drop, .. } = *body;
        let walker = Walker { moves_on, climb, drop, leap: 0, ladders: false, size: [1, 1], diagonal: true };
        match view {
            View::Top => walker,
            View::Side => Walker {
                moves_on: if body.gravity == 0.0 && moves_on == MovesOn::Land { MovesOn::Air } else { moves_on },
                climb: 1,
                drop: 4,
                leap: 1,
                size: body.size.map(|side| (side.ceil() as u8).max(1)),
                ..walker
            },
        }
    }

    fn within_limits(self, view: View) -> Walker {
        match view {
            View::Top => Walker { leap: 0, ladders: false, size: [1, 1], ..self },
            View::Side => Walker {
                climb: self.climb.min(Walker::MAX_JUMP),
                leap: self.leap.min(Walker::MAX_JUMP),
                drop: self.drop.min(Walker::MAX_DROP),
                size: self.size.map(|side| side.max(1)),
                ..self
            },
        }
    }
}

/// A question for the path finder.
#[derive(Clone, Copy, Debug)]
pub struct PathQuery {
    pub from: CellPos,
    pub to: CellPos,
    pub walker: Walker,
    /// The path may end this many cells from `to`, along each axis.
    pub within: u32,
    /// How far from `from` the path may go, along each axis.
    pub range: Option<u32>,
    /// Whether a goal that cannot be reached gives the way to the nearest cell that can.
    pub closest: bool,
}

impl PathQuery {
    pub fn new(from: CellPos, to: CellPos, walker: Walker) -> PathQuery {
        PathQuery { from, to, walker, within: 0, range: None, closest: false }
    }
}

/// The cheapest way from one cell to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// From the start to the goal. From above they are neighbours; from the side, the cells that the feet rest in.
    pub cells: Vec<CellPos>,
    pub cost: f64,
    /// False if it only gets as close as it can.
    pub arrives: bool,
}
