//! Following a path from the side: walking, jumping, dropping, climbing, swimming and flying.

use tilewright_content::defs::MovesOn;

use crate::bodies::{Aabb, DT, Probe};
use crate::routes::{Goal, Progress, Route, distance};
use crate::terrain::flags::{CLIMBABLE, LIQUID, PLATFORM, SOLID};
use crate::{CellPos, Entity, EntityKind};

/// How far above a ledge a jump peaks, in cells.
const CLEARANCE: f64 = 0.35;
/// How far above the higher end a leap peaks.
const LEAP_HEIGHT: f64 = 0.9;
/// How many cells further along the path it may turn out to be.
const SKIPS: usize = 3;
const TOLERANCE: f64 = 0.02;

/// The cell to plan from. On an edge that is the one which holds the body up, and not the drop under its middle.
pub(crate) fn starting_cell(aabb: Aabb, probe: &mut Probe) -> CellPos {
    let (min, max) = (aabb.min(), aabb.max());
    let middle = CellPos::new(aabb.cell().x, min[1]);
    let columns = std::iter::once(middle.x).chain(min[0]..=max[0]).map(|x| CellPos::new(x, min[1]));
    let holds = |cell: &CellPos| probe.flags(cell.offset(0, -1)) & (SOLID | PLATFORM) != 0;
    if aabb.half[0] > 0.5 { middle } else { columns.into_iter().find(holds).unwrap_or(middle) }
}

/// A body on a path, which names the cell at its bottom left.
struct Traveller<'a> {
    entity: &'a mut Entity,
    half: [f64; 2],
    /// Half the width of the columns that it needs.
    span: f64,
    speed: f64,
    gravity: f64,
}

impl Traveller<'_> {
    fn feet(&self) -> f64 {
        self.entity.position[1] - self.half[1]
    }

    fn cell(&self) -> CellPos {
        CellPos::containing(self.entity.position[0] - self.span + 0.5, self.feet() + TOLERANCE)
    }

    /// Whether any part of it does.
    fn stands_on(&self, cell: CellPos) -> bool {
        let overlaps = (self.entity.position[0] - self.place(cell)[0]).abs() < self.span + self.half[0];
        self.entity.on_ground && self.cell().y == cell.y && overlaps
    }

    /// Where its centre is when it stands in a cell.
    fn place(&self, cell: CellPos) -> [f64; 2] {
        [f64::from(cell.x) + self.span, f64::from(cell.y) + self.half[1]]
    }

    /// How far it can be from the middle of its columns and still be inside them.
    fn leeway(&self) -> f64 {
        (self.span - self.half[0]).max(0.0)
    }

    fn run_to(&mut self, x: f64, speed: f64) {
        self.entity.velocity[0] = ((x - self.entity.position[0]) / DT).clamp(-speed, speed);
    }

    fn glide_to(&mut self, point: [f64; 2]) {
        let (position, left) = (self.entity.position, distance(self.entity.position, point));
        let rate = if left > 0.0 { (self.speed / left).min(1.0 / DT) } else { 0.0 };
        self.entity.velocity = [0, 1].map(|axis| (point[axis] - position[axis]) * rate);
    }

    fn jump(&mut self, height: f64) {
        self.entity.velocity[1] = (2.0 * self.gravity * height.max(0.0)).sqrt() + self.gravity * DT;
    }

    /// Up onto a ledge or a platform. It stays in its own columns until its feet are high enough.
    fn mount(&mut self, from: CellPos, to: CellPos, can_jump: bool) {
        let rise = f64::from(to.y) - self.feet();
        if rise <= TOLERANCE {
            return self.run_to(self.place(to)[0], self.speed.max(2.0));
        }
        let middle = self.place(from)[0];
        self.run_to(middle + f64::from(to.x - from.x) * self.leeway(), self.speed);
        if can_jump && (self.entity.position[0] - middle).abs() <= self.leeway() + TOLERANCE {
            self.jump(rise + CLEARANCE);
        }
    }

    /// Over a gap, as fast as it takes to come down on the other side.
    fn leap(&mut self, from: CellPos, to: CellPos) {
        let (x, direction) = (self.entity.position[0], f64::from((to.x - from.x).signum()));
        if self.entity.on_ground {
            let edge = self.place(from)[0] + direction * self.leeway();
            if (edge - x) * direction > TOLERANCE {
                return self.run_to(edge, self.speed);
            }
            self.jump(f64::from(to.y - from.y).max(0.0) + LEAP_HEIGHT);
        }
        // It must be across before its feet are back down at the higher end.
        let (rising, above) = (self.entity.velocity[1], self.feet() - f64::from(to.y.max(from.y)));
        let time = (rising + (rising * rising + 2.0 * self.gravity * above).max(0.0).sqrt()) / self.gravity;
        let landing = self.place(to)[0];
        let needed = if time > DT { (landing - x).abs() / time } else { 0.0 };
        self.run_to(landing, self.speed.max(needed));
    }
}

pub(crate) fn steer(
    entity: &mut Entity,
    kind: &EntityKind,
    gravity: f64,
    route: &mut Route,
    probe: &mut Probe,
) -> Progress {
    let walker = route.order.walker;
    let span = f64::from(walker.size[0].max(1)) / 2.0;
    let mut traveller = Traveller { entity, half: kind.half, span, speed: route.order.speed, gravity };
    let flies = walker.moves_on == MovesOn::Air || gravity <= 0.0;
    let afloat_in = LIQUID | (u8::from(walker.ladders) * CLIMBABLE);
    let (cell, on_ground) = (traveller.cell(), traveller.entity.on_ground);
    let floats = flies || probe.flags(cell) & afloat_in != 0;

    let reached = route.path.iter().skip(route.next).take(SKIPS).position(|&ahead| ahead == cell);
    if let Some(skipped) = reached.filter(|_| on_ground || floats) {
        route.next += skipped + 1;
    } else if route.next == 0 && route.path.first().is_some_and(|&first| traveller.stands_on(first)) {
        route.next = 1;
    }
    let Some(&to) = route.path.get(route.next) else { return approach(&mut traveller, route, floats) };
    let from = route.path[route.next.saturating_sub(1)];
    let columns = from.x.min(to.x) - 1..=from.x.max(to.x) + 1;
    let rows = from.y.min(to.y)..=from.y.max(to.y);
    let strays = route.next > 0 && (!columns.contains(&cell.x) || (on_ground && !rows.contains(&cell.y)));
    if (on_ground || floats) && (strays || probe.flags(to) & SOLID != 0) {
        return Progress::Lost;
    }

    let floats_on = flies || probe.flags(to) & afloat_in != 0;
    // Going slantwise from one rung to the next, it may cross the corner of a cell that has none.
    let holding = probe.flags(cell) | if route.next > 0 && floats_on { probe.flags(from) } else { 0 };
    let on_ladder = walker.ladders && holding & CLIMBABLE != 0;
    let is_leap = from.x.abs_diff(to.x) > 1;
    let descends = to.x == from.x && traveller.feet() > f64::from(to.y) + 0.9;
    traveller.entity.motion.drop = descends || (flies && to.y < cell.y);
    let glides = (floats || on_ladder) && !is_leap && to.y.abs_diff(from.y) <= u32::from(floats_on);
    traveller.entity.motion.climb = on_ladder && glides;
    if glides {
        let [x, y] = traveller.place(to);
        // Half of the room above its head keeps it clear of both floor and ceiling.
        let lift = (f64::from(walker.size[1]) / 2.0 - kind.half[1]).max(0.0);
        traveller.glide_to([x, y + lift]);
    } else if is_leap {
        traveller.leap(from, to);
    } else if to.y > from.y {
        traveller.mount(from, to, on_ground || floats);
    } else {
        traveller.run_to(traveller.place(to)[0], traveller.speed);
    }
    Progress::Going
}

/// From the end of the path, straight for the goal.
fn approach(traveller: &mut Traveller, route: &Route, floats: bool) -> Progress {
    traveller.entity.motion.drop = false;
    let end = route.path.last().map_or(route.aim, |&cell| traveller.place(cell));
    let aim = if route.falls_short { end } else { route.aim };
    if floats && !route.falls_short {
        traveller.glide_to(aim);
        if !traveller.entity.on_ground {
            return Progress::Going;
        }
    }
    traveller.run_to(aim[0], traveller.speed);
    if traveller.entity.on_ground && (traveller.entity.position[1] - end[1]).abs() >= 1.0 {
        return Progress::Lost;
    }
    // A point in the air is reached by standing under it.
    let is_fixed =
        route.falls_short || (matches!(route.order.goal, Goal::Point(_)) && traveller.entity.velocity[1] <= 0.0);
    let is_level = (aim[0] - traveller.entity.position[0]).abs() <= TOLERANCE;
    if is_fixed && is_level { Progress::AtEnd } else { Progress::Going }
}
