//! Bodies that keep clear of each other.
//!
//! After all have moved, those that overlap are pushed apart, and those that meet head on step aside. One that has
//! stalled squeezes past others that are moving, which is what rules out deadlock; at rest, none overlap.

use super::bodies::advance;
use crate::bodies::{Aabb, DT, Probe};
use crate::hash::mix;
use crate::routes::{Phase, distance};
use crate::terrain::flags::{SOLID, WAIT};
use crate::{CellPos, Entity, EntityId, Team, World};

/// Within this gap, in cells, they begin to step aside.
const NOTICE: f64 = 0.3;
/// Within this gap they touch.
const TOUCH: f64 = 0.08;
/// Overlaps are pushed out to this gap, so that a crowd comes to rest instead of creeping for ever.
const SLACK: f64 = 0.03;
/// No body is pushed further than this in one tick.
const MAX_PUSH: f64 = 0.2;
/// In a heap, each looks at no more than this many of a row.
const MAX_NEIGHBOURS: usize = 16;
const ROUNDS: usize = 3;
/// After so many stalls in a row it squeezes past anyone but an enemy that stands in its way.
const DESPERATE: u32 = 4;

struct Member {
    slot: usize,
    id: EntityId,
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
            id: entity.id(),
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

/// Finds those that are close enough to push each other in this tick, and has them take notice of each other.
///
/// They are sorted into rows, so each one's neighbours are just after it and in one stretch of the next row.
fn pair_up(members: &mut [Member]) -> Vec<Pair> {
    let reach = 2.0 * members.iter().map(|member| member.radius).fold(0.0, f64::max) + NOTICE;
    let place = |member: &Member| ((member.position[1] / reach).floor() as i64, member.position[0]);
    let mut sorted: Vec<_> = members.iter().map(place).zip(0..).collect();
    sorted.sort_unstable_by(|(a, first), (b, second)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(first.cmp(second)));
    let (mut pairs, mut above) = (Vec::with_capacity(3 * members.len()), 0);
    for (rank, &((row, x), first)) in sorted.iter().enumerate() {
        while sorted.get(above).is_some_and(|&(place, _)| place < (row + 1, x - reach)) {
            above += 1;
        }
        for (start, row) in [(rank + 1, row), (above, row + 1)] {
            let close = sorted[start..].iter().take_while(|(place, _)| *place <= (row, x + reach));
            for &(_, second) in close.take(MAX_NEIGHBOURS) {
                pairs.extend(introduce(members, [first, second]));
            }
        }
    }
    pairs
}

#[inline]
fn introduce(members: &mut [Member], indices: [usize; 2]) -> Option<Pair> {
    let [a, b] = members.get_disjoint_mut(indices).ok()?;
    let (apart, reach) = (add(b.position, a.position, -1.0), a.radius + b.radius + NOTICE);
    if dot(apart, apart) >= reach * reach {
        return None;
    }
    let bits = mix(a.id.0 << 32 ^ b.id.0);
    let nudge = [f64::from(bits as i16) * 1e-6, f64::from((bits >> 16) as i16) * 1e-6];
    if a.moves() || b.moves() {
        let (toward, gap) = bearing(a, b, nudge);
        a.meet(b, toward, gap);
        b.meet(a, [-toward[0], -toward[1]], gap);
    }
    share(a, b).map(|share| Pair { members: indices, share, nudge })
}

impl World {
    /// Must come straight after the bodies' own moves, while the spatial index is still to be rebuilt.
    pub(crate) fn part_crowds(&mut self) {
        let mut members = Vec::new();
        for (slot, entity) in self.entities.list.iter().enumerate().filter(|(_, entity)| entity.active) {
            members.extend(self.kinds[entity.kind()].crowd_radius().map(|radius| Member::new(slot, entity, radius)));
        }
        let pairs = pair_up(&mut members);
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
    }
}
