//! Bodies that fall, walk, climb and swim.

use tilewright_content::defs::{BodyDef, Shape};

use super::flow::liquid_level;
use crate::bodies::{Aabb, DT, Line, Probe, SKIN, Surroundings, rebound, report_collision, slow, strides};
use crate::terrain::Rules;
use crate::terrain::flags::{CLIMBABLE, LIQUID, PLATFORM, SOLID, WAIT};
use crate::{BODY_LAYER, BlockId, CellPos, Chunk, Entity, EntityKind, Event, LIQUID_LEVELS};

#[inline(always)]
pub(crate) fn move_body(entity: &mut Entity, kind: &EntityKind, body: &BodyDef, around: &mut Surroundings) {
    let mut aabb = Aabb { centre: entity.position, half: kind.half };
    let inside = aabb.flags(&mut around.probe);
    if inside & (SOLID | WAIT) != 0 {
        if inside & WAIT == 0 {
            push_out(entity, aabb, &mut around.probe);
        }
        return;
    }

    let climbing = entity.motion.climb && inside & CLIMBABLE != 0;
    let mut gravity = if climbing { 0.0 } else { around.gravity * body.gravity * entity.motion.gravity };
    let falling_at = entity.velocity[1];
    if inside & LIQUID != 0 {
        gravity *= 1.0 - body.buoyancy * swim(entity, kind, aabb, around);
    } else {
        entity.in_liquid = false;
    }
    entity.velocity[1] -= gravity * DT;
    slow(&mut entity.velocity, body.drag);
    let was_on_ground = std::mem::take(&mut entity.on_ground);
    if was_on_ground && body.friction > 0.0 && entity.order().is_none() {
        let loss = body.friction * grip(aabb, &mut around.probe) * DT;
        entity.velocity[0] = (entity.velocity[0].abs() - loss).max(0.0).copysign(entity.velocity[0]) + 0.0;
    }

    let floors = if climbing || entity.motion.drop { SOLID } else { SOLID | PLATFORM };
    let can_step = body.step > 0.0 && (was_on_ground || entity.in_liquid || climbing);
    let (count, mut stride) = strides([entity.velocity[0] * DT, entity.velocity[1] * DT]);
    for _ in 0..count {
        let probe = &mut around.probe;
        if let Some((line, hit)) = aabb.sweep(0, stride[0], |line| probe.flags_in(line.min, line.max) & (SOLID | WAIT))
        {
            let stepped = hit == SOLID && can_step && step_up(&mut aabb, line, body.step, probe);
            if stepped {
                let rest = entity.position[0] + stride[0] * f64::from(count) - aabb.centre[0];
                let rest = rest.abs().min(stride[0].abs()).copysign(stride[0]);
                aabb.sweep(0, rest, |line| probe.flags_in(line.min, line.max) & (SOLID | WAIT));
            } else {
                stride[0] = 0.0;
                if hit & SOLID != 0 {
                    collide(entity, kind, aabb, line, SOLID, around);
                    entity.velocity[0] = rebound(entity.velocity[0], body, 0.1);
                }
            }
        }

        let probe = &mut around.probe;
        let stops = if stride[1] < 0.0 { floors } else { SOLID };
        if let Some((line, hit)) = aabb.sweep(1, stride[1], |line| probe.flags_in(line.min, line.max) & (stops | WAIT))
        {
            stride[1] = 0.0;
            if hit == WAIT {
                // Waiting at the edge must not store up a longer fall.
                entity.velocity[1] = falling_at;
                continue;
            }
            entity.on_ground = line.direction < 0;
            if !(entity.on_ground && was_on_ground) {
                if entity.on_ground && kind.handles_land {
                    around.events.push(Event::Land { entity: entity.id(), speed: -entity.velocity[1] });
                }
                collide(entity, kind, aabb, line, stops, around);
            }
            entity.velocity[1] = rebound(entity.velocity[1], body, 0.1 + 3.0 * gravity.abs() * DT);
            // A body that bounces has not come to stand, so each bounce is a landing.
            entity.on_ground &= entity.velocity[1] == 0.0;
        }
    }
    if count > 1 && entity.on_ground {
        let (min, max) = (aabb.min(), aabb.max());
        entity.on_ground = around.probe.flags_in([min[0], min[1] - 1], [max[0], min[1] - 1]) & floors != 0;
    }
    entity.position = aabb.centre;
}

#[inline]
fn collide(entity: &Entity, kind: &EntityKind, aabb: Aabb, line: Line, stops: u8, around: &mut Surroundings) {
    if kind.handles_collide {
        around.events.extend(report_collision(entity, aabb, line, |cell| around.probe.flags(cell) & stops != 0));
    }
}

/// A body with no free place nearby rises by a cell in each tick.
#[cold]
fn push_out(entity: &mut Entity, mut aabb: Aabb, probe: &mut Probe) {
    if !aabb.escape(probe) {
        aabb.centre[1] += 1.0;
        if aabb.max()[1] > probe.rules.bounds.max.y || aabb.flags(probe) & WAIT != 0 {
            return;
        }
    }
    for axis in 0..2 {
        if (aabb.centre[axis] - entity.position[axis]) * entity.velocity[axis] < 0.0 {
            entity.velocity[axis] = 0.0;
        }
    }
    entity.position = aabb.centre;
}

/// Lifts a box onto the ledge that stopped it, if that is low enough and there is room.
#[cold]
fn step_up(aabb: &mut Aabb, wall: Line, step: f64, probe: &mut Probe) -> bool {
    let feet = aabb.centre[1] - aabb.half[1];
    for top in (wall.min[1] + 1..).take_while(|&top| f64::from(top) - feet <= step + SKIN) {
        let raised = Aabb { centre: [aabb.centre[0], f64::from(top) + aabb.half[1]], ..*aabb };
        if raised.flags(probe) & (SOLID | WAIT) != 0 {
            return false;
        }
        if probe.flags_in([wall.min[0], top], [wall.min[0], raised.max()[1]]) & (SOLID | WAIT) == 0 {
            *aabb = raised;
            return true;
        }
    }
    false
}

/// The greatest friction among the blocks under a box.
fn grip(aabb: Aabb, probe: &mut Probe) -> f64 {
    let (min, max) = (aabb.min(), aabb.max());
    let under = (min[0]..=max[0]).filter_map(|x| probe.props(CellPos::new(x, min[1] - 1)));
    let floors = under.filter(|props| matches!(props.shape, Shape::Solid | Shape::Platform));
    floors.map(|props| props.friction).reduce(f64::max).unwrap_or(1.0)
}

/// Applies a liquid's drag, and gives the share of the body that is under it.
#[inline(never)]
fn swim(entity: &mut Entity, kind: &EntityKind, aabb: Aabb, around: &mut Surroundings) -> f64 {
    let rules = around.probe.rules;
    let immersion = immersion(aabb, rules, |cell| around.probe.chunk(cell));
    let was_in_liquid = std::mem::replace(&mut entity.in_liquid, immersion.is_some());
    let Some((liquid, depth)) = immersion else { return 0.0 };
    if !was_in_liquid && kind.handles_splash {
        let [vx, vy] = entity.velocity;
        around.events.push(Event::Splash { entity: entity.id(), liquid, speed: (vx * vx + vy * vy).sqrt() });
    }
    slow(&mut entity.velocity, rules.palette.props(liquid).drag * depth);
    depth
}

/// In the column where a box is deepest: the uppermost liquid, and the share of the box's height that is wet.
pub(crate) fn immersion<'a>(
    aabb: Aabb,
    rules: &Rules,
    mut chunk_at: impl FnMut(CellPos) -> Option<&'a Chunk>,
) -> Option<(BlockId, f64)> {
    let (feet, head) = (aabb.centre[1] - aabb.half[1], aabb.centre[1] + aabb.half[1]);
    let cells = aabb.cells().intersection(rules.bounds);
    let mut deepest = (BlockId::AIR, 0.0);
    for x in cells.min.x..=cells.max.x {
        let mut column = (BlockId::AIR, 0.0);
        for cell in (cells.min.y..=cells.max.y).map(|y| CellPos::new(x, y)) {
            let Some(chunk) = chunk_at(cell).filter(|chunk| chunk.flags[cell.index()] & LIQUID != 0) else { continue };
            let level = liquid_level(chunk.cells.variant(cell.index(), BODY_LAYER));
            let surface = f64::from(cell.y) + f64::from(level) / f64::from(LIQUID_LEVELS);
            let wet = surface.min(head) - f64::from(cell.y).max(feet);
            if wet > 0.0 {
                column = (chunk.cells.block(cell.index(), BODY_LAYER), column.1 + wet);
            }
        }
        if column.1 > deepest.1 {
            deepest = column;
        }
    }
    (deepest.1 > 0.0).then(|| (deepest.0, (deepest.1 / (head - feet)).min(1.0)))
}
