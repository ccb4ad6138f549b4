//! How long each kind of runaway script holds up a game before it is stopped and blamed.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, time_command, write_pack};
use crate::console::Console;
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[Workload { name: "runaways", run: runaways }];

const LIMIT_MS: f64 = 2_000.0;

/// Each kind, and the body of an entity's `on_tick` that is one.
const IN_A_TICK: &[(&str, &str)] = &[
    ("an endless loop", "while true do end"),
    ("a loop under `pcall`", "while true do pcall(function() while true do end end) end"),
    ("a loop in a coroutine", "while true do coroutine.resume(coroutine.create(function() while true do end end)) end"),
    ("a loop in a comparator", "table.sort({ 3, 2, 1 }, function() while true do end end)"),
    ("a sort by a slow native function", "table.sort(table.create(1e6, ('0'):rep(2^20)), bit32.btest)"),
    ("a pathological pattern", "string.find(('a'):rep(100), ('a*'):rep(15) .. 'b')"),
    ("a huge search", "string.find(('a'):rep(2^24), ('a'):rep(2^20) .. 'b', 1, true)"),
    ("the largest search, repeated", "while true do string.find(('a'):rep(1e6), ('a'):rep(998) .. 'b', 1, true) end"),
    ("unbounded recursion", "local function f() return 1 + f() end f()"),
    ("recursion through native calls", "local function f() return (('a'):gsub('a', f)) end f()"),
    ("allocating small tables", "local list while true do list = { list } end"),
    (
        "allocating large buffers",
        "local t = {} while true do pcall(function() t[#t + 1] = buffer.create(2^28) end) end",
    ),
    ("spawning in a loop", "while true do entity.spawn('bad:dot', math.random() * 99, 9 + math.random() * 50) end"),
    ("entities that double each tick", "entity.spawn('bad:pest', 5, 20)"),
    ("messages that cause each other", "entity.send(self.id, 'bad:again') entity.send(self.id, 'bad:again')"),
    ("blocks that place each other", "world.set(9, 20, 'air') world.set(9, 20, 'bad:weed')"),
    ("packs that trigger each other", "events.emit('land:ping')"),
    ("an absurd `fill`", "world.fill(-1e9, -1e9, 1e9, 1e9, 'air')"),
    (
        "the largest `fill`, repeated",
        "for i = 0, 1e9 do world.fill(i * 16384, 0, i * 16384 + 16383, 255, 'land:ground') end",
    ),
    (
        "the largest `fill` with handlers, repeated",
        "while true do for _, b in { 'bad:moss', 'air' } do world.fill(0, 0, 511, 255, b) end end",
    ),
    ("an absurd `near`", "entity.near(0, 0, 1e18)"),
    ("reading ever further", READING),
    ("a value that unfolds without end", "local t = {} for _ = 1, 40 do t = { t, t } end events.emit('bad:big', t)"),
];

const AT_LOAD: [&str; 3] = ["scripts/main.lua", "scripts/data.lua", "behaviours/spin.lua"];

const UNTIL_STOPPED: &str = "entity.spawn('bad:pest', 5, 20) \
    for _ = 1, 60 do test.step(1) local fault = test.faults()[1] if fault then return fault end end";
const RUNS_ON: &str =
    "local before = test.storage('land').ticks test.step(1) return test.storage('land').ticks - before";

const FLAT: &str = r#"{ "generator": { "type": "flat", "block": "ground", "height": 8 } }"#;
const SCRIPTED: &str = r#"{ "generator": { "type": "script", "script": "hills" } }"#;
const HILLS: &str = "return function(chunk)
    for x = chunk.x1, chunk.x2 do terrain.fill(x, 0, x, 8 + 6 * terrain.noise('hills', x, 0, 40), 'land:ground') end
end";
const READING: &str = "for x = 1, 1e7 do world.get(x * 32, 0) end";

/// An endless game that counts its ticks and answers `land:ping`.
fn land(folder: &Path, game: &str) -> Result<PathBuf> {
    let main = "events.on('tick', function() storage.ticks = world.tick() end)
                events.on('land:ping', function() events.emit('land:pong') end)";
    write_pack(
        folder,
        "land",
        &[],
        [("game.json", game), ("blocks/ground.json", "{}"), ("scripts/main.lua", main), ("scripts/hills.lua", HILLS)],
    )
}

fn in_a_tick(bench: &Bench, game: &str, body: &str) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let pest = format!(
        "local function run(self) {body} end
         events.on('land:pong', function() events.emit('land:ping') events.emit('land:ping') end)
         return {{ on_tick = run, on_place = run, ['bad:again'] = run }}"
    );
    let files = [
        ("behaviours/pest.lua", &*pest),
        ("behaviours/grow.lua", "return { on_place = function() end, on_remove = function() end }"),
        ("entities/pest.json", r#"{ "behaviours": { "pest": {} } }"#),
        ("entities/dot.json", r#"{ "body": {} }"#),
        ("blocks/weed.json", r#"{ "behaviours": { "pest": {} } }"#),
        ("blocks/moss.json", r#"{ "behaviours": { "grow": {} } }"#),
    ];
    let packs = [land(folder.path(), game)?, write_pack(folder.path(), "bad", &["land"], files)?];
    let (mut game, began) = (Console::start_with_log(bench, packs, |_| ())?, Instant::now());
    let fault = game.eval(UNTIL_STOPPED)?;
    let took = began.elapsed();
    ensure(fault["pack"] == "bad" && fault["file"] == "behaviours/pest.lua", format!("the fault was {fault}"))?;
    ensure(game.number(RUNS_ON)? == 1.0, "the game did not run on")?;
    Ok(took.as_secs_f64() * 1e3)
}

/// The whole of a `run` that refuses the pack.
fn at_load(bench: &Bench, file: &str) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let packs =
        [land(folder.path(), FLAT)?, write_pack(folder.path(), "bad", &["land"], [(file, "while true do end")])?];
    time_command(bench.tilewright()?.arg("run").args(packs), 1, &format!("bad/{file}:1"))
}

fn runaways(bench: &Bench) -> Result<Vec<Row>> {
    let ticking = IN_A_TICK.iter().map(|(kind, body)| ((*kind).to_owned(), in_a_tick(bench, FLAT, body)));
    let loading = AT_LOAD.iter().map(|file| (format!("a loop while `{file}` loads"), at_load(bench, file)));
    let scripted = ("reading ever further in terrain made by Lua".to_owned(), in_a_tick(bench, SCRIPTED, READING));
    let mut times = Vec::new();
    for (kind, time) in ticking.chain(loading).chain([scripted]) {
        let time = time.map_err(|error| format!("{kind}: {error}"))?;
        eprintln!("  {kind}: {time:.0} ms");
        times.push((kind, time));
    }
    let (kind, time) = times.iter().max_by(|a, b| a.1.total_cmp(&b.1)).ok_or("nothing was timed")?;
    let title = format!("stopping the slowest of {} runaway scripts: {kind}", times.len());
    Ok(vec![Row::new(title, *time, "ms").at_most(LIMIT_MS)])
}
