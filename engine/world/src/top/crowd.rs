//! Bodies that keep clear of each other.
//!
//! After all have moved, those that overlap are pushed apart, and those that meet head on step aside. One that has
//! stalled squeezes past others that are moving, which is what rules out deadlock; at rest, none overlap.

use std::ops::ControlFlow;

use super::bodies::advance;
use crate::bodies::{Aabb, DT, Probe};
use crate::hash::mix;
use crate::routes::{Phase, distance};
use crate::terrain::flags::{SOLID, WAIT};
use crate::{CellPos, Entity, Team, World};

/// Within this gap, in cells, they begin to step aside.
const NOTICE: f64 = 0.3;
/// Within this gap they touch.
const TOUCH: f64 = 0.08;
/// Overlaps are pushed out to this gap, so that a crowd comes to rest instead of creeping for ever.
const SLACK: f64 = 0.03;
/// No body is pushed further than this in one tick.
const MAX_PUSH: f64 = 0.2;
const MAX_NEIGHBOURS: usize = 16;
const ROUNDS: usize = 3;
/// After so many stalls in a row it squeezes past anyone but an enemy that stands in its way.
const DESPERATE: u32 = 4;

struct Member {
    slot: usize,
    position: [f64; 2],
    radius: f64,
    /// Of length 1, or zero at rest.
    heading: [f64; 2],
    /// How far it goes in a tick.
    step: f64,
    team: Team,
    anchored: bool,
    squeezes: bool,
    desperate: bool,
    /// The cell that it goes to or has settled at.
    goal: Option<CellPos>,
    settled: bool,
    meets_settled: bool,
    /// The sum of the ways in which it would step aside.
    swerve: [f64; 2],
}

impl Member {
    fn new(slot: usize, entity: &Entity, radius: f64) -> Member {
        let speed = distance(entity.velocity, [0.0; 2]);
        let route = entity.route.as_deref();
        let going = route.filter(|route| route.phase != Phase::Settled);
        Member {
            slot,
            position: entity.position,
            radius,
            heading: entity.velocity.map(|part| if speed > 0.0 { part / speed } else { 0.0 }),
            step: speed * DT,
            team: entity.team(),
            anchored: entity.motion.anchored,
            squeezes: going.is_some_and(|route| route.squeeze > 0),
            desperate: going.is_some_and(|route| route.stalls >= DESPERATE),
            goal: route.map(|route| route.aim_cell()),
            settled: route.is_some() && going.is_none(),
            meets_settled: false,
            swerve: [0.0; 2],
        }
    }

    fn moves(&self) -> bool {
        self.step > 0.0
    }

    fn stands_firm_against(&self, other: &Member) -> bool {
        self.anchored || self.team.opposes(other.team)
    }

    /// Steps round another that is ahead, in the direction `toward`, or has it make way.
    fn meet(&mut self, other: &mut Member, toward: [f64; 2], gap: f64) {
        let joins = other.settled && other.goal == self.goal;
        self.meets_settled |= joins && !self.settled && gap < TOUCH;
        let ahead = dot(self.heading, toward);
        if ahead <= 0.0 || dot(self.heading, other.heading) > 0.3 {
            return;
        }
        let right = [self.heading[1], -self.heading[0]];
        // Both keep to their right when they meet head on, unless they are already passing on the other side.
        let away = if dot(right, toward) > if other.moves() { 0.3 } else { 0.0 } { -1.0 } else { 1.0 };
        let urgency = ahead * (1.0 - gap / NOTICE).min(1.0);
        if other.moves() || joins || other.stands_firm_against(self) {
            self.swerve = add(self.swerve, [toward[1], -toward[0]], away * urgency * self.step);
        } else {
            other.swerve = add(other.swerve, right, -away * urgency * self.step);
            other.limit_swerve(self.step);
        }
    }

    fn limit_swerve(&mut self, step: f64) {
        let length = distance(self.swerve, [0.0; 2]);
        if length > step {
            self.swerve = self.swerve.map(|part| part * step / length);
        }
    }
}

/// The share of an overlap by which the first of two gives way, or `None` if they pass through each other.
fn share(a: &Member, b: &Member) -> Option<f64> {
    match (a.moves(), b.moves()) {
        (false, false) if a.anchored == b.anchored => Some(0.5),
        (false, false) => Some(if a.anchored { 0.0 } else { 1.0 }),
        (true, true) => {
            let pass = a.desperate || b.desperate || ((a.squeezes || b.squeezes) && dot(a.heading, b.heading) < 0.0);
            (!pass).then_some(0.5)
        }
        (true, false) if a.desperate && !a.team.opposes(b.team) => None,
        (true, false) if b.stands_firm_against(a) => Some(1.0),
        (true, false) => Some(if b.settled && a.goal == b.goal { 0.7 } else { 0.1 }),
        (false, true) => share(b, a).map(|share| 1.0 - share),
    }
}

#[inline]
fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline]
fn add(a: [f64; 2], b: [f64; 2], scale: f64) -> [f64; 2] {
    [a[0] + b[0] * scale, a[1] + b[1] * scale]
}

/// The direction from one to the other, and the gap between their circles. It is skewed a little by a nudge, so that
/// two on the same spot, or side by side between walls, find a way apart.
#[inline]
fn bearing(a: &Member, b: &Member, nudge: [f64; 2]) -> ([f64; 2], f64) {
    let apart = add(b.position, a.position, -1.0);
    let skewed = add(apart, nudge, 1.0);
    let length = dot(skewed, skewed).sqrt().max(f64::MIN_POSITIVE);
    ([skewed[0] / length, skewed[1] / length], dot(apart, apart).sqrt() - a.radius - b.radius)
}

struct Pair {
    members: [usize; 2],
    share: f64,
    nudge: [f64; 2],
}

impl World {
    pub(crate) fn part_crowds(&mut self) {
        let mut members = Vec::new();
        for (slot, entity) in self.entities.list.iter().enumerate().filter(|(_, entity)| entity.active) {
            members.extend(self.kinds[entity.kind()].crowd_radius().map(|radius| Member::new(slot, entity, radius)));
        }
        let pairs = self.pair_up(&mut members);
        for member in &mut members {
            if member.moves() {
                member.limit_swerve(member.step);
            }
            member.position = add(member.position, member.swerve, 1.0);
        }
        for Pair { members: indices, share, nudge } in (0..ROUNDS).flat_map(|_| &pairs) {
            let Ok([a, b]) = members.get_disjoint_mut(*indices) else { continue };
            let (apart, reach) = (add(b.position, a.position, -1.0), a.radius + b.radius);
            if dot(apart, apart) < reach * reach {
                let (toward, gap) = bearing(a, b, *nudge);
                let push = if a.moves() || b.moves() { -gap } else { SLACK - gap };
                a.position = add(a.position, toward, -push * share);
                b.position = add(b.position, toward, push * (1.0 - share));
            }
        }
        self.carry_out(&members);
    }

    /// Finds those that are close enough to push each other in this tick, and has them take notice of each other.
    fn pair_up(&mut self, members: &mut [Member]) -> Vec<Pair> {
        let mut pairs = Vec::new();
        if members.len() < 2 {
            return pairs;
        }
        let entities = &mut self.entities;
        entities.grid.build(&mut entities.list);
        let mut member_in = vec![u32::MAX; entities.list.len()];
        members.iter().zip(0..).for_each(|(member, index)| member_in[member.slot] = index);
        let largest = members.iter().map(|member| member.radius).fold(0.0, f64::max);
        let mut close = Vec::new();
        for first in 0..members.len() {
            let Member { position, radius, .. } = members[first];
            let reach = [radius + largest + NOTICE; 2];
            _ = entities.grid.visit(
                &entities.list,
                add(position, reach, -1.0),
                add(position, reach, 1.0),
                |slot, _| {
                    let second = member_in[slot] as usize;
                    if let Some(other) = members.get(second).filter(|_| second > first) {
                        let (apart, reach) = (add(other.position, position, -1.0), radius + other.radius + NOTICE);
                        close.extend((dot(apart, apart) < reach * reach).then_some(second));
                    }
                    if close.len() < MAX_NEIGHBOURS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                },
            );
            for second in close.drain(..) {
                let Ok([a, b]) = members.get_disjoint_mut([first, second]) else { continue };
                let bits = mix(entities.list[a.slot].id().0 << 32 ^ entities.list[b.slot].id().0);
                let nudge = [bits as i16, (bits >> 16) as i16].map(|part| f64::from(part) * 1e-6);
                let (toward, gap) = bearing(a, b, nudge);
                a.meet(b, toward, gap);
                b.meet(a, toward.map(|part| -part), gap);
                pairs.extend(share(a, b).map(|share| Pair { members: [first, second], share, nudge }));
            }
        }
        pairs
    }

    /// Moves each as it has been pushed, as far as the terrain lets it.
    fn carry_out(&mut self, members: &[Member]) {
        let mut probe = Probe::new(&self.chunks, &self.rules);
        for member in members {
            let entity = &mut self.entities.list[member.slot];
            if let Some(route) = &mut entity.route {
                route.meets_settled = member.meets_settled;
            }
            let kind = &self.kinds[entity.kind()];
            let Some(body) = kind.body.as_ref().filter(|_| member.position != entity.position) else { continue };
            let mut aabb = Aabb { centre: entity.position, half: kind.half };
            if aabb.flags(&mut probe) & (SOLID | WAIT) == 0 {
                let push = add(member.position, entity.position, -1.0);
                let scale = (MAX_PUSH / dot(push, push).sqrt()).min(1.0);
                (0..2).for_each(|axis| _ = advance(&mut aabb, axis, push[axis] * scale, body, &mut probe));
                entity.position = aabb.centre;
            }
        }
        self.entities.grid.forget();
    }
}
