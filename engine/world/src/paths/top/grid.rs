//! The terrain as one kind of walker finds it, worked out a cell at a time as searches ask.

use rustc_hash::FxHashMap;
use tilewright_content::defs::MovesOn;

use super::jumps::goes_straight_on;
use crate::paths::search::{STRAIGHT, UNIT_WEIGHT, gap, octile, weight};
use crate::paths::{Map, Walker};
use crate::{BlockId, CHUNK_AREA, CHUNK_SIZE, CellPos, CellRect, Chunk, ChunkPos, Palette, flags};

/// Anticlockwise from the east, so the odd ones are diagonal.
pub const DIRECTIONS: [(i32, i32); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// The neighbour in one of [`DIRECTIONS`], whose numbers wrap around.
#[inline]
pub fn step(cell: CellPos, direction: usize) -> CellPos {
    let (dx, dy) = DIRECTIONS[direction % DIRECTIONS.len()];
    cell.offset(dx, dy)
}

/// All is forgotten before a search if more chunks than this are known.
const KEPT_TILES: usize = 2048;
const UNREAD: u32 = 0;
const CLOSED: u32 = u32::MAX;

/// The ways out of a cell.
#[derive(Clone, Copy, Default)]
pub struct Links(u16);

impl Links {
    const KNOWN: u16 = 1 << 8;
    const PLAIN: u16 = 1 << 9;

    /// One bit for each of [`DIRECTIONS`].
    #[inline]
    pub fn moves(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub fn leads(self, direction: usize) -> bool {
        self.moves() >> direction & 1 == 1
    }

    /// Whether the cell is open, and each of its neighbours is either closed or just like it.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.0 & Links::PLAIN != 0
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Footing {
    weight: u32,
    height: u8,
}

struct Tile {
    links: [Links; CHUNK_AREA],
    /// 0 until it is known.
    ways_in: [u8; CHUNK_AREA],
    weights: [u32; CHUNK_AREA],
    heights: [u8; CHUNK_AREA],
    /// For each straight direction and each line of cells along it, a bit for each cell in which a jump is known to
    /// have nothing to do but go on. The lowest bit is the first cell met.
    lanes: [[u32; CHUNK_SIZE as usize]; 4],
}

/// A cell's line and bit among the lanes of a straight direction.
#[inline(always)]
fn lane(cell: CellPos, direction: usize) -> (usize, i32) {
    const LAST: i32 = CHUNK_SIZE - 1;
    let (along, across) = if direction & 2 == 0 { (cell.x, cell.y) } else { (cell.y, cell.x) };
    ((across & LAST) as usize, if direction & 4 == 0 { along & LAST } else { !along & LAST })
}

impl Tile {
    fn set_links(&mut self, cell: CellPos, links: Links) {
        self.links[cell.index()] = links;
        for (direction, lanes) in (0..).step_by(2).zip(&mut self.lanes) {
            let (line, bit) = lane(cell, direction);
            lanes[line] = lanes[line] & !(1 << bit) | u32::from(goes_straight_on(links, direction)) << bit;
        }
    }
}

/// What has been worked out so far.
pub struct Ground {
    walker: Walker,
    /// No cell weighs less.
    least_weight: u32,
    tiles: Vec<Box<Tile>>,
    numbers: FxHashMap<ChunkPos, usize>,
}

impl Ground {
    pub fn new(palette: &Palette, walker: Walker) -> Ground {
        let blocks = (1..palette.names().len()).map(|id| palette.props(BlockId(id as u16)));
        let least = blocks.filter(|block| !block.cover).map(|block| weight(block.walk_cost));
        let least_weight = least.filter(|_| walker.moves_on != MovesOn::Air).fold(UNIT_WEIGHT, u32::min);
        Ground { walker, least_weight, tiles: Vec::new(), numbers: FxHashMap::default() }
    }

    pub fn touch(&mut self, cells: CellRect) {
        let around = cells.grown(1);
        for chunk in around.chunks() {
            let Some(&number) = self.numbers.get(&chunk) else { continue };
            let tile = &mut self.tiles[number];
            for cell in chunk.rect().intersection(around).cells() {
                tile.set_links(cell, Links::default());
                // Each move into a cell depends only on cells beside it.
                tile.ways_in[cell.index()] = 0;
                if cells.contains(cell) {
                    tile.weights[cell.index()] = UNREAD;
                }
            }
        }
    }
}

/// The ground together with the map that fills it in.
pub struct Grid<'a> {
    ground: &'a mut Ground,
    map: Map<'a>,
    /// The tile used last.
    latest: (ChunkPos, usize),
}

impl<'a> Grid<'a> {
    pub fn new(ground: &'a mut Ground, map: Map<'a>) -> Self {
        if ground.tiles.len() > KEPT_TILES {
            ground.tiles.clear();
            ground.numbers.clear();
        }
        Grid { ground, map, latest: (ChunkPos::new(i32::MAX, 0), 0) }
    }

    /// A cost that no way from a cell into a rectangle undercuts.
    #[inline]
    pub fn least_cost(&self, from: CellPos, to: CellRect) -> u64 {
        let (dx, dy) = gap(from, to);
        let length = if self.ground.walker.diagonal { octile(dx, dy) } else { u64::from(dx + dy) * STRAIGHT };
        length * u64::from(self.ground.least_weight)
    }

    #[inline(always)]
    fn tile(&mut self, cell: CellPos) -> &mut Tile {
        if self.latest.0 != cell.chunk() {
            self.find_tile(cell.chunk());
        }
        &mut self.ground.tiles[self.latest.1]
    }

    fn find_tile(&mut self, chunk: ChunkPos) {
        let Ground { tiles, numbers, .. } = &mut *self.ground;
        self.latest = (chunk, *numbers.entry(chunk).or_insert_with(|| add_tile(tiles)));
    }

    fn footing(&mut self, cell: CellPos) -> Footing {
        let index = cell.index();
        if self.tile(cell).weights[index] == UNREAD {
            let walker = self.ground.walker;
            let footing = self.map.chunk(cell).map(|(chunk, palette)| read(chunk, index, palette, walker));
            let footing = footing.unwrap_or(Footing { weight: CLOSED, height: 0 });
            let tile = self.tile(cell);
            (tile.weights[index], tile.heights[index]) = (footing.weight, footing.height);
        }
        let tile = self.tile(cell);
        Footing { weight: tile.weights[index], height: tile.heights[index] }
    }

    /// What it costs to enter an open cell.
    #[inline]
    pub fn weight(&mut self, cell: CellPos) -> u32 {
        match self.tile(cell).weights[cell.index()] {
            UNREAD => self.footing(cell).weight,
            weight => weight,
        }
    }

    pub fn is_open(&mut self, cell: CellPos) -> bool {
        self.weight(cell) != CLOSED
    }

    #[inline(always)]
    pub fn links(&mut self, cell: CellPos) -> Links {
        let links = self.tile(cell).links[cell.index()];
        if links.0 == 0 { self.link(cell) } else { links }
    }

    /// A bit for each of [`DIRECTIONS`] in which a move ends in this cell.
    #[inline]
    pub fn ways_in(&mut self, cell: CellPos) -> u8 {
        let known = self.tile(cell).ways_in[cell.index()];
        if known != 0 {
            return known;
        }
        let leads = |&direction: &usize| self.links(step(cell, direction + DIRECTIONS.len() / 2)).leads(direction);
        let ways = (0..DIRECTIONS.len()).filter(leads).fold(0, |ways, direction| ways | 1 << direction);
        self.tile(cell).ways_in[cell.index()] = ways;
        ways
    }

    /// How many cells in a row, from this one to the edge of its chunk, a straight jump is known to pass through.
    #[inline(always)]
    pub fn clear_run(&mut self, cell: CellPos, direction: usize) -> u32 {
        let (line, bit) = lane(cell, direction);
        (self.tile(cell).lanes[direction / 2 % 4][line] >> bit).trailing_ones()
    }

    #[cold]
    fn link(&mut self, cell: CellPos) -> Links {
        let Walker { climb, drop, diagonal, .. } = self.ground.walker;
        let here = self.footing(cell);
        let around = DIRECTIONS.map(|(dx, dy)| self.footing(cell.offset(dx, dy)));
        let steps = |from: Footing, to: Footing| {
            to.weight != CLOSED
                && to.height.saturating_sub(from.height) <= climb
                && from.height.saturating_sub(to.height) <= drop
        };
        let mut links = Links::KNOWN;
        for (direction, &there) in around.iter().enumerate() {
            let passes = |side: usize| steps(here, around[side % 8]) && steps(around[side % 8], there);
            if steps(here, there)
                && (direction % 2 == 0 || (diagonal && passes(direction + 1) && passes(direction + 7)))
            {
                links |= 1 << direction;
            }
        }
        if diagonal && here.weight != CLOSED && around.iter().all(|&there| there == here || there.weight == CLOSED) {
            links |= Links::PLAIN;
        }
        self.tile(cell).set_links(cell, Links(links));
        Links(links)
    }
}

#[cold]
fn add_tile(tiles: &mut Vec<Box<Tile>>) -> usize {
    tiles.push(Box::new(Tile {
        links: [Links::default(); _],
        ways_in: [0; _],
        weights: [UNREAD; _],
        heights: [0; _],
        lanes: [[0; _]; _],
    }));
    tiles.len() - 1
}

fn read(chunk: &Chunk, index: usize, palette: &Palette, walker: Walker) -> Footing {
    let (flags, stack) = (chunk.flags()[index], chunk.stacks()[index]);
    let is_open = flags & flags::SOLID == 0
        && match walker.moves_on {
            MovesOn::Land => flags & flags::LIQUID == 0,
            MovesOn::Liquid => flags & flags::LIQUID != 0,
            MovesOn::Both | MovesOn::Air => true,
        };
    let (weight, height) = match walker.moves_on {
        MovesOn::Air => (UNIT_WEIGHT, 0),
        _ => (weight(stack.walk_cost(palette)), stack.height),
    };
    Footing { weight: if is_open { weight } else { CLOSED }, height }
}
