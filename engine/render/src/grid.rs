//! A copy of the cells on and near the screen, in one array.

use tilewright_world::{CellPos, CellRect};

use crate::look::LookId;
use crate::tiles::{Around, NEIGHBOURS};

#[derive(Clone, Copy, Default)]
pub struct Piece {
    pub look: LookId,
    pub variant: u8,
}

#[derive(Clone, Copy, Default)]
pub struct Spot {
    /// The back wall, or from above the top of the ground.
    pub back: Piece,
    /// The block among the bodies, or from above the cover.
    pub front: Piece,
    /// From above: how many blocks the ground is high.
    pub height: u8,
    /// From above: how many of them are liquid, and what lies under those.
    pub depth: u8,
    pub bed: LookId,
}

/// Which piece of a spot.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Front,
    /// The back, from the side. Opaque walls all join each other, or the sky would show between them.
    Wall,
    /// The back, from above.
    Ground,
}

impl Depth {
    #[inline]
    pub fn of(self, spot: &Spot) -> Piece {
        if self == Depth::Front { spot.front } else { spot.back }
    }
}

/// Rows run from the top, as on the screen.
pub struct Grid {
    pub rect: CellRect,
    pub spots: Vec<Spot>,
    pub width: usize,
}

impl Grid {
    /// Empty cells. `spots` only lends its memory.
    pub fn new(rect: CellRect, mut spots: Vec<Spot>) -> Grid {
        spots.clear();
        spots.resize(rect.area() as usize, Spot::default());
        Grid { rect, spots, width: (rect.max.x - rect.min.x + 1) as usize }
    }

    #[inline]
    pub fn index(&self, cell: CellPos) -> usize {
        index_in(self.rect, cell)
    }

    pub fn cell(&self, index: usize) -> CellPos {
        CellPos::new(self.rect.min.x + (index % self.width) as i32, self.rect.max.y - (index / self.width) as i32)
    }

    /// A cell's neighbours, in the order of an `Around`'s bits. It must not be on the grid's edge.
    #[inline]
    pub fn neighbours(&self, index: usize) -> [&Spot; 8] {
        let rows = [index - self.width, index, index + self.width].map(|middle| &self.spots[middle - 1..middle + 2]);
        std::array::from_fn(|bit| &rows[(NEIGHBOURS[bit][1] + 1) as usize][(NEIGHBOURS[bit][0] + 1) as usize])
    }
}

/// A cell's place among those of a rectangle, in rows from the top.
#[inline]
pub fn index_in(rect: CellRect, cell: CellPos) -> usize {
    (rect.max.y - cell.y) as usize * (rect.max.x - rect.min.x + 1) as usize + (cell.x - rect.min.x) as usize
}

/// Those of a cell's neighbours that pass a test.
#[inline]
pub fn those(neighbours: &[&Spot], mut passes: impl FnMut(&Spot) -> bool) -> Around {
    neighbours.iter().enumerate().fold(0, |set, (bit, spot)| set | Around::from(passes(spot)) << bit)
}
