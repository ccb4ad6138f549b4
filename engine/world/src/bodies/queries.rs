//! Questions that scripts ask about boxes and lines among blocks.

use tilewright_content::defs::{Shape, View};

use super::Aabb;
use crate::error::{Result, at_most, finite};
use crate::terrain::{flags, within_limit};
use crate::{BlockId, CellPos, EntityId, World, WorldError, side};

const MAX_RAY_LENGTH: u64 = 4096;

/// What a body is in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Medium {
    pub liquid: Option<BlockId>,
    /// The share of its height that is under the liquid. From above it is 0 or 1.
    pub depth: f64,
    /// Whether its box touches a climbable block.
    pub climbable: bool,
}

/// Where a ray met a solid cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    pub cell: CellPos,
    pub point: [f64; 2],
    /// Points out of the side that was hit. It is zero if the ray began in the cell.
    pub normal: [i8; 2],
    pub distance: f64,
}

impl World {
    /// Whether an entity of a type would be clear of solid blocks with its centre at a position.
    pub fn fits(&mut self, kind: &str, centre: [f64; 2]) -> Result<bool> {
        let kind = self.kinds.defined(kind).ok_or_else(|| WorldError::UnknownEntityType(kind.into()))?;
        finite("the position", centre)?;
        let cell = CellPos::containing(centre[0], centre[1]);
        within_limit(cell)?;
        let inside = self.rules.bounds.contains(cell);
        if !inside || self.kinds[kind].body.is_none() {
            return Ok(inside);
        }
        let cells = Aabb { centre, half: self.kinds[kind].half }.cells();
        if cells.intersection(self.rules.bounds) != cells {
            return Ok(false);
        }
        self.use_rect(cells)?;
        cells.cells().try_fold(true, |clear, cell| Ok(clear && !self.is_solid(cell)?))
    }

    /// Whether setting a block in a cell, with no z, would put something solid where a body is.
    pub fn would_trap(&mut self, cell: CellPos, block: BlockId) -> Result<bool> {
        let props = self.palette().props(block);
        let solid = props.shape == Shape::Solid && (self.rules.view == View::Side || props.cover);
        let bodies = self.overlapping(cell.centre(), [1.0; 2])?;
        Ok(solid && !bodies.is_empty())
    }

    /// What an entity is in now.
    pub fn medium(&mut self, id: EntityId) -> Result<Medium> {
        let entity = self.entity(id)?;
        let (centre, kind) = (entity.position(), entity.kind());
        let aabb = Aabb { centre, half: self.kinds[kind].half.map(|half| half.max(0.005)) };
        let cells = aabb.cells().intersection(self.rules.bounds);
        self.use_rect(cells)?;
        let climbable = cells.cells().try_fold(0, |all, cell| self.flags(cell).map(|flags| all | flags))?;
        let liquid = match self.rules.view {
            View::Side => side::immersion(aabb, &self.rules, |cell| self.chunk(cell.chunk())),
            View::Top => self
                .chunk(aabb.cell().chunk())
                .and_then(|chunk| chunk.liquid_from_above(aabb.cell(), &self.rules))
                .map(|liquid| (liquid, 1.0)),
        };
        Ok(Medium {
            liquid: liquid.map(|(liquid, _)| liquid),
            depth: liquid.map_or(0.0, |(_, depth)| depth),
            climbable: climbable & flags::CLIMBABLE != 0,
        })
    }

    /// The first solid cell on the line from one point to another.
    pub fn raycast(&mut self, from: [f64; 2], to: [f64; 2]) -> Result<Option<RayHit>> {
        finite("the position", [from[0], from[1], to[0], to[1]])?;
        within_limit(CellPos::containing(to[0], to[1]))?;
        let start = CellPos::containing(from[0], from[1]);
        within_limit(start)?;
        let delta = [to[0] - from[0], to[1] - from[1]];
        let length = (delta[0] * delta[0] + delta[1] * delta[1]).sqrt();
        at_most("the length of the ray", length as u64, MAX_RAY_LENGTH)?;

        let (mut at, mut normal, mut share) = ([start.x, start.y], [0; 2], 0.0);
        while share <= 1.0 {
            let cell = CellPos::new(at[0], at[1]);
            if self.is_solid(cell)? {
                let point = [0, 1].map(|axis| from[axis] + delta[axis] * share);
                return Ok(Some(RayHit { cell, point, normal, distance: length * share }));
            }
            let leaves = [0, 1].map(|axis| match delta[axis] {
                0.0 => f64::INFINITY,
                along => (f64::from(at[axis] + i32::from(along > 0.0)) - from[axis]) / along,
            });
            let axis = usize::from(leaves[1] < leaves[0]);
            let direction = if delta[axis] > 0.0 { 1 } else { -1 };
            at[axis] += direction;
            normal = [0; 2];
            normal[axis] = -direction as i8;
            share = leaves[axis].abs();
        }
        Ok(None)
    }
}
