//! Plain Lua: the peer's own `life.lua`, run by a pack.

use std::fs;

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, pack, write};
use crate::console::Console;
use crate::measure::try_median;
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[Workload { name: "life", run: life }];

const POPULATION: f64 = 11192.0;
const MAIN: &str = r#"local life = require("life")
events.on("life:run", function(event) event.population = life() end)"#;
const RUN: &str = r#"return events.emit("life:run", {}).population"#;

fn life(bench: &Bench) -> Result<Vec<Row>> {
    let source = bench.shared.join("peers/luanti_game/mods/bench/life.lua");
    let source = fs::read(&source).map_err(|error| format!("{}: {error}", source.display()))?;
    let folder = tempfile::tempdir()?;
    write(&folder.path().join("pack.json"), r#"{ "id": "life", "version": "1.0.0" }"#)?;
    write(&folder.path().join("scripts/life.lua"), source)?;
    write(&folder.path().join("scripts/main.lua"), MAIN)?;
    let mut game = Console::start(bench, [&pack("arena"), folder.path()])?;
    let population = game.number(RUN)?;
    ensure(population == POPULATION, format!("the population is {population} instead of {POPULATION}"))?;
    let time = try_median((0..5).map(|_| game.eval("test.step(1)").and_then(|_| game.time(RUN))))? * 1e3;
    game.finish()?;
    let row = || Row::new("`life.lua`", time, "ms");
    Ok(vec![
        row().beside("LuaJIT", bench.peers.luanti("lua_compute", "ms/cpu")?),
        row().beside("LuaJIT's interpreter", bench.peers.luanti("lua_compute", "jit_off_ms/cpu")?),
    ])
}
