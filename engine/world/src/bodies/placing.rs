//! Finding room for a body.

use std::collections::BTreeSet;

use tilewright_content::defs::{BodyDef, View};

use super::Aabb;
use crate::error::{Result, finite};
use crate::paths::Walker;
use crate::{CellPos, CellRect, Footing, World, WorldError, can_step};

/// How far, along each axis, it looks for room.
const RANGE: i32 = 32;

impl World {
    /// The nearest place to a point where an entity of a type, or else a body of one cell, would stand clear of blocks
    /// and of other bodies, and to which it could walk from there. From above, the point may be in a building or a tree.
    pub fn nearest_free(&mut self, point: [f64; 2], kind: Option<&str>) -> Result<Option<[f64; 2]>> {
        finite("the position", point)?;
        let start = CellPos::containing(point[0], point[1]);
        self.check_inside(start)?;
        let kind = kind.map(|name| self.kinds.defined(name).ok_or_else(|| WorldError::UnknownEntityType(name.into())));
        let body = kind.transpose()?.and_then(|kind| self.kinds[kind].body.clone()).unwrap_or_default();
        match self.rules.view {
            View::Top => self.room_from_above(point, &body),
            View::Side => self.room_from_the_side(start, &body),
        }
    }

    /// Spreads through the region from its edge, always from the cell that is nearest to the point.
    fn room_from_above(&mut self, point: [f64; 2], body: &BodyDef) -> Result<Option<[f64; 2]>> {
        let start = CellPos::containing(point[0], point[1]);
        let window = CellRect::from(start).grown(RANGE).intersection(self.rules.bounds);
        let rank = |cell: CellPos| (crate::routes::distance(cell.centre(), point).to_bits(), cell);
        let mut seen = rustc_hash::FxHashSet::from_iter([start]);
        let mut frontier = BTreeSet::from([rank(start)]);
        let building = self.footprints.covering(start);
        let size = body.size.map(|side| side.ceil());
        while let Some((_, cell)) = frontier.pop_first() {
            let here = self.footing(cell)?;
            let centre = [f64::from(cell.x) + size[0] / 2.0, f64::from(cell.y) + size[1] / 2.0];
            if self.suits(Aabb { centre, half: body.size.map(|side| side / 2.0) }, body)?
                && self.overlapping(centre, body.size)?.is_empty()
            {
                return Ok(Some(centre));
            }
            for next in cell.neighbours().into_iter().filter(|&next| window.contains(next)) {
                let passes =
                    building.is_some_and(|area| area.contains(next)) || can_step(body, here, self.footing(next)?);
                if passes && seen.insert(next) {
                    frontier.insert(rank(next));
                }
            }
        }
        Ok(None)
    }

    fn footing(&mut self, cell: CellPos) -> Result<Footing> {
        Ok(Footing { flags: self.flags(cell)?, height: self.stack(cell)?.height })
    }

    /// Whether every cell under a box is of the body's element, and within a step of the first.
    fn suits(&mut self, aabb: Aabb, body: &BodyDef) -> Result<bool> {
        let first = self.footing(aabb.cells().min)?;
        aabb.cells().cells().try_fold(true, |all, cell| {
            let footing = self.footing(cell)?;
            Ok(all && footing.suits(body) && can_step(body, first, footing))
        })
    }

    fn room_from_the_side(&mut self, start: CellPos, body: &BodyDef) -> Result<Option<[f64; 2]>> {
        let walker = Walker::new(View::Side, body);
        let mut places = Vec::new();
        self.reachable(start, walker, Some(RANGE as u32), |feet| {
            places.push([f64::from(feet.x) + f64::from(walker.size[0]) / 2.0, f64::from(feet.y) + body.size[1] / 2.0]);
            false
        })?;
        for place in places {
            if self.overlapping(place, body.size)?.is_empty() {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}
