//! Reading and writing cells from a pack's handler, on as many cells as the peer has.

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, pack};
use crate::console::Console;
use crate::measure::try_median;
use crate::report::Row;

pub const WORKLOADS: &[Workload] =
    &[Workload { name: "get-set", run: get_and_set }, Workload { name: "fill", run: fill }];

const RUNS: usize = 5;

fn emit(name: &str, block: &str) -> String {
    format!(r#"return events.emit("arena:{name}", {{ block = "{block}" }}).count"#)
}

/// Times a line, and then lets a tick pass so that the pack's budget is whole again.
fn time(game: &mut Console, lua: &str) -> Result<f64> {
    let seconds = game.time(lua)?;
    game.eval("test.step(1)").map(|_| seconds)
}

fn check(game: &mut Console, name: &str, block: &str, expected: f64) -> Result<()> {
    let count = game.number(&emit(name, block))?;
    game.eval("test.step(1)")?;
    ensure(count == expected, format!("`{name}` of {block} counted {count} instead of {expected}"))
}

fn get_and_set(bench: &Bench) -> Result<Vec<Row>> {
    let mut game = Console::start(bench, [pack("arena")])?;
    time(&mut game, &emit("fill", "arena:stone"))?;
    check(&mut game, "get", "arena:stone", 1e6)?;
    let get = try_median((0..RUNS).map(|_| time(&mut game, &emit("get", "arena:stone"))))? * 1e9 / 1e6;
    let blocks = ["arena:dirt", "arena:stone"].into_iter().cycle().take(RUNS);
    let set = try_median(blocks.map(|block| time(&mut game, &emit("set", block))))? * 1e9 / 2e5;
    // `get` reads each cell twice.
    check(&mut game, "get", "arena:dirt", 4e5)?;
    game.finish()?;
    let peer = |figure| bench.peers.luanti("block_api", figure);
    Ok(vec![
        Row::new("`world.get`", get, "ns").beside("Luanti `get_node`", peer("get_node_ns/cpu")?).at_least(3.0),
        Row::new("`world.set`", set, "ns").beside("Luanti `set_node`", peer("set_node_ns/cpu")?).at_least(3.0),
    ])
}

fn fill(bench: &Bench) -> Result<Vec<Row>> {
    const CELLS: f64 = 1024.0 * 1024.0;
    const CHUNKS: f64 = 1024.0;
    let mut game = Console::start(bench, [pack("arena")])?;
    check(&mut game, "fill_relit", "arena:stone", 0.0)?;
    check(&mut game, "fill_relit", "air", CHUNKS)?;
    let mut both =
        || Ok(time(&mut game, &emit("fill_relit", "arena:stone"))? + time(&mut game, &emit("fill_relit", "air"))?);
    let per_cell = try_median((0..RUNS).map(|_| both()))? * 1e9 / CELLS / 2.0;
    check(&mut game, "get", "air", 1e6)?;
    game.finish()?;
    let peer = bench.peers.luanti("block_api", "fill_relit_ns_per_cell/cpu")?;
    Ok(vec![Row::new("bulk fill, relit, per cell", per_cell, "ns").beside("Luanti `fill_relit`", peer).at_least(5.0)])
}
