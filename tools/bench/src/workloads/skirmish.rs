//! Skirmish's own units, with their Lua, on a map of 256 by 256 with fog on.

use std::ffi::OsStr;

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, pack};
use crate::console::Console;
use crate::measure::try_median;
use crate::report::Row;

pub const WORKLOADS: &[Workload] =
    &[Workload { name: "battle", run: battle }, Workload { name: "group-order", run: group_order }];

/// In seconds of game time. The armies meet after about five.
const MEASURED: u32 = 30;

const CHARGE: &str = concat!(
    "local battle = require('@battle') ",
    "local blue, red = battle.muster(1, each, 106, 106), battle.muster(2, each, 150, 150) ",
    "battle.charge(blue, 150, 150) battle.charge(red, 106, 106) return #blue + #red",
);
const LOSSES: &str = "local game = require('@skirmish') return game.team(1).tally.lost + game.team(2).tally.lost";

const SELECT: &str = concat!(
    "army = require('@battle').muster(1, 500, 36, 36) require('@skirmish').select(army) ",
    "test.step(30) return #army",
);
const MOVING: &str = concat!(
    "test.step(5) local moving = 0 for _, id in army do ",
    "local vx, vy = entity.velocity(id) if vx ~= 0 or vy ~= 0 then moving += 1 end end return moving",
);

fn start(bench: &Bench) -> Result<Console> {
    let battle = pack("battle");
    let mut game = Console::start(bench, [battle.as_os_str(), OsStr::new("--option"), OsStr::new("map=vast")])?;
    game.eval("test.step(2)")?;
    Ok(game)
}

/// The milliseconds that a second takes with so many units in all.
fn battle_time(bench: &Bench, wanted: f64) -> Result<f64> {
    let mut game = start(bench)?;
    let units = game.number(&format!("local each = {wanted} / 2 {CHARGE}"))?;
    ensure(units >= wanted, format!("there was room for only {units} units"))?;
    let seconds = game.time(&format!("test.step({})", MEASURED * 60))?;
    let losses = game.number(LOSSES)?;
    ensure(losses >= wanted / 40.0, format!("only {losses} units fell"))?;
    game.finish().map(|()| seconds * 1e3 / f64::from(MEASURED))
}

fn battle(bench: &Bench) -> Result<Vec<Row>> {
    let time = battle_time(bench, 2_000.0)?;
    let row = || Row::new("a second of 2,000 units marching and fighting in fog", time, "ms");
    Ok(vec![row().at_most(1e3 / 3.0), row().grown_from("200 units", battle_time(bench, 200.0)?)])
}

/// The whole tick in which a right click on the minimap sends the selection to the far side.
fn group_order(bench: &Bench) -> Result<Vec<Row>> {
    let mut game = start(bench)?;
    let units = game.number(SELECT)?;
    ensure(units >= 500.0, format!("there was room for only {units} units"))?;
    // The console looks for edits before each line, which is no part of a tick.
    let overhead = game.median_time(9, "return 0")?;
    let seconds = try_median((0..5).map(|order| {
        let click = format!("test.click('skirmish:hud', 'map', {{ x = {}, y = 240, button = 'right' }})", 240 + order);
        game.eval(&click)?;
        Ok(game.time("test.step(1)")? - overhead)
    }))?;
    let moving = game.number(MOVING)?;
    ensure(moving >= 450.0, format!("only {moving} units set off"))?;
    game.finish()?;
    Ok(vec![Row::new("ordering 500 units across 256 by 256 cells", seconds * 1e3, "ms").at_most(1e3 / 60.0)])
}
