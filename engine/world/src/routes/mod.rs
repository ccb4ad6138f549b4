//! Entities that make their own way to a goal.
//!
//! An order is only noted when it is given. [`World::follow_routes`] plans it, together with all others for the same
//! goal, and then sets the entity's velocity in each tick until it arrives or fails.

mod following;
mod planning;
mod stored;

use tilewright_content::defs::{MovesOn, View};

use crate::error::{Result, at_most, finite, not_negative};
use crate::paths::Walker;
use crate::terrain::within_limit;
use crate::{CellPos, Entity, EntityId, EntityKind, World, WorldError};

const MAX_SPEED: u64 = 1000;
const MAX_WITHIN: u64 = 256;

/// Where an entity is sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Point([f64; 2]),
    /// Wherever it goes.
    Entity(EntityId),
}

/// Where an entity is sent, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub goal: Goal,
    /// In cells per second, before walk costs.
    pub speed: f64,
    /// It arrives with its centre this near to a point, or its box this near to an entity's.
    pub within: f64,
    /// Whether it goes as near as it can to a goal that it cannot reach, and only then fails.
    pub closest: bool,
    pub walker: Walker,
    /// As [`PathQuery::range`](crate::paths::PathQuery::range).
    pub range: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    Planning,
    Moving,
    /// One of a crowd stays so after its order has ended, so that those who follow stop around it.
    Settled,
}

/// An order, and how far an entity has got with it. All of it is saved.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Route {
    pub order: Order,
    pub phase: Phase,
    pub path: Vec<CellPos>,
    /// The index of the cell that it heads for. Past the end of the path, it heads for `aim`.
    pub next: usize,
    /// Where the goal is or, when that is out of reach, the end of the path.
    pub aim: [f64; 2],
    /// Where the goal was when the path was planned.
    pub planned_for: [f64; 2],
    pub falls_short: bool,
    /// How many ticks ago the order was given.
    pub age: u32,
    /// The least that has been left to go at any check of its progress.
    pub least_left: f64,
    /// Where it and its aim were at the last check.
    pub checked_at: [[f64; 2]; 2],
    /// How many checks in a row have found no progress.
    pub stalls: u32,
    /// How many paths it has been given since its goal last moved.
    pub attempts: u32,
    /// For how many more ticks it squeezes past those who come the other way.
    pub squeeze: u32,
    /// Whether it touches one that has settled at the same goal.
    pub meets_settled: bool,
}

impl Route {
    fn new(order: Order, position: [f64; 2], aim: [f64; 2]) -> Route {
        Route {
            order,
            phase: Phase::Planning,
            path: Vec::new(),
            next: 0,
            aim,
            planned_for: aim,
            falls_short: false,
            age: 0,
            least_left: 0.0,
            checked_at: [position, aim],
            stalls: 0,
            attempts: 0,
            squeeze: 0,
            meets_settled: false,
        }
    }

    pub fn aim_cell(&self) -> CellPos {
        CellPos::containing(self.aim[0], self.aim[1])
    }

    /// Whether a body is between two cells of its path with nothing to push against, and so had better carry on.
    fn is_in_mid_air(&self, entity: &Entity, view: View) -> bool {
        let is_held = entity.on_ground || entity.in_liquid || entity.motion.climb || entity.motion.gravity <= 0.0;
        view == View::Side && !is_held && self.order.walker.moves_on != MovesOn::Air && self.next < self.path.len()
    }

    /// The middle of a cell of the path, and past its end the aim.
    pub fn waypoint(&self, index: usize) -> [f64; 2] {
        self.path.get(index).map_or(self.aim, |cell| cell.centre())
    }
}

/// What came of steering for one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Going,
    /// It is off its path, or the terrain has changed.
    Lost,
    /// It stands at the end of its path, and can get no nearer.
    AtEnd,
}

#[inline]
pub(crate) fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

impl Order {
    pub const DEFAULT_SPEED: f64 = 3.0;

    fn check(&self) -> Result<()> {
        not_negative("the speed", self.speed)?;
        at_most("the speed", self.speed as u64, MAX_SPEED)?;
        not_negative("`within`", self.within)?;
        at_most("`within`", self.within as u64, MAX_WITHIN)?;
        if let Goal::Point([x, y]) = self.goal {
            finite("the position", [x, y])?;
            within_limit(CellPos::containing(x, y))?;
        }
        Ok(())
    }
}

impl Entity {
    /// The order that it is carrying out.
    pub fn order(&self) -> Option<&Order> {
        self.route.as_ref().filter(|route| route.phase != Phase::Settled).map(|route| &route.order)
    }
}

impl World {
    /// The order that an entity gets when a script gives only a goal.
    pub fn plain_order(&mut self, id: EntityId, goal: Goal) -> Result<Order> {
        let kind = self.entity(id)?.kind();
        let body = self.kinds[kind].body.as_ref().filter(|body| !body.obstacle).ok_or(WorldError::CannotWalk(id))?;
        let walker = Walker::new(self.view(), body);
        Ok(Order { goal, speed: Order::DEFAULT_SPEED, within: 0.0, closest: false, walker, range: None })
    }

    /// Replaces an entity's order. The same goal again keeps the path that it has, so it is cheap to repeat.
    pub fn give_order(&mut self, id: EntityId, order: Order) -> Result<()> {
        self.plain_order(id, order.goal)?;
        order.check()?;
        let aim = match order.goal {
            Goal::Point(point) => point,
            Goal::Entity(target) => self.entity(target)?.position(),
        };
        let entity = self.entity_mut(id)?;
        let is_repeated = entity.order().is_some_and(|old| Order { speed: order.speed, ..*old } == order);
        match &mut entity.route {
            Some(route) if is_repeated => route.order = order,
            route => {
                // It keeps the old path until there is a new one, in case it is in the middle of a jump.
                let (path, next) = route.take().map(|old| (old.path, old.next)).unwrap_or_default();
                *route = Some(Box::new(Route { path, next, ..Route::new(order, entity.position, aim) }));
            }
        }
        Ok(())
    }

    /// Ends an entity's order, if it has one, and halts it without a message.
    pub fn stop(&mut self, id: EntityId) -> Result<()> {
        let slot = self.slot(id)?;
        let entity = &mut self.entities.list[slot];
        if entity.route.take().is_some_and(|route| route.phase != Phase::Settled) {
            halt(entity, &self.kinds[entity.kind()], self.rules.view);
        }
        Ok(())
    }

    /// Where an entity's order takes it now.
    pub fn destination(&mut self, id: EntityId) -> Result<Option<[f64; 2]>> {
        Ok(match self.entity(id)?.order().map(|order| order.goal) {
            Some(Goal::Point(point)) => Some(point),
            _ => self.entity(id)?.route.as_ref().filter(|route| route.phase != Phase::Settled).map(|route| route.aim),
        })
    }

    /// The gap between two entities' boxes, which is what [`Order::within`] measures.
    pub fn gap(&mut self, a: EntityId, b: EntityId) -> Result<f64> {
        let mut placed = |id| self.entity(id).map(|entity| (entity.position(), entity.kind()));
        let (a, b) = (placed(a)?, placed(b)?);
        Ok(gap((a.0, self.kinds[a.1].half), (b.0, self.kinds[b.1].half)))
    }
}

/// Between two boxes, each given by its centre and half its size.
fn gap(a: ([f64; 2], [f64; 2]), b: ([f64; 2], [f64; 2])) -> f64 {
    distance([0, 1].map(|axis| ((a.0[axis] - b.0[axis]).abs() - a.1[axis] - b.1[axis]).max(0.0)), [0.0; 2])
}

/// A body that gravity acts on keeps falling.
fn halt(entity: &mut Entity, kind: &EntityKind, view: View) {
    let has_weight = kind.body.as_ref().is_some_and(|body| body.gravity * entity.motion.gravity != 0.0);
    let falls = view == View::Side && has_weight && !entity.motion.climb;
    entity.velocity = [0.0, if falls { entity.velocity[1] } else { 0.0 }];
    entity.motion.drop = false;
}
