//! One tick of every order: where its goal is now, whether it has ended, and which way to go.

use std::f64::consts::PI;

use rustc_hash::FxHashMap;
use tilewright_content::defs::View;

use super::{Goal, Phase, Progress, Route, distance, gap, halt};
use crate::bodies::{DT, Probe};
use crate::error::Result;
use crate::{CellPos, EntityKind, Event, Failure, World, side, top};

/// Progress is checked once in this many ticks.
const CHECK_TICKS: u32 = 30;
/// To cover less than this share of what its speed allows is to stall.
const LEAST_PACE: f64 = 0.15;
/// After so many stalls in a row it gives up. One of a crowd has to queue, and so waits longer.
const PATIENCE: u32 = 5;
const PATIENCE_IN_CROWD: u32 = 12;
/// It also gives up after losing its way this often, as when it keeps missing a jump.
const MAX_ATTEMPTS: u32 = 24;
const SQUEEZE_TICKS: u32 = 90;
/// Nearer than this is there.
const TOLERANCE: f64 = 0.02;

/// For each cell that a crowd has been sent to, the room that those who have settled there take up.
type Gatherings = FxHashMap<CellPos, f64>;

impl World {
    /// Sets the velocity of each active entity that has an order, and ends the orders that are done or hopeless.
    /// If a chunk cannot be read, those who need it wait and the error is returned; the others go on.
    pub fn follow_routes(&mut self) -> Result<()> {
        self.entities.tidy();
        let (mut slots, mut gatherings) = (Vec::new(), Gatherings::default());
        for (slot, entity) in self.entities.list.iter().enumerate() {
            let Some(route) = entity.route.as_ref().filter(|_| entity.active) else { continue };
            let kind = &self.kinds[entity.kind()];
            if route.phase == Phase::Settled {
                let width = 2.0 * kind.crowd_radius().unwrap_or(0.0);
                *gatherings.entry(route.aim_cell()).or_default() += width * width;
            } else if kind.def.is_some() {
                slots.push(slot);
            }
        }
        if slots.is_empty() {
            return Ok(());
        }
        let mut outcome = Ok(());
        for &slot in &slots {
            outcome = outcome.and(self.review(slot, &gatherings));
        }
        outcome = outcome.and(self.plan(&slots));
        self.steer(&slots);
        outcome
    }

    /// Ends an order that has come to its end, and has one planned again whose goal has strayed from its path.
    fn review(&mut self, slot: usize, gatherings: &Gatherings) -> Result<()> {
        let target = match self.entities.list[slot].order().map(|order| order.goal) {
            Some(Goal::Entity(id)) if !self.exists(id)? => {
                self.finish(slot, Some(Failure::Gone));
                return Ok(());
            }
            Some(Goal::Entity(id)) => self.entities.get(id).map(|it| (it.position, self.kinds[it.kind()].half)),
            _ => None,
        };
        let cost = self.walk_cost_under(slot);
        let entity = &mut self.entities.list[slot];
        let kind = &self.kinds[entity.kind()];
        let own = (entity.position, kind.half);
        let Some(route) = entity.route.as_deref_mut() else { return Ok(()) };
        if let Some((position, _)) = target {
            route.track(position, own.0);
        }
        route.count_tick(own.0, cost, self.rules.view);

        let is_there = match (target, route.order.goal) {
            (Some(target), _) => gap(own, target) <= route.order.within + TOLERANCE,
            (None, Goal::Point(point)) => distance(own.0, point) <= route.order.within + TOLERANCE,
            (None, Goal::Entity(_)) => false,
        };
        let patience = if kind.crowd_radius().is_some() { PATIENCE_IN_CROWD } else { PATIENCE };
        if is_there {
            self.finish(slot, None);
        } else if (target.is_none() || route.falls_short) && route.is_as_near_as_it_gets(own.0, kind, gatherings) {
            self.finish_at_end(slot);
        } else if route.stalls >= patience || route.attempts > MAX_ATTEMPTS || kind.body.is_none() || kind.is_obstacle()
        {
            self.finish(slot, Some(Failure::Blocked));
        }
        Ok(())
    }

    fn walk_cost_under(&self, slot: usize) -> f64 {
        let entity = &self.entities.list[slot];
        let is_due = entity.route.as_ref().is_some_and(|route| route.age.wrapping_add(1).is_multiple_of(CHECK_TICKS));
        let chunk = is_due.then(|| self.chunk(entity.chunk())).flatten();
        chunk.and_then(|chunk| chunk.stacks.get(entity.cell().index())).map_or(1.0, |it| it.walk_cost(self.palette()))
    }

    fn steer(&mut self, slots: &[usize]) {
        let mut probe = Probe::new(&self.chunks, &self.rules);
        let mut at_end = Vec::new();
        for &slot in slots {
            let entity = &mut self.entities.list[slot];
            let kind = &self.kinds[entity.kind()];
            let Some(body) = &kind.body else { continue };
            let Some(mut route) = entity.route.take() else { continue };
            let progress = match (route.phase, self.rules.view) {
                (Phase::Settled, _) => Progress::Going,
                (Phase::Planning, view) if !route.is_in_mid_air(entity, view) => Progress::Lost,
                (_, View::Top) => top::steer(entity, kind, body, &mut route, &mut probe),
                (_, View::Side) => {
                    let gravity = self.content.game.gravity * body.gravity * entity.motion.gravity;
                    side::steer(entity, kind, gravity, &mut route, &mut probe)
                }
            };
            match progress {
                Progress::Going => {}
                Progress::AtEnd => at_end.push(slot),
                Progress::Lost => {
                    route.phase = Phase::Planning;
                    halt(entity, kind, self.rules.view);
                }
            }
            entity.route = Some(route);
        }
        at_end.into_iter().for_each(|slot| self.finish_at_end(slot));
    }

    fn finish_at_end(&mut self, slot: usize) {
        let falls_short = self.entities.list[slot].route.as_ref().is_some_and(|route| route.falls_short);
        self.finish(slot, falls_short.then_some(Failure::Unreachable));
    }

    pub(super) fn finish(&mut self, slot: usize, failure: Option<Failure>) {
        let entity = &mut self.entities.list[slot];
        let kind = &self.kinds[entity.kind()];
        halt(entity, kind, self.rules.view);
        entity.route = entity.route.take().filter(|route| {
            let went_to_point = matches!(route.order.goal, Goal::Point(_)) && (failure.is_none() || route.falls_short);
            went_to_point && kind.crowd_radius().is_some()
        });
        if let Some(route) = &mut entity.route {
            (route.phase, route.path, route.next) = (Phase::Settled, Vec::new(), 0);
        }
        match failure {
            None if kind.handles_arrived => self.events.push(Event::Arrived(entity.id())),
            Some(failure) if kind.handles_failed => self.events.push(Event::Failed(entity.id(), failure)),
            _ => {}
        }
    }
}

impl Route {
    /// Follows a goal that moves. The further off it is, the more it may stray before that matters.
    fn track(&mut self, goal: [f64; 2], position: [f64; 2]) {
        if distance(goal, self.planned_for) > (distance(goal, position) / 4.0).max(1.5) {
            (self.phase, self.attempts) = (Phase::Planning, 0);
        }
        if !self.falls_short || self.phase == Phase::Planning {
            (self.aim, self.falls_short) = (goal, false);
        }
    }

    pub fn left_to_go(&self, position: [f64; 2]) -> f64 {
        let points = (self.next..=self.path.len()).map(|index| self.waypoint(index));
        points.fold((0.0, position), |(sum, from), to| (sum + distance(from, to), to)).0
    }

    fn count_tick(&mut self, position: [f64; 2], walk_cost: f64, view: View) {
        self.age = self.age.wrapping_add(1);
        self.squeeze = self.squeeze.saturating_sub(1);
        if self.phase == Phase::Planning || !self.age.is_multiple_of(CHECK_TICKS) {
            return;
        }
        let enough = LEAST_PACE * self.order.speed * f64::from(CHECK_TICKS) * DT / walk_cost.max(1.0);
        let left = self.left_to_go(position);
        let [was_at, aim_was_at] = std::mem::replace(&mut self.checked_at, [position, self.aim]);
        // A chase may gain nothing for ever, and still not be stuck.
        let keeps_up = distance(self.aim, aim_was_at) >= enough && distance(position, was_at) >= enough;
        if left <= self.least_left - enough || keeps_up {
            (self.least_left, self.stalls) = (left, 0);
            return;
        }
        (self.stalls, self.squeeze) = (self.stalls.saturating_add(1), SQUEEZE_TICKS);
        // From above it looks ahead, and so knows when it is lost.
        if view == View::Side && self.stalls == 2 {
            self.phase = Phase::Planning;
        }
    }

    /// Whether a wall keeps its box from its aim, or it has come up against those who settled there first.
    fn is_as_near_as_it_gets(&self, position: [f64; 2], kind: &EntityKind, gatherings: &Gatherings) -> bool {
        let left = distance(position, self.aim) - if self.falls_short { 0.0 } else { self.order.within };
        if self.stalls > 0 && left <= distance(kind.half, [0.0; 2]) {
            return true;
        }
        let Some(radius) = kind.crowd_radius().filter(|_| self.meets_settled) else { return false };
        let packed = (gatherings.get(&self.aim_cell()).copied().unwrap_or(0.0) / PI).sqrt() + 1.3 * radius;
        // Where walls leave no room for a round gathering, those who stall make do with more and more distance.
        left <= packed * (1.0 + 0.5 * f64::from(self.stalls * self.stalls))
    }
}
