//! The spatial index: entities' centres, sorted into squares. It is built when first asked after bodies have moved.

use std::ops::ControlFlow;

use super::Entity;
use crate::coords::floor;

/// A square is 4 cells wide and high.
const SQUARE_SHIFT: u32 = 2;
/// Entities spawned or teleported since the grid was built are looked at one by one, up to this many.
const MAX_LOOSE: usize = 128;

#[derive(Default)]
pub(super) struct Grid {
    built: bool,
    /// Where each bucket's entries start, and then where the last one's end. Far-apart squares share a bucket.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    loose: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    position: [f64; 2],
    row: i32,
    slot: u32,
}

#[inline]
fn square(position: [f64; 2]) -> [i32; 2] {
    position.map(|coordinate| floor(coordinate) >> SQUARE_SHIFT)
}

/// The squares of a row go to consecutive buckets, so a search reads each row as one run.
#[inline]
fn bucket([x, y]: [i32; 2], buckets: usize) -> usize {
    ((y as u32).wrapping_mul(0x9e37_79b9) >> 8).wrapping_add(x as u32) as usize & (buckets - 1)
}

impl Grid {
    pub fn forget(&mut self) {
        self.built = false;
    }

    /// Notes that an entity is new or has moved.
    pub fn loosen(&mut self, list: &mut [Entity], slot: usize) {
        if self.built && !std::mem::replace(&mut list[slot].loose, true) {
            self.loose.push(slot as u32);
            self.built = self.loose.len() <= MAX_LOOSE;
        }
    }

    pub fn build(&mut self, list: &mut [Entity]) {
        if std::mem::replace(&mut self.built, true) {
            return;
        }
        let buckets = list.len().next_power_of_two().max(64);
        self.loose.clear();
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        for entity in list.iter_mut() {
            entity.loose = false;
            self.starts[bucket(square(entity.position), buckets)] += 1;
        }
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        self.entries.resize(list.len(), Entry::default());
        for (slot, entity) in list.iter().enumerate().rev() {
            let square = square(entity.position);
            let start = &mut self.starts[bucket(square, buckets)];
            *start -= 1;
            self.entries[*start as usize] = Entry { position: entity.position, row: square[1], slot: slot as u32 };
        }
    }

    /// Visits each entity whose centre is in a rectangle, once. Right after tidying and building, and for a rectangle
    /// under 128 cells each way, the order depends only on the positions and ids of those visited.
    #[inline]
    pub fn visit<'a>(
        &self,
        list: &'a [Entity],
        min: [f64; 2],
        max: [f64; 2],
        mut visit: impl FnMut(&'a Entity) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let inside = |[x, y]: [f64; 2]| (x >= min[0]) & (x <= max[0]) & (y >= min[1]) & (y <= max[1]);
        let is_found = |entity: &&Entity| entity.alive && inside(entity.position);
        let (low, high) = (square(min), square(max));
        let [width, height] = [0, 1].map(|axis| (high[axis] - low[axis] + 1).max(0) as usize);
        let buckets = self.starts.len().saturating_sub(1);
        if !self.built || width > buckets || height > buckets || (width.max(height) > 33 && width * height > buckets) {
            return list.iter().filter(is_found).try_for_each(visit);
        }
        for row in low[1]..=high[1] {
            let first = bucket([low[0], row], buckets);
            let wrapped = (first + width).saturating_sub(buckets);
            for (from, to) in [(first, first + width - wrapped), (0, wrapped)] {
                for entry in &self.entries[self.starts[from] as usize..self.starts[to] as usize] {
                    if (entry.row == row) & inside(entry.position) {
                        let entity = &list[entry.slot as usize];
                        if entity.alive && !entity.loose {
                            visit(entity)?;
                        }
                    }
                }
            }
        }
        let loose = self.loose.iter().map(|&slot| &list[slot as usize]);
        loose.filter(is_found).try_for_each(visit)
    }
}
