//! What is shown over a running game: problems, notices, printed lines, the inspector and the profiler.

use std::time::Duration;

use serde_json::json;
use tilewright_content::defs::Behaviours;
use tilewright_content::{Content, Definition, Json};
use tilewright_script::Holder;
use tilewright_world::{CellPos, Entity};

use super::session::{Session, Source};
use crate::{Game, LivePacks};

const PERIOD: Duration = Duration::from_millis(100);
const PROFILE_PERIOD: Duration = Duration::from_millis(500);
const MOST_PROBLEMS: usize = 20;
const MOST_PROFILE_ROWS: usize = 28;
const PARTS_PER_PACK: usize = 6;
const MOST_ENTITIES: usize = 2;
/// How near to its middle an entity with a small body, or none, is pointed at.
const LEAST_REACH: f64 = 0.4;
const LONGEST_STATE: usize = 160;

#[derive(Default)]
pub struct Timing {
    count: u32,
    total: Duration,
}

impl Timing {
    pub fn add(&mut self, took: Duration) {
        (self.count, self.total) = (self.count.saturating_add(1), self.total + took);
    }

    fn milliseconds_each(&self, total: Duration) -> f64 {
        total.as_secs_f64() * 1000.0 / f64::from(self.count.max(1))
    }
}

#[derive(Default)]
pub struct Overlays {
    pub ticks: Timing,
    pub frames: Timing,
    inspecting: bool,
    profiling: bool,
    since_look: Duration,
    since_profile: Duration,
    /// What the shell was last told.
    problems: Json,
    lines_printed: u64,
}

type Event = (&'static str, Json);

impl Session {
    pub fn watch(&mut self, inspect: bool, profile: bool) {
        let overlays = &mut self.overlays;
        (overlays.inspecting, overlays.profiling) = (inspect, profile);
        (overlays.ticks, overlays.frames, overlays.since_profile) = Default::default();
        self.after_reload();
    }

    pub fn after_reload(&self) {
        self.game().scripts().set_profiling(self.overlays.profiling);
    }

    /// What the shell has not yet been told.
    pub fn news(&mut self, elapsed: Duration, packs: Option<&LivePacks>) -> Vec<Event> {
        let (count, lines) = self.game().scripts().printed_since(self.overlays.lines_printed);
        self.overlays.lines_printed = count;
        let mut news: Vec<_> =
            lines.into_iter().map(|text| ("console", json!({ "kind": "printed", "text": text }))).collect();
        if let Source::Player { game, .. } = &mut self.source {
            let notices = game.take_save_notices().into_iter();
            news.extend(
                notices.map(|notice| {
                    ("notice", json!({ "key": "detail", "detail": notice.text, "bad": notice.is_warning }))
                }),
            );
        }
        self.overlays.since_look += elapsed;
        self.overlays.since_profile += elapsed;
        if self.overlays.since_look >= PERIOD {
            self.overlays.since_look = Duration::ZERO;
            let problems = problems(self.game(), packs);
            if problems != self.overlays.problems {
                self.overlays.problems = problems.clone();
                news.push(("problems", problems));
            }
            let aim = self.aim().filter(|_| self.overlays.inspecting);
            news.extend(aim.and_then(|aim| inspect(self.game(), aim)).map(|found| ("inspected", found)));
        }
        if self.overlays.profiling && self.overlays.since_profile >= PROFILE_PERIOD {
            news.push(("profiled", self.profile()));
            self.watch(self.overlays.inspecting, true);
        }
        news
    }

    /// Times are for one tick, on average.
    fn profile(&self) -> Json {
        let Overlays { ticks, frames, since_profile, .. } = &self.overlays;
        let mut packs = self.game().scripts().take_profile();
        packs.sort_by_key(|pack| std::cmp::Reverse(pack.time()));
        let rows = packs.iter().flat_map(|pack| {
            let whole = json!({ "is_pack": true, "name": pack.pack, "milliseconds": ticks.milliseconds_each(pack.time()), "bytes": pack.memory });
            let parts = pack.parts.iter().take(PARTS_PER_PACK);
            [whole].into_iter().chain(parts.map(|(name, time)| json!({ "name": name, "milliseconds": ticks.milliseconds_each(*time) })))
        });
        json!({
            "rows": rows.take(MOST_PROFILE_ROWS).collect::<Vec<_>>(),
            "frames": f64::from(frames.count) / since_profile.as_secs_f64(),
            "tick": ticks.milliseconds_each(ticks.total),
            "draw": frames.milliseconds_each(frames.total),
        })
    }
}

/// A world that is not being saved comes first, then a bad edit, and then the scripts' faults.
fn problems(game: &Game, packs: Option<&LivePacks>) -> Json {
    let unsaved = game.save_failure().map(|error| ("save", None, error.to_string(), 1));
    let (edits, faults) = (packs.iter().flat_map(|packs| &packs.problems), game.scripts().problems());
    let edits = edits.map(|problem| ("edit", problem, 1));
    let diagnostics = edits.chain(faults.iter().map(|fault| ("fault", &fault.diagnostic, fault.count)));
    let errors = diagnostics.filter(|(_, problem, _)| problem.is_error());
    let total = errors.clone().count() + unsaved.iter().count();
    let errors = errors
        .take(MOST_PROBLEMS)
        .map(|(cause, problem, count)| (cause, problem.pack.as_deref(), problem.to_string(), count));
    let all: Vec<_> = unsaved.into_iter().chain(errors).collect();
    let rows =
        all.iter().map(|(_, pack, text, count)| json!({ "pack": pack, "text": text.trim_end(), "count": count }));
    json!({ "problems": rows.collect::<Vec<_>>(), "total": total, "cause": all.first().map(|(cause, ..)| cause) })
}

/// What is at a point. It loads nothing, since that would change the world behind the recording's back.
fn inspect(game: &Game, point: [f64; 2]) -> Option<Json> {
    let (content, cell) = (game.content(), CellPos::containing(point[0], point[1]));
    let mut found = Vec::new();
    let stage = game.stage();
    let world = &stage.world;
    let is_there = |entity: &&Entity| {
        let half = world.kind(entity.kind()).half;
        [0, 1].into_iter().all(|axis| (entity.position()[axis] - point[axis]).abs() <= half[axis].max(LEAST_REACH))
    };
    for entity in world.loaded_entities().filter(is_there).take(MOST_ENTITIES) {
        let id = world.kind(entity.kind()).name.clone();
        let def = content.entities.get(&id).map(|def| (&def.definition, &def.behaviours));
        found.push((id, format!("#{}", entity.id().0), def, Some(Holder::Entity(entity.id()))));
    }
    let (cells, is_active) = (world.chunk(cell.chunk())?.cells(), world.active_chunks().contains(&cell.chunk()));
    for z in (0..cells.layers.len()).rev() {
        let (block, variant) = (cells.block(cell.index(), z), cells.variant(cell.index(), z));
        let id = world.palette().name(block).clone();
        let def = content.blocks.get(&id).map(|def| (&def.definition, &def.behaviours));
        let detail = if variant == 0 { format!("z {z}") } else { format!("z {z}, variant {variant}") };
        if &*id != tilewright_content::AIR && found.last().is_none_or(|(above, ..)| *above != id) {
            found.push((id, detail, def, is_active.then_some(Holder::Cell(cell, z as u8))));
        }
    }
    let biome = world.biome(cell).ok().flatten();
    drop(stage);
    let things = found.into_iter().map(|(id, detail, def, holder)| {
        let states = holder.map(|holder| game.scripts().states(holder)).unwrap_or_default();
        let states = states.iter().filter(|(_, state)| !state.entries().is_empty());
        let states = states
            .map(|(behaviour, state)| format!("{behaviour} {state}").chars().take(LONGEST_STATE).collect::<String>());
        let files = def.map(|(definition, behaviours)| files(content, definition, behaviours));
        json!({ "id": id, "detail": detail, "state": states.collect::<Vec<_>>(), "files": files })
    });
    Some(json!({ "x": cell.x, "y": cell.y, "biome": biome, "things": things.collect::<Vec<_>>() }))
}

fn files(content: &Content, definition: &Definition, behaviours: &Behaviours) -> Vec<String> {
    let code = behaviours.ids().filter_map(|id| content.behaviours.get(id)).map(|behaviour| behaviour.file.clone());
    let code: Vec<_> = code.collect();
    let mut files = definition.files();
    files.retain(|file| code.iter().all(|other| other.name != file.name));
    files.into_iter().chain(code).map(|file| format!("{}/{}", file.pack, file.path)).collect()
}
