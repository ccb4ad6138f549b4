//! Bodies that walk on the stacks.

use tilewright_content::defs::{BodyDef, MovesOn};

use crate::bodies::{Aabb, DT, Line, Probe, SKIN, Surroundings, rebound, report_collision, slow, strides};
use crate::terrain::flags::{LIQUID, SOLID, WAIT};
use crate::{CellPos, Entity, EntityKind, Event};

/// What decides whether a body can enter a cell from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footing {
    pub flags: u8,
    pub height: u8,
}

impl Footing {
    /// Whether a body is in its element here.
    #[inline]
    pub(crate) fn suits(self, body: &BodyDef) -> bool {
        match body.moves_on {
            MovesOn::Land => self.flags & LIQUID == 0,
            MovesOn::Liquid => self.flags & LIQUID != 0,
            MovesOn::Both | MovesOn::Air => true,
        }
    }
}

/// Whether a body can go from a cell to the one beside it. One that is out of its element can move about in search of it.
#[inline]
pub fn can_step(body: &BodyDef, from: Footing, to: Footing) -> bool {
    let level =
        to.height.saturating_sub(from.height) <= body.climb && from.height.saturating_sub(to.height) <= body.drop;
    to.flags & SOLID == 0 && (body.moves_on == MovesOn::Air || (level && (to.suits(body) || !from.suits(body))))
}

#[inline(always)]
pub(super) fn footing(cell: CellPos, probe: &mut Probe) -> Footing {
    let (flags, stack) = probe.flags_and_stack(cell);
    Footing { flags, height: stack.map_or(0, |stack| stack.height) }
}

/// What stops a body from entering a cell of a line: `SOLID`, `WAIT` or nothing.
#[inline]
fn obstacle(body: &BodyDef, line: Line, cell: CellPos, probe: &mut Probe) -> u8 {
    let [back_x, back_y] = line.normal().map(i32::from);
    let to = footing(cell, probe);
    if to.flags & WAIT != 0 {
        return WAIT;
    }
    if can_step(body, footing(cell.offset(back_x, back_y), probe), to) { 0 } else { SOLID }
}

#[inline]
pub(crate) fn move_body(entity: &mut Entity, kind: &EntityKind, body: &BodyDef, around: &mut Surroundings) {
    let probe = &mut around.probe;
    let mut aabb = Aabb { centre: entity.position, half: kind.half };
    let inside = aabb.flags(probe);
    if inside & (SOLID | WAIT) != 0 {
        if inside & WAIT == 0 && aabb.escape(probe) {
            entity.position = aabb.centre;
        }
        return;
    }
    let cell = aabb.cell();
    let Some(chunk) = probe.chunk(cell) else { return };
    entity.on_ground = body.moves_on != MovesOn::Air;
    let liquid = chunk.liquid_from_above(cell, probe.rules).filter(|_| entity.on_ground);
    let was_in_liquid = std::mem::replace(&mut entity.in_liquid, liquid.is_some());
    let speed = || (entity.velocity[0] * entity.velocity[0] + entity.velocity[1] * entity.velocity[1]).sqrt();
    if let Some(liquid) = liquid.filter(|_| !was_in_liquid && kind.handles_splash) {
        around.events.push(Event::Splash { entity: entity.id(), liquid, speed: speed() });
    }
    if entity.velocity == [0.0; 2] {
        return;
    }
    if entity.on_ground && body.friction > 0.0 && entity.order().is_none() {
        let kept = (1.0 - body.friction * DT / speed()).max(0.0);
        entity.velocity = entity.velocity.map(|speed| speed * kept + 0.0);
    }
    slow(&mut entity.velocity, body.drag);

    let cost = if entity.on_ground { chunk.stacks[cell.index()].walk_cost(&probe.rules.palette) } else { 1.0 };
    let (count, mut stride) = strides(entity.velocity.map(|speed| speed * DT / cost));
    for axis in (0..count).flat_map(|_| 0..2) {
        let Some((line, hit)) = advance(&mut aabb, axis, stride[axis], body, probe) else { continue };
        stride[axis] = 0.0;
        if hit & SOLID != 0 {
            if kind.handles_collide {
                let stops = |cell| obstacle(body, line, cell, probe) == SOLID;
                around.events.extend(report_collision(entity, aabb, line, stops));
            }
            entity.velocity[axis] = rebound(entity.velocity[axis], body, 0.1);
        }
    }
    entity.position = aabb.centre;
}

/// Sweeps the box, and its centre too: a box can reach two cells by different ways that its centre cannot cross between.
#[inline]
pub(super) fn advance(
    aabb: &mut Aabb,
    axis: usize,
    distance: f64,
    body: &BodyDef,
    probe: &mut Probe,
) -> Option<(Line, u8)> {
    let before = *aabb;
    let hit =
        aabb.sweep(axis, distance, |line| line.cells().fold(0, |all, cell| all | obstacle(body, line, cell, probe)));
    let cell = aabb.cell();
    if cell != before.cell() {
        let direction = if distance > 0.0 { 1 } else { -1 };
        let line = Line { axis, direction, min: [cell.x, cell.y], max: [cell.x, cell.y] };
        if obstacle(body, line, cell, probe) != 0 {
            let border = f64::from(line.min[axis] + i32::from(direction < 0));
            let short = (border - before.centre[axis]).abs() - SKIN;
            aabb.centre[axis] = before.centre[axis] + short.max(0.0) * f64::from(direction);
            return Some((line, SOLID));
        }
    }
    hit
}
