//! Cells, chunks and rectangles. x runs right and y up.

/// A chunk is this many cells wide and high.
pub const CHUNK_SIZE: i32 = 32;
/// The number of cells in one layer of a chunk.
pub const CHUNK_AREA: usize = (CHUNK_SIZE * CHUNK_SIZE) as usize;
/// Coordinates stop at plus and minus this.
pub const COORDINATE_LIMIT: i32 = 1 << 30;

const CHUNK_SHIFT: u32 = CHUNK_SIZE.ilog2();

/// Rounds down. Unlike `f64::floor` it needs no library call on a baseline x86-64. It saturates, and NaN gives 0.
#[inline]
pub(crate) fn floor(number: f64) -> i32 {
    // Adding this leaves the nearest whole number in the low bits, sooner than a conversion does.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let number = number.clamp(i32::MIN.into(), i32::MAX.into());
    let rounded = number + ROUNDER;
    rounded.to_bits() as i32 - i32::from(rounded - ROUNDER > number)
}

/// The cell that covers [x, x+1) × [y, y+1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellPos {
    pub x: i32,
    pub y: i32,
}

impl CellPos {
    #[inline]
    pub const fn new(x: i32, y: i32) -> CellPos {
        CellPos { x, y }
    }

    /// The cell that holds a point. A point beyond the coordinate limit gives a cell that is outside every world.
    #[inline]
    pub fn containing(x: f64, y: f64) -> CellPos {
        CellPos { x: floor(x), y: floor(y) }
    }

    #[inline]
    pub fn centre(self) -> [f64; 2] {
        [f64::from(self.x) + 0.5, f64::from(self.y) + 0.5]
    }

    #[inline]
    pub const fn chunk(self) -> ChunkPos {
        ChunkPos { x: self.x >> CHUNK_SHIFT, y: self.y >> CHUNK_SHIFT }
    }

    /// Its place in a layer of its chunk: row by row from the bottom left.
    #[inline]
    pub const fn index(self) -> usize {
        ((self.y & (CHUNK_SIZE - 1)) << CHUNK_SHIFT | self.x & (CHUNK_SIZE - 1)) as usize
    }

    #[inline]
    pub const fn offset(self, dx: i32, dy: i32) -> CellPos {
        CellPos { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy) }
    }

    /// Below, left, right and above.
    #[inline]
    pub const fn neighbours(self) -> [CellPos; 4] {
        [self.offset(0, -1), self.offset(-1, 0), self.offset(1, 0), self.offset(0, 1)]
    }
}

/// A chunk, counted in chunks from the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChunkPos {
    pub x: i32,
    pub y: i32,
}

impl ChunkPos {
    #[inline]
    pub const fn new(x: i32, y: i32) -> ChunkPos {
        ChunkPos { x, y }
    }

    /// Its bottom left cell.
    #[inline]
    pub const fn origin(self) -> CellPos {
        CellPos { x: self.x << CHUNK_SHIFT, y: self.y << CHUNK_SHIFT }
    }

    /// The inverse of [`CellPos::index`].
    #[inline]
    pub const fn cell(self, index: usize) -> CellPos {
        self.origin().offset(index as i32 & (CHUNK_SIZE - 1), index as i32 >> CHUNK_SHIFT)
    }

    pub const fn rect(self) -> CellRect {
        CellRect { min: self.origin(), max: self.cell(CHUNK_AREA - 1) }
    }

    #[inline]
    pub const fn offset(self, dx: i32, dy: i32) -> ChunkPos {
        ChunkPos { x: self.x + dx, y: self.y + dy }
    }
}

/// As one word, which halves the cost of finding a chunk.
impl std::hash::Hash for ChunkPos {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.x as u32) << 32 | u64::from(self.y as u32));
    }
}

/// The cells from `min` to `max`, both included. It is empty when `max` is below or left of `min`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellRect {
    pub min: CellPos,
    pub max: CellPos,
}

impl CellRect {
    /// The rectangle with these opposite corners, in any order.
    pub fn spanning(a: CellPos, b: CellPos) -> CellRect {
        CellRect { min: CellPos::new(a.x.min(b.x), a.y.min(b.y)), max: CellPos::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The cells that a square around a point touches.
    pub fn around([x, y]: [f64; 2], radius: f64) -> CellRect {
        CellRect { min: CellPos::containing(x - radius, y - radius), max: CellPos::containing(x + radius, y + radius) }
    }

    #[inline]
    pub fn contains(self, cell: CellPos) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    pub fn is_empty(self) -> bool {
        self.max.x < self.min.x || self.max.y < self.min.y
    }

    pub fn area(self) -> u64 {
        let side = |min: i32, max: i32| (i64::from(max) - i64::from(min) + 1).max(0) as u64;
        side(self.min.x, self.max.x).saturating_mul(side(self.min.y, self.max.y))
    }

    pub fn grown(self, margin: i32) -> CellRect {
        CellRect { min: self.min.offset(-margin, -margin), max: self.max.offset(margin, margin) }
    }

    pub fn intersection(self, other: CellRect) -> CellRect {
        CellRect {
            min: CellPos::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: CellPos::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: CellRect) -> CellRect {
        CellRect {
            min: CellPos::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: CellPos::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// Row by row from the bottom left.
    pub fn cells(self) -> impl Iterator<Item = CellPos> {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| CellPos { x, y }))
    }

    /// The chunks that it touches, in the order of [`ChunkPos`].
    pub fn chunks(self) -> impl Iterator<Item = ChunkPos> {
        let (min, max) = self.chunk_corners();
        (min.x..=max.x).flat_map(move |x| (min.y..=max.y).map(move |y| ChunkPos { x, y }))
    }

    pub fn chunk_count(self) -> u64 {
        let (min, max) = self.chunk_corners();
        (max.x - min.x + 1) as u64 * (max.y - min.y + 1) as u64
    }

    fn chunk_corners(self) -> (ChunkPos, ChunkPos) {
        if self.is_empty() { (ChunkPos::new(1, 1), ChunkPos::new(0, 0)) } else { (self.min.chunk(), self.max.chunk()) }
    }

    /// The cells of a world of this width and height, where `None` is endless.
    pub fn of_world([width, height]: [Option<u32>; 2]) -> CellRect {
        let range = |size: Option<u32>| match size {
            Some(size) => (0, size.clamp(1, COORDINATE_LIMIT as u32) as i32 - 1),
            None => (-COORDINATE_LIMIT, COORDINATE_LIMIT - 1),
        };
        let (x, y) = (range(width), range(height));
        CellRect { min: CellPos::new(x.0, y.0), max: CellPos::new(x.1, y.1) }
    }
}

impl From<CellPos> for CellRect {
    fn from(cell: CellPos) -> CellRect {
        CellRect { min: cell, max: cell }
    }
}

/// An entity's number. The first is 1, and none is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u64);

#[cfg(test)]
mod tests {
    use super::floor;

    #[test]
    fn floor_agrees_with_the_standard_one() {
        let sizes = (-60..70).flat_map(|power| [1.0, 1.25, 1.5].map(|part| part * 2f64.powi(power)));
        for size in sizes.chain([0.0, 2_147_483_647.0, 2_147_483_646.5, f64::INFINITY, f64::NAN]) {
            for number in [size.next_down(), size, size.next_up()].into_iter().flat_map(|near| [near, -near]) {
                assert_eq!(floor(number), number.floor() as i32, "{number}");
            }
        }
    }
}
