//! Finding paths for the orders that need one.

use std::f64::consts::FRAC_1_SQRT_2;

use indexmap::IndexMap;
use tilewright_content::defs::View;

use super::{Goal, Phase, Route};
use crate::bodies::{Aabb, Probe};
use crate::error::Result;
use crate::paths::{Path, PathQuery, Walker};
use crate::{CellPos, Entity, Failure, World, side};

/// No search starts once this much [`effort`] has been spent in a tick. The orders that have waited longest go first.
const EFFORT_PER_TICK: usize = 256;
/// From this many on, one search for all is cheaper than one for each.
const LEAST_GROUP: usize = 6;

/// A square of cells in which a path may end: its middle, and how far it reaches.
type Target = (CellPos, u32);

/// What orders must have in common to share a search.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Errand {
    /// Every cell of this is near enough to the goal, or a short straight walk from being so.
    sure: Target,
    /// Tried next. It holds every cell that might be near enough.
    possible: Target,
    walker: Walker,
    range: Option<u32>,
    closest: bool,
}

impl Errand {
    fn query(&self, (to, within): Target, closest: bool) -> PathQuery {
        PathQuery { from: to, to, walker: self.walker, within, range: self.range, closest }
    }
}

/// Roughly what it took to find a path. The true work depends on what the finder remembered, which is not saved.
fn effort(path: &Path) -> usize {
    1 + path.cells.len() / 32 + if path.arrives { 0 } else { 32 }
}

impl World {
    /// Gives a path to those of these entities that wait for one, or fails their order.
    pub(super) fn plan(&mut self, slots: &[usize]) -> Result<()> {
        let mut waiting = Vec::new();
        let mut probe = None;
        for &slot in slots {
            let entity = &self.entities.list[slot];
            if let Some(route) = &entity.route
                && route.phase == Phase::Planning
                && !route.is_in_mid_air(entity, self.rules.view)
            {
                let start = match self.rules.view {
                    View::Top => entity.cell(),
                    View::Side => {
                        let aabb = Aabb { centre: entity.position, half: self.kinds[entity.kind()].half };
                        side::starting_cell(aabb, probe.get_or_insert_with(|| Probe::new(&self.chunks, &self.rules)))
                    }
                };
                waiting.push((route.age, slot, start, self.errand(entity, route)));
            }
        }
        waiting.sort_by_key(|&(age, ..)| std::cmp::Reverse(age));
        let mut groups: IndexMap<Errand, (Vec<usize>, Vec<CellPos>)> = IndexMap::new();
        for (_, slot, start, errand) in waiting {
            let (slots, starts) = groups.entry(errand).or_default();
            slots.push(slot);
            starts.push(start);
        }
        let mut spent = 0;
        for (errand, (slots, starts)) in groups {
            let batch = if self.is_group(&starts) { starts.len() } else { 1 };
            for (slots, starts) in slots.chunks(batch).zip(starts.chunks(batch)) {
                if spent >= EFFORT_PER_TICK {
                    return Ok(());
                }
                let paths = self.paths_for(&errand, starts)?;
                spent += paths.iter().flatten().map(effort).max().unwrap_or(1);
                slots.iter().zip(paths).for_each(|(&slot, path)| self.set_out(slot, path));
            }
        }
        Ok(())
    }

    fn errand(&self, entity: &Entity, route: &Route) -> Errand {
        let order = route.order;
        let target = if let Goal::Entity(id) = order.goal { self.entities.get(id) } else { None };
        let diagonal = (order.within * FRAC_1_SQRT_2) as u32;
        let (sure, possible) = match (target, order.goal) {
            (Some(target), _) => {
                let kind = &self.kinds[target.kind()];
                let reach = order.within + kind.half[0].max(kind.half[1]);
                let possible = (target.cell(), reach.ceil() as u32 + u32::from(kind.is_obstacle() && reach < 1.0));
                if kind.is_obstacle() {
                    let (cells, from) = (Aabb { centre: target.position, half: kind.half }.cells(), entity.cell());
                    let near_side =
                        CellPos::new(from.x.clamp(cells.min.x, cells.max.x), from.y.clamp(cells.min.y, cells.max.y));
                    ((near_side, diagonal.max(1)), possible)
                } else {
                    ((target.cell(), diagonal), possible)
                }
            }
            (None, goal) => {
                let [x, y] = if let Goal::Point(point) = goal { point } else { route.aim };
                let cell = CellPos::containing(x, y);
                ((cell, diagonal), (cell, (order.within + 0.5) as u32))
            }
        };
        Errand { sure, possible, walker: order.walker, range: order.range, closest: order.closest }
    }

    fn is_group(&self, starts: &[CellPos]) -> bool {
        self.rules.view == View::Top && starts.len() >= LEAST_GROUP
    }

    fn paths_for(&mut self, errand: &Errand, starts: &[CellPos]) -> Result<Vec<Option<Path>>> {
        let mut paths = vec![None; starts.len()];
        self.find_missing(&errand.query(errand.sure, false), starts, &mut paths)?;
        if errand.possible != errand.sure {
            self.find_missing(&errand.query(errand.possible, false), starts, &mut paths)?;
        }
        // The nearest cell that one can reach is the nearest for all who can get there, so they share a search too.
        while let Some(first) = paths.iter().position(Option::is_none).filter(|_| errand.closest) {
            let query = PathQuery { from: starts[first], ..errand.query((errand.possible.0, 0), true) };
            let stay = || Path { cells: vec![starts[first]], cost: 0.0, arrives: false };
            let path = self.find_path(&query)?.unwrap_or_else(stay);
            let (end, arrives) = (path.cells.last().copied().unwrap_or(starts[first]), path.arrives);
            paths[first] = Some(path);
            let cut_off: Vec<_> = (0..paths.len()).filter(|&index| paths[index].is_none()).collect();
            self.find_missing(&errand.query((end, 0), false), starts, &mut paths)?;
            for index in cut_off {
                paths[index].iter_mut().for_each(|path| path.arrives = arrives);
            }
        }
        Ok(paths)
    }

    fn find_missing(&mut self, query: &PathQuery, starts: &[CellPos], paths: &mut [Option<Path>]) -> Result<()> {
        let missing = starts.iter().zip(&*paths).filter(|(_, path)| path.is_none());
        let starts: Vec<_> = missing.map(|(&start, _)| start).collect();
        let found = if self.is_group(&starts) {
            self.find_paths(&starts, query)?
        } else {
            starts.iter().map(|&from| self.find_path(&PathQuery { from, ..*query })).collect::<Result<_>>()?
        };
        paths.iter_mut().filter(|path| path.is_none()).zip(found).for_each(|(path, found)| *path = found);
        Ok(())
    }

    fn set_out(&mut self, slot: usize, path: Option<Path>) {
        let entity = &mut self.entities.list[slot];
        let (Some(route), Some(path)) = (&mut entity.route, path) else {
            return self.finish(slot, Some(Failure::Unreachable));
        };
        if let Goal::Point(point) = route.order.goal {
            route.aim = point;
        }
        route.planned_for = route.aim;
        route.attempts = route.attempts.saturating_add(1);
        route.falls_short = !path.arrives;
        if let Some(end) = path.cells.last().filter(|_| !path.arrives) {
            route.aim = end.centre();
        }
        (route.phase, route.path, route.next) = (Phase::Moving, path.cells, 0);
        route.least_left = route.left_to_go(entity.position);
    }
}
