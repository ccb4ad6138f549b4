//! What moving a body means in either view.

mod placing;
mod probe;
mod queries;
mod sweep;

pub(crate) use probe::Probe;
pub use queries::{Medium, RayHit};
pub(crate) use sweep::{Aabb, Line, SKIN, strides};
use tilewright_content::defs::{BodyDef, View};

use crate::terrain::flags::WAIT;
use crate::{CellPos, Entity, EntityKind, Event, TICKS_PER_SECOND, World, side, top};

/// The length of a tick, in seconds.
pub(crate) const DT: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// What one body's move needs besides the body.
pub(crate) struct Surroundings<'a> {
    pub probe: Probe<'a>,
    pub gravity: f64,
    pub events: &'a mut Vec<Event>,
}

impl World {
    /// Moves every active entity by one tick, in order of id.
    pub fn move_bodies(&mut self) {
        match self.rules.view {
            View::Side => self.move_each(side::move_body),
            View::Top => {
                self.move_each(top::move_body);
                if self.kinds.any_in_crowd {
                    self.part_crowds();
                }
            }
        }
    }

    #[inline]
    fn move_each(&mut self, move_body: impl Fn(&mut Entity, &EntityKind, &BodyDef, &mut Surroundings)) {
        self.entities.tidy();
        let probe = Probe::new(&self.chunks, &self.rules);
        let mut surroundings = Surroundings { probe, gravity: self.content.game.gravity, events: &mut self.events };
        for entity in self.entities.iter_mut() {
            entity.previous = entity.position;
            let kind = &self.kinds[entity.kind()];
            match &kind.body {
                _ if !entity.active => {}
                Some(body) if body.obstacle => {}
                Some(body) => move_body(entity, kind, body, &mut surroundings),
                None if kind.def.is_some() => drift(entity, &mut surroundings.probe),
                None => {}
            }
        }
    }
}

/// Without a body, only the world's walls and the edge of the active area stop an entity.
fn drift(entity: &mut Entity, probe: &mut Probe) {
    (entity.on_ground, entity.in_liquid) = (false, false);
    for axis in 0..2 {
        let mut target = entity.position;
        target[axis] += entity.velocity[axis] * DT;
        let cell = CellPos::containing(target[0], target[1]);
        if probe.rules.bounds.contains(cell) && probe.flags(cell) & WAIT == 0 {
            entity.position = target;
        }
    }
}

/// Loses speed to a drag, the same on every machine and stable at any strength.
#[inline]
pub(crate) fn slow(velocity: &mut [f64; 2], drag: f64) {
    if drag > 0.0 {
        *velocity = velocity.map(|speed| speed / (1.0 + drag * DT));
    }
}

/// The speed with which a body leaves a block that it hit. A rebound too small to see is none.
#[inline]
pub(crate) fn rebound(speed: f64, body: &BodyDef, least: f64) -> f64 {
    if speed.abs() * body.bounce > least { -speed * body.bounce } else { 0.0 }
}

/// Reports a hit on the cell of a line that `stops` the body and is nearest to its centre.
#[cold]
pub(crate) fn report_collision(
    entity: &Entity,
    aabb: Aabb,
    line: Line,
    mut stops: impl FnMut(CellPos) -> bool,
) -> Option<Event> {
    let centre = aabb.cell();
    let cell = line
        .cells()
        .filter(|&cell| stops(cell))
        .min_by_key(|cell| cell.x.abs_diff(centre.x) + cell.y.abs_diff(centre.y))?;
    Some(Event::Collide { entity: entity.id(), cell, normal: line.normal(), speed: entity.velocity[line.axis].abs() })
}
