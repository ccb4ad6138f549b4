//! Ticks of many entities. The peer's floor is a plane; ours is the same area as shelves seen from the side.

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, pack};
use crate::console::Console;
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[
    Workload { name: "bodies", run: bodies },
    Workload { name: "scripted", run: scripted },
    Workload { name: "neighbours", run: neighbours },
];

/// Long enough for every body to land.
const WARM_UP: usize = 60;
/// How many entities one handler spawns.
const BATCH: usize = 1_000;
const SAMPLES: usize = 21;
const TICKS_PER_SAMPLE: usize = 20;

/// The cells and the shelves over which the peer spreads its bodies.
pub const SPREAD: [f64; 2] = [96.0, 96.0];

/// Fills the arena with entities of one type, and lets them land.
pub fn populate(game: &mut Console, kind: &str, count: usize, [width, shelves]: [f64; 2]) -> Result<()> {
    let crowd = format!(r#"type = "arena:{kind}", count = {BATCH}, width = {width}, shelves = {shelves}"#);
    game.eval(r#"events.emit("arena:build_shelves", {})"#)?;
    for _ in 0..count / BATCH {
        game.eval(&format!(r#"events.emit("arena:populate", {{ {crowd} }})"#))?;
    }
    game.eval(&format!("test.step({WARM_UP})")).map(drop)
}

/// Fails unless every entity is walking on its shelf.
pub fn check_walking(game: &mut Console, count: usize) -> Result<()> {
    game.eval(r#"events.emit("arena:mark", {}) test.step(1)"#)?;
    let walking = game.number(r#"return events.emit("arena:count_walking", {}).count"#)?;
    ensure(walking == count as f64, format!("only {walking} of {count} entities are walking"))
}

/// The milliseconds that a tick takes.
fn tick_time(game: &mut Console, count: usize) -> Result<f64> {
    let seconds = game.median_time(SAMPLES, &format!("test.step({TICKS_PER_SAMPLE})"))?;
    check_walking(game, count)?;
    Ok(seconds * 1e3 / TICKS_PER_SAMPLE as f64)
}

fn arena(bench: &Bench, kind: &str, count: usize, spread: [f64; 2]) -> Result<Console> {
    let mut game = Console::start(bench, [pack("arena")])?;
    populate(&mut game, kind, count, spread)?;
    Ok(game)
}

/// The sum of one field of a behaviour's state over all entities.
pub fn total(game: &mut Console, behaviour: &str, field: &str) -> Result<f64> {
    game.number(&format!(
        r#"return events.emit("arena:total", {{ behaviour = "arena:{behaviour}", field = "{field}" }}).sum"#
    ))
}

fn check_calls(game: &mut Console, behaviour: &str, count: usize) -> Result<f64> {
    let (calls, expected) = (total(game, behaviour, "ticks")?, count * (WARM_UP + SAMPLES * TICKS_PER_SAMPLE + 1));
    ensure(calls == expected as f64, format!("`on_tick` ran {calls} times instead of {expected}"))?;
    Ok(calls)
}

fn bodies(bench: &Bench) -> Result<Vec<Row>> {
    let measure = |count| -> Result<_> {
        let mut game = arena(bench, "body", count, SPREAD)?;
        let figures = (tick_time(&mut game, count)?, game.peak_mebibytes()?);
        game.finish().map(|()| figures)
    };
    let ((time, _), (crowd_time, crowd_memory)) = (measure(10_000)?, measure(100_000)?);
    let peer = bench.peers.luanti("bodies", "10000/cpu_ms_per_step")?;
    Ok(vec![
        Row::new("tick of 10,000 bodies", time, "ms").beside("Luanti `bodies`", peer).at_least(50.0),
        Row::new("tick of 100,000 bodies", crowd_time, "ms").at_most(1e3 / 60.0),
        Row::new("memory with 100,000 bodies", crowd_memory, "MiB").at_most(200.0),
    ])
}

fn scripted(bench: &Bench) -> Result<Vec<Row>> {
    const TITLE: &str = "tick of 10,000 scripted entities";
    const COUNT: usize = 10_000;
    let mut game = arena(bench, "walker", COUNT, SPREAD)?;
    let time = tick_time(&mut game, COUNT)?;
    check_calls(&mut game, "walk", COUNT)?;
    game.finish()?;
    let mut game = arena(bench, "idler", COUNT, SPREAD)?;
    let idle_time = tick_time(&mut game, COUNT)?;
    game.finish()?;
    let peer = bench.peers.luanti("scripted", "10000/cpu_ms_per_step")?;
    Ok(vec![
        Row::new(TITLE, time, "ms").beside("Luanti `scripted`", peer).at_least(20.0),
        Row::new(TITLE, time, "ms").beside("empty handlers", idle_time),
    ])
}

fn neighbours(bench: &Bench) -> Result<Vec<Row>> {
    const COUNT: usize = 2_000;
    // Shelves are two cells apart, so half as many of them give the peer's density of one in four cells.
    let side = (COUNT as f64 * 4.0).sqrt();
    let mut game = arena(bench, "watcher", COUNT, [side, side / 2.0])?;
    let time = tick_time(&mut game, COUNT)?;
    let found = total(&mut game, "watch", "seen")? / check_calls(&mut game, "watch", COUNT)?;
    ensure((44.0..50.0).contains(&found), format!("a query found {found} entities on average, not about 47"))?;
    let wrong = game.number(r#"return events.emit("arena:check_near", {}).wrong"#)?;
    ensure(wrong == 0.0, format!("{wrong} queries differ from a search of all entities"))?;
    game.finish()?;
    let peer = bench.peers.luanti("neighbours", "cpu_ms_per_step")?;
    Ok(vec![Row::new("tick of 2,000 neighbour queries", time, "ms").beside("Luanti `neighbours`", peer).at_least(5.0)])
}
