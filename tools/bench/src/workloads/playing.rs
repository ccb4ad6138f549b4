//! The hardest frames: a tick and a drawing each, at the widest zoom.

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure};
use crate::measure::percentile;
use crate::report::Row;
use crate::session::{FRAME, FULL_HD, Session};

pub const WORKLOADS: &[Workload] = &[
    Workload { name: "frames_running", run: running },
    Workload { name: "frames_blast", run: blast },
    Workload { name: "frames_lake", run: lake },
    Workload { name: "frames_4k", run: widest_at_4k },
    Workload { name: "frames_lights", run: lights },
];

const FOUR_K: [u32; 2] = [3840, 2160];
/// Wider than any bundled game lets its players go.
const WIDEST: &str = "camera.set_zoom_limits(0.25, 1) camera.set_zoom(0.25)";

/// Creative mode keeps the player alive. `count` counts a block near the start.
const PRELUDE: &str = r#"
    sandbox = require("@sandbox")
    sandbox.set_creative(true)
    camera.set_zoom(0)
    start_x, start_y = entity.position(sandbox.player())
    function fill(x1, y1, x2, y2, block) world.fill(start_x + x1, start_y + y1, start_x + x2, start_y + y2, block) end
    function count(x1, y1, x2, y2, block)
        return #world.find_blocks(start_x + x1, start_y + y1, start_x + x2, start_y + y2, block)
    end
"#;

/// The player is carried over the ground, faster than anyone runs, so that no cliff or sea stops the journey.
const STRIDE: &str = "local x = entity.position(sandbox.player()) + 0.25
                      entity.set_position(sandbox.player(), x, world.height(x, 255) + 1)";

fn running(_: &Bench) -> Result<Vec<Row>> {
    let mut session = sandbox("sandbox", FULL_HD, "")?;
    let times = session.play(3600, STRIDE)?;
    ensure(
        session.number("return entity.position(sandbox.player()) - start_x")? > 850.0,
        "the player did not get far",
    )?;
    Ok(rows("running through new terrain", times, FRAME / 2.0))
}

fn blast(_: &Bench) -> Result<Vec<Row>> {
    let mut session = sandbox("sandbox", FULL_HD, r#"fill(16, -14, 25, -5, "sandbox:tnt")"#)?;
    session.eval(r#"world.send(start_x + 20, start_y - 9, "sandbox:ignite")"#)?;
    let times = session.play(420, "")?;
    ensure(session.number(r#"return count(16, -14, 25, -5, "air")"#)? > 50.0, "the TNT did not go off")?;
    ensure(session.number(r#"return count(16, -14, 25, -5, "sandbox:tnt")"#)? == 0.0, "some TNT is left")?;
    Ok(rows("a blast of 100 TNT", times, FRAME))
}

/// A lake of 100 by 15 cells falls through 20 cells of its bed into a cave.
fn lake(_: &Bench) -> Result<Vec<Row>> {
    let mut session = sandbox(
        "sandbox",
        FULL_HD,
        r#"fill(-52, -42, 52, -3, "sandbox:stone") fill(-50, -19, 49, -5, "sandbox:water") fill(-50, -40, 49, -22, "air")"#,
    )?;
    session.eval(r#"fill(-10, -21, 9, -20, "air")"#)?;
    let times = session.play(900, "")?;
    ensure(session.number(r#"return count(-50, -40, 49, -22, "sandbox:water")"#)? > 750.0, "the lake did not drain")?;
    Ok(rows("a lake draining", times, FRAME))
}

fn widest_at_4k(_: &Bench) -> Result<Vec<Row>> {
    let mut island = Session::start("island", FOUR_K)?;
    island.play(60, WIDEST)?;
    let views = [
        ("from the side", sandbox("sandbox", FOUR_K, WIDEST)?, STRIDE),
        ("from above", island, "camera.look_at(world.tick() / 4, 64)"),
    ];
    let row = |(view, mut session, step): (&str, Session, &str)| {
        let times = session.play(300, step)?;
        let shown = session.shown.ok_or("nothing was drawn")?;
        ensure(shown.columns().count() >= 320, format!("{view}, a cell is {} pixels wide", shown.cell_pixels))?;
        ensure(session.colours() > 200, format!("{view}, the frame is nearly blank"))?;
        Ok(late(&format!("4K at the widest zoom, {view}"), &times, FRAME))
    };
    views.into_iter().map(row).collect()
}

/// All are on the screen, at night.
fn lights(_: &Bench) -> Result<Vec<Row>> {
    let mut session = sandbox("fireflies", FULL_HD, "world.set_hour(0)")?;
    let dark = session.brightness();
    session.eval(
        r#"for i = 1, 999 do entity.spawn("fireflies:firefly", start_x + i % 40 * 3 - 60, start_y + i // 40 * 2 - 24) end
           first = entity.spawn("fireflies:firefly", start_x, start_y)
           first_x = entity.position(first)"#,
    )?;
    let times = session.play(300, "")?;
    ensure(session.number("return math.abs(entity.position(first) - first_x)")? > 0.0, "the lights stood still")?;
    ensure(session.brightness() > dark * 2.0, "the lights lit little")?;
    Ok(vec![late("1,000 moving lights", &times, FRAME)])
}

fn late(during: &str, times: &[f64], budget: f64) -> Row {
    Row::new(format!("frame and tick, {during}: 99th percentile"), percentile(times, 99), "ms").at_most(budget)
}

fn rows(during: &str, times: Vec<f64>, budget: f64) -> Vec<Row> {
    vec![
        Row::new(format!("frame and tick, {during}: median"), percentile(&times, 50), "ms"),
        late(during, &times, budget),
        Row::new(format!("frame and tick, {during}: longest"), percentile(&times, 100), "ms"),
    ]
}

/// The sandbox, or a pack that depends on it, after some Lua and a second of play.
fn sandbox(pack: &str, size: [u32; 2], preparation: &str) -> Result<Session> {
    let mut session = Session::start(pack, size)?;
    session.eval(&format!("{PRELUDE} {preparation}"))?;
    session.play(60, "")?;
    Ok(session)
}
