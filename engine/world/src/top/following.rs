//! Following a path from above, in straight lines wherever they are clear.

use tilewright_content::defs::{BodyDef, MovesOn};

use super::bodies::{advance, footing};
use super::can_step;
use crate::bodies::{Aabb, DT, Probe, SKIN};
use crate::routes::{Progress, Route, distance};
use crate::terrain::flags::WAIT;
use crate::{CellPos, Entity, EntityKind};

/// It looks for a waypoint further on once in this many ticks, and whenever it reaches one.
const LOOK_TICKS: u64 = 8;
/// It is content with a waypoint this many cells away.
const FAR_ENOUGH: f64 = 6.0;
/// How many cells of the path it tries to skip, and how many it goes back when it has been pushed aside.
const SKIPS: [usize; 3] = [8, 3, 1];
const RETREATS: [usize; 6] = [0, 1, 2, 4, 7, 11];
/// A line that crosses two borders within this many cells passes close to their corner.
const CORNER_MARGIN: f64 = 0.8;
/// How many times a path that cannot be made straight is halved in search of parts that can.
const HALVINGS: u32 = 2;

pub(crate) fn steer(
    entity: &mut Entity,
    kind: &EntityKind,
    body: &BodyDef,
    route: &mut Route,
    probe: &mut Probe,
) -> Progress {
    let (position, cell) = (entity.position, entity.cell());
    if route.next == 0 && route.path.len() > SKIPS[0] {
        let mut straighter = Vec::with_capacity(2 * route.path.len());
        straighter.push(route.path[0]);
        straighten(&route.path, HALVINGS, body, probe, &mut straighter);
        straighter.shrink_to_fit();
        route.path = straighter;
        route.least_left = route.left_to_go(position);
    }
    let is_due = (u64::from(route.age) + entity.id().0).is_multiple_of(LOOK_TICKS);
    if (is_due || route.next == 0 || route.path.get(route.next) == Some(&cell)) && !look(position, body, route, probe) {
        return Progress::Lost;
    }
    let waypoint = route.waypoint(route.next);
    let left = distance(position, waypoint);
    if left < SKIN {
        entity.velocity = [0.0; 2];
        return if route.falls_short { Progress::AtEnd } else { Progress::Going };
    }
    let cost = walk_cost(cell, body, probe);
    let speed = route.order.speed.min(left * cost / DT);
    let heading = [0, 1].map(|axis| (waypoint[axis] - position[axis]) / left);
    let aabb = Aabb { centre: position, half: kind.half };
    let heading = round_corner(aabb, heading, speed * DT / cost, body, probe).unwrap_or(heading);
    entity.velocity = heading.map(|part| part * speed);
    Progress::Going
}

#[inline(always)]
fn walk_cost(cell: CellPos, body: &BodyDef, probe: &mut Probe) -> f64 {
    let stack = probe.flags_and_stack(cell).1.filter(|_| body.moves_on != MovesOn::Air);
    stack.map_or(1.0, |stack| stack.walk_cost(&probe.rules.palette))
}

/// Adds the cells after the first. A search goes in eight directions only, which on open ground makes a dog-leg.
fn straighten(path: &[CellPos], halvings: u32, body: &BodyDef, probe: &mut Probe, cells: &mut Vec<CellPos>) {
    let (first, last, kept) = (path[0], path[path.len() - 1], cells.len());
    let mut sum = 0.0;
    follow_line(first.centre(), last.centre(), body, probe, |cell, cost| {
        cells.push(cell);
        sum += cost;
    });
    if cells.len() > kept && cells.last() == Some(&last) {
        let straight = distance(first.centre(), last.centre()) * sum / (cells.len() - kept) as f64;
        let step = |pair: &[CellPos]| distance(pair[0].centre(), pair[1].centre()) * walk_cost(pair[1], body, probe);
        if straight < path.windows(2).map(step).sum() {
            return;
        }
    }
    cells.truncate(kept);
    if halvings == 0 || path.len() <= 2 * SKIPS[0] {
        return cells.extend(&path[1..]);
    }
    for half in [&path[..=path.len() / 2], &path[path.len() / 2..]] {
        straighten(half, halvings - 1, body, probe, cells);
    }
}

/// Chooses the waypoint to head for, and says whether any is in plain sight.
fn look(position: [f64; 2], body: &BodyDef, route: &mut Route, probe: &mut Probe) -> bool {
    let (cell, end) = (CellPos::containing(position[0], position[1]), route.path.len());
    if distance(position, route.waypoint(route.next)) < FAR_ENOUGH {
        let mut tried = route.next;
        for index in SKIPS.map(|skip| end.min(route.next + skip)) {
            if std::mem::replace(&mut tried, index) == index || index == route.next {
                continue;
            }
            let Some(dearest) = dearest_on_line(position, route.waypoint(index), body, probe) else { continue };
            // A short cut must not cross ground that the path went out of its way to avoid.
            let mut skipped = route.path[route.next..end.min(index + 1)].iter().chain([&cell]);
            if dearest <= 1.0 || skipped.any(|&cell| walk_cost(cell, body, probe) >= dearest) {
                route.next = index;
                return true;
            }
        }
    }
    if route.path.get(route.next) == Some(&cell) {
        route.next += 1;
        return route.next == end || dearest_on_line(position, route.waypoint(route.next), body, probe).is_some();
    }
    // The last stretch may well end in something solid: that is how it comes up to a tree or a building.
    if route.next == end && route.path.last().is_some_and(|last| distance(position, last.centre()) < 1.5) {
        return true;
    }
    let mut earlier = RETREATS.into_iter().filter_map(|back| route.next.checked_sub(back));
    let found = earlier.find(|&index| dearest_on_line(position, route.waypoint(index), body, probe).is_some());
    route.next = found.unwrap_or(route.next);
    found.is_some()
}

/// Along each axis: the share of a move after which a point leaves its cell, and the direction.
#[inline]
fn exits(from: [f64; 2], travel: [f64; 2], cell: CellPos) -> [(f64, i32); 2] {
    let exit = |from: f64, travel: f64, cell: i32| match travel {
        0.0 => (f64::INFINITY, 0),
        _ if travel > 0.0 => ((f64::from(cell) + 1.0 - from) / travel, 1),
        _ => ((f64::from(cell) - from) / travel, -1),
    };
    [exit(from[0], travel[0], cell.x), exit(from[1], travel[1], cell.y)]
}

/// The highest walk cost among the cells that a line enters, if it is clear.
fn dearest_on_line(from: [f64; 2], to: [f64; 2], body: &BodyDef, probe: &mut Probe) -> Option<f64> {
    let mut dearest = 0f64;
    follow_line(from, to, body, probe, |_, cost| dearest = dearest.max(cost)).then_some(dearest)
}

/// Visits the cells that a line enters, with their walk costs, and says whether a body's centre can go all along it.
/// What lies beyond the active area is not visited, and is taken to be open.
#[inline]
fn follow_line(
    from: [f64; 2],
    to: [f64; 2],
    body: &BodyDef,
    probe: &mut Probe,
    mut visit: impl FnMut(CellPos, f64),
) -> bool {
    let (mut cell, last) = (CellPos::containing(from[0], from[1]), CellPos::containing(to[0], to[1]));
    let travel = [to[0] - from[0], to[1] - from[1]];
    let [(mut leaves_x, dx), (mut leaves_y, dy)] = exits(from, travel, cell);
    let per_cell = travel.map(|distance| 1.0 / distance.abs());
    let mut here = footing(cell, probe);
    let margin = CORNER_MARGIN / distance(from, to);
    while cell != last {
        let sideways = cell.y == last.y || (cell.x != last.x && leaves_x <= leaves_y);
        // A body that is jostled near a corner may go round either side of it, so both must do.
        if cell.x != last.x && cell.y != last.y && (leaves_x - leaves_y).abs() < margin {
            let other = footing(if sideways { cell.offset(0, dy) } else { cell.offset(dx, 0) }, probe);
            let beyond = footing(cell.offset(dx, dy), probe);
            if (other.flags | beyond.flags) & WAIT == 0
                && !(can_step(body, here, other) && can_step(body, other, beyond))
            {
                return false;
            }
        }
        if sideways {
            (cell.x, leaves_x) = (cell.x + dx, leaves_x + per_cell[0]);
        } else {
            (cell.y, leaves_y) = (cell.y + dy, leaves_y + per_cell[1]);
        }
        let there = footing(cell, probe);
        if there.flags & WAIT != 0 {
            break;
        }
        if !can_step(body, here, there) {
            return false;
        }
        visit(cell, walk_cost(cell, body, probe));
        here = there;
    }
    true
}

/// A heading that slips a box past a corner that its centre would clear.
#[inline]
fn round_corner(aabb: Aabb, heading: [f64; 2], step: f64, body: &BodyDef, probe: &mut Probe) -> Option<[f64; 2]> {
    let cell = aabb.cell();
    let exits = exits(aabb.centre, heading, cell);
    let (along, across) = if exits[0].0 <= exits[1].0 { (0, 1) } else { (1, 0) };
    let direction = exits[along].1;
    advance(&mut { aabb }, along, heading[along] * step.min(1.0), body, probe)?;
    let ahead = if along == 0 { cell.offset(direction, 0) } else { cell.offset(0, direction) };
    let aside = cell.centre()[across] - aabb.centre[across];
    if aside.abs() < SKIN || !can_step(body, footing(cell, probe), footing(ahead, probe)) {
        return None;
    }
    let mut heading = [0.0; 2];
    heading[across] = (aside / step).clamp(-0.8, 0.8);
    heading[along] = 0.6 * f64::from(direction);
    Some(heading)
}
