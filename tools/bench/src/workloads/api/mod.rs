//! Every Lua function, in a world of the usual size and in one with ten times the cells, entities, definitions,
//! stacks, timers, overlays and active areas.

mod calls;

use std::path::Path;
use std::time::Duration;

use cpu_time::ThreadTime;
use serde_json::json;
use tilewright_runtime::{Game, Reading, Start, TickInput};

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, load, write_pack};
use crate::measure::{median, try_median};
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[Workload { name: "api", run: api }];

const SLOWEST_SHOWN: usize = 3;
/// A call that takes this many times as long in the larger world grows with it.
const MOST_GROWTH: f64 = 2.0;
/// Its answer is ten times as long there.
const GIVES_ALL: &str = "test.overlays";
/// Calls are made in batches that double until one takes this long, or has `2^MOST_DOUBLINGS` calls.
const LONG_ENOUGH: Duration = Duration::from_millis(2);
const MOST_DOUBLINGS: u32 = 10;

/// Fills a square as densely at any size. `me` is 1 and `other` is 2.
const POPULATE: &str = "
    events.on('api:thing', function() end)
    events.on('api:populate', function(event)
        for _ = 1, 2 do
            local id = entity.spawn('api:walker', 20.5, 20.5)
            assert(inventory.add(id, { item = 'api:thing', count = 500 }, 'main'))
            assert(inventory.add(id, { item = 'api:single', count = event.count / 10 }, 'store'))
        end
        local side = math.ceil(math.sqrt(event.count))
        world.keep_active('all', 0, 0, side * 4, side * 4)
        for n = 0, event.count - 1 do
            entity.set_team(entity.spawn('api:walker', n % side * 4 + 1.5, n // side * 4 + 1.5), n % 3)
            timer.after(1e6 + n, 'api:thing')
            if n % 10 == 0 then overlay.set(`label {n}`, { x = n, y = 0 }) end
            if n % 100 == 0 then world.keep_active(`area {n}`, n % side * 4, n // side * 4) end
        end
        world.set(2, 2, 'api:water')
        world.set(20, 20, 'api:thing')
        ui.open('api:thing')
    end)";

/// Far to the north, a chunk's row says which `terrain` function to call, and its column how often.
const FIRST_ROW: usize = 1_000;

fn write_game(folder: &Path, scale: usize, calls: &[(String, String)]) -> Result<std::path::PathBuf> {
    let (mut main, mut generator) = (POPULATE.to_owned(), String::new());
    for (index, (name, line)) in calls.iter().enumerate() {
        let repeat = format!("local me, other = 1, 2 for i = 1, count do {line} end");
        if name.starts_with("terrain.") {
            generator += &format!("if bottom // 32 == {} then {repeat} end\n", FIRST_ROW + index);
        } else if !name.starts_with("test.") {
            main += &format!("\nevents.on('api:call_{index}', function(event) local count = event.count {repeat} end)");
        }
    }
    let generator = format!(
        "return function(chunk)
             local left, bottom, count = chunk.x1, chunk.y1, 2 ^ (chunk.x1 // 32 % 16)
             local everywhere = table.create(1024, 'api:floor')
             terrain.fill(left, bottom, chunk.x2, chunk.y2, 'api:floor')
             {generator}
         end"
    );
    let game = json!({ "view": "top", "size": [null, null], "options": { "thing": { "default": true } },
                       "generator": { "type": "script", "script": "terrain" } });
    let elements =
        ["button", "input", "slot"].map(|kind| json!({ "type": kind, "id": kind.replace("input", "field") }));
    let mut menu = json!({ "modal": true, "on_click_outside": "go", "behaviours": { "thing": {} },
                           "root": { "children": elements } });
    for (index, event) in ["on_click", "on_submit", "on_release"].into_iter().enumerate() {
        menu["root"]["children"][index][event] = "go".into();
    }
    let inventories = json!({ "main": { "size": 40 }, "store": { "size": 1_000, "input": false, "output": false } });
    let walker = json!({ "body": { "size": [0.8, 0.8] }, "sight": 4, "inventories": inventories,
                         "behaviours": { "thing": {} } });
    let behaviour =
        "return { state = { n = 0 }, on_go = function() end, ['api:thing'] = function(self) self.state.n += 1 end }";
    let files = [
        ("game.json", &*game.to_string()),
        ("scripts/main.lua", &main),
        ("scripts/terrain.lua", &generator),
        ("behaviours/thing.lua", behaviour),
        ("entities/walker.json", &walker.to_string()),
        ("menus/thing.json", &menu.to_string()),
        ("blocks/floor.json", "{}"),
        ("blocks/water.json", r#"{ "shape": "liquid" }"#),
        ("blocks/thing.json", r#"{ "cover": true, "shape": "none", "tags": ["rare"], "behaviours": { "thing": {} } }"#),
        ("structures/thing.json", r#"{ "key": { "a": "floor", "b": "b1" }, "rows": ["aab", "abb", "aab"] }"#),
        ("items/single.json", r#"{ "stack": 1 }"#),
        ("biomes/thing.json", "{}"),
        ("actions/thing.json", "{}"),
        ("sounds/thing.json", r#"{ "files": ["audio/click.wav"] }"#),
    ]
    .map(|(path, text)| (path.to_owned(), Vec::from(text)));
    let sound = ("audio/click.wav".to_owned(), include_bytes!("../../../../../tests/packs/api/audio/click.wav").into());
    let blocks = (0..200 * scale).map(|number| (format!("blocks/b{number}.json"), b"{}".into()));
    write_pack(folder, "api", &[], files.into_iter().chain([sound]).chain(blocks))
}

struct Caller {
    game: Game,
    batches: usize,
}

impl Caller {
    fn eval(&mut self, lua: &str) -> Result<Duration> {
        let began = ThreadTime::now();
        self.game.eval(lua, Reading::Chunk).map_err(|problem| problem.to_string())?;
        let took = began.elapsed();
        self.game.failures().first().map_or(Ok(took), |problem| Err(problem.to_string().into()))
    }

    /// Makes `2^doublings` calls: from the pack, unless only a generator or a test can.
    fn batch(&mut self, index: usize, (name, line): &(String, String), doublings: u32) -> Result<Duration> {
        self.batches += 1;
        let (count, column) = (1 << doublings, self.batches * 16 + doublings as usize);
        self.eval(&match name.split('.').next() {
            Some("terrain") => format!("world.get({column} * 32, {} * 32)", FIRST_ROW + index),
            Some("test") => format!("for i = 1, {count} do {line} end"),
            _ => format!("events.emit('api:call_{index}', {{ count = {count} }})"),
        })
    }

    /// The nanoseconds that each further call adds to a batch.
    fn time(&mut self, index: usize, call: &(String, String)) -> Result<f64> {
        self.batch(index, call, 0)?;
        let mut doublings = 1;
        while doublings < MOST_DOUBLINGS && self.batch(index, call, doublings)? < LONG_ENOUGH {
            doublings += 1;
        }
        let mut seconds = |doublings| try_median((0..5).map(|_| Ok(self.batch(index, call, doublings)?.as_secs_f64())));
        let each = (seconds(doublings)? - seconds(0)?) / f64::from((1 << doublings) - 1);
        self.game.tick(&TickInput::default());
        self.eval("entity.stop(1) entity.set_velocity(1, 0, 0) entity.set_position(1, 20.5, 20.5)")?;
        Ok(each * 1e9)
    }
}

fn start(scale: usize, calls: &[(String, String)]) -> Result<Caller> {
    let folder = tempfile::tempdir()?;
    let (packs, content) = load([write_game(folder.path(), scale, calls)?])?;
    let mut caller = Caller { game: Game::start(&content, &packs.code, Start::default())?, batches: 0 };
    caller.eval(&format!("events.emit('api:populate', {{ count = {} }}) test.step(2)", 1_000 * scale))?;
    ensure(caller.game.stage().world.entity_count() > 1_000 * scale as u64, "the world was not filled")?;
    Ok(caller)
}

fn api(_: &Bench) -> Result<Vec<Row>> {
    let calls = calls::all();
    let (mut usual, mut large, mut times) = (start(1, &calls)?, start(10, &calls)?, Vec::new());
    for (index, call) in calls.iter().enumerate() {
        let mut both = || Ok((usual.time(index, call)?, large.time(index, call)?));
        let (usual, large) = both().map_err(|error: Box<dyn std::error::Error>| format!("{}: {error}", call.1))?;
        eprintln!("  {}: {usual:.0} ns, and {large:.0} ns in the larger world", call.0);
        times.push((&call.0, usual, large));
    }
    let title = format!("the median of {} Lua functions, among 10,000 entities", times.len());
    let typical = Row::new(title, median(times.iter().map(|time| time.2)), "ns");
    let typical = typical.beside("a tenth of the world", median(times.iter().map(|time| time.1)));
    times.sort_by(|a, b| b.2.total_cmp(&a.2));
    let shown = times.iter().enumerate().filter(|(rank, time)| *rank < SLOWEST_SHOWN || time.2 > time.1 * MOST_GROWTH);
    let rows = shown.map(|(rank, &(name, usual, large))| {
        let why = if rank < SLOWEST_SHOWN { "one of the slowest" } else { "which grows with the world" };
        let row =
            Row::new(format!("`{name}`, {why}"), large / 1e3, "µs").grown_from("a tenth of the world", usual / 1e3);
        if name == GIVES_ALL { row } else { row.grows_at_most(MOST_GROWTH) }
    });
    Ok([typical.grows_at_most(MOST_GROWTH)].into_iter().chain(rows).collect())
}
