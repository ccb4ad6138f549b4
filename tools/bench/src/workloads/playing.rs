//! The sandbox's hardest frames: a tick and a drawing each, at 1080p and the widest zoom.

use std::time::Instant;

use tilewright_content::{Library, Loader, Value};
use tilewright_render::{Frame, Renderer};
use tilewright_runtime::{Game, LivePacks, LuaCode, Reading, Start, TickInput};

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure};
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[
    Workload { name: "frames_running", run: running },
    Workload { name: "frames_blast", run: blast },
    Workload { name: "frames_lake", run: lake },
];

const SIZE: [u32; 2] = [1920, 1080];
/// A frame at 60 Hz, in milliseconds.
const FRAME: f64 = 1e3 / 60.0;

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
fn running(_: &Bench) -> Result<Vec<Row>> {
    let mut session = Session::start("")?;
    let stride = "local x = entity.position(sandbox.player()) + 0.25
                  entity.set_position(sandbox.player(), x, world.height(x, 255) + 1)";
    let times = session.play(3600, stride)?;
    ensure(
        session.number("return entity.position(sandbox.player()) - start_x")? > 850.0,
        "the player did not get far",
    )?;
    Ok(rows("running through new terrain", times, FRAME / 2.0))
}

fn blast(_: &Bench) -> Result<Vec<Row>> {
    let mut session = Session::start(r#"fill(16, -14, 25, -5, "sandbox:tnt")"#)?;
    session.eval(r#"world.send(start_x + 20, start_y - 9, "sandbox:ignite")"#)?;
    let times = session.play(420, "")?;
    ensure(session.number(r#"return count(16, -14, 25, -5, "air")"#)? > 50.0, "the TNT did not go off")?;
    ensure(session.number(r#"return count(16, -14, 25, -5, "sandbox:tnt")"#)? == 0.0, "some TNT is left")?;
    Ok(rows("a blast of 100 TNT", times, FRAME))
}

/// A lake of 100 by 15 cells falls through 20 cells of its bed into a cave.
fn lake(_: &Bench) -> Result<Vec<Row>> {
    let mut session = Session::start(
        r#"fill(-52, -42, 52, -3, "sandbox:stone") fill(-50, -19, 49, -5, "sandbox:water") fill(-50, -40, 49, -22, "air")"#,
    )?;
    session.eval(r#"fill(-10, -21, 9, -20, "air")"#)?;
    let times = session.play(900, "")?;
    ensure(session.number(r#"return count(-50, -40, 49, -22, "sandbox:water")"#)? > 750.0, "the lake did not drain")?;
    Ok(rows("a lake draining", times, FRAME))
}

fn rows(during: &str, mut times: Vec<f64>, budget: f64) -> Vec<Row> {
    times.sort_by(f64::total_cmp);
    let percentile = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1];
    vec![
        Row::new(format!("frame and tick, {during}: median"), percentile(50), "ms"),
        Row::new(format!("frame and tick, {during}: 99th percentile"), percentile(99), "ms").at_most(budget),
        Row::new(format!("frame and tick, {during}: longest"), percentile(100), "ms"),
    ]
}

struct Session {
    game: Game,
    renderer: Renderer,
    pixels: Vec<u8>,
}

impl Session {
    /// A new world, after some Lua and a second of play.
    fn start(preparation: &str) -> Result<Session> {
        let loader = Loader::of_ids(Library::default().with_files(tilewright_mods::files()), ["sandbox"]);
        let packs = LivePacks::load(loader, LuaCode::default());
        let content = packs.content.as_ref().ok_or("the sandbox does not load")?;
        let mut session = Session {
            game: Game::start(content, &packs.code, Start { seed: 1, echo: true, ..Start::default() })?,
            renderer: Renderer::new(std::thread::available_parallelism().map_or(1, usize::from)),
            pixels: vec![0; (SIZE[0] * SIZE[1] * 4) as usize],
        };
        session.eval(&format!("{PRELUDE} {preparation}"))?;
        session.play(60, "")?;
        Ok(session)
    }

    fn eval(&mut self, lua: &str) -> Result<Value> {
        Ok(self.game.eval(lua, Reading::Chunk).map_err(|problem| problem.to_string())?)
    }

    fn number(&mut self, lua: &str) -> Result<f64> {
        Ok(self.eval(lua)?.as_f64().ok_or("a line of Lua gave no number")?)
    }

    /// The time on the wall that each frame took, in milliseconds. `before_each` is not counted.
    fn play(&mut self, frames: usize, before_each: &str) -> Result<Vec<f64>> {
        let ([width, height], mut times) = (SIZE, Vec::new());
        let interface = tilewright_ui::Viewport { width, height, ..Default::default() };
        for _ in 0..frames {
            self.eval(before_each)?;
            let began = Instant::now();
            self.game.tick(&TickInput::default());
            self.game.draw(&mut self.renderer, &mut Frame { pixels: &mut self.pixels, width, height }, interface, 1.0);
            times.push(began.elapsed().as_secs_f64() * 1e3);
        }
        ensure(self.game.failures().is_empty(), "a script failed")?;
        Ok(times)
    }
}
