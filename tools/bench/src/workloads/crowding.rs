//! Ticks of very many machines, and of bodies that are all in one cell.

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, pack};
use crate::console::Console;
use crate::report::Row;

pub const WORKLOADS: &[Workload] =
    &[Workload { name: "machines", run: machines }, Workload { name: "pile", run: pile }];

const FRAME: f64 = 1e3 / 60.0;
/// The most that one entity hears of in a tick.
const CONTACTS: usize = 64;

/// The usual size, and ten times that beside it and against a frame.
fn rows(title: &str, [usual, large]: [usize; 2], time: impl Fn(usize) -> Result<f64>) -> Result<[Row; 2]> {
    let (usual_time, large_time) = (time(usual)?, time(large)?);
    let row = || Row::new(title, large_time, "ms");
    Ok([row().at_most(FRAME), row().grown_from("a tenth of them", usual_time)])
}

/// How many machines stand in a row.
const WIDTH: usize = 250;

pub fn build_mills(game: &mut Console, count: usize) -> Result<()> {
    let top = count / WIDTH - 1;
    game.eval(&format!("for y = 0, {top} do world.fill(0, y, {WIDTH} - 1, y, 'works:mill') end")).map(drop)
}

fn machines(bench: &Bench) -> Result<Vec<Row>> {
    let time = |count: usize| {
        let (mut game, top) = (Console::start(bench, [pack("works")])?, count / WIDTH - 1);
        build_mills(&mut game, count)?;
        game.eval("test.step(60)")?;
        let time = game.tick_time(24)?;
        let dust = game.number(&format!(
            "local sum = 0 for y = 0, {top} do for x = 0, {WIDTH} - 1 do \
             sum += inventory.count({{ x = x, y = y }}, 'works:dust') end end return sum"
        ))?;
        ensure(dust == (3 * count) as f64, format!("{count} machines made {dust} items in three seconds"))?;
        game.finish().map(|()| time)
    };
    Ok(rows("tick of 50,000 machines that each make an item a second", [5_000, 50_000], time)?.into())
}

fn pile(bench: &Bench) -> Result<Vec<Row>> {
    const TICKS: u32 = 10;
    let time = |kind: &str, count: usize, ticks: u32, check: &str| {
        let mut game = Console::start(bench, [pack("works")])?;
        game.eval(&format!("for _ = 1, {count} do entity.spawn('works:{kind}', 128.5, 128.5) end test.step(1)"))?;
        let time = game.tick_time(ticks)?;
        ensure(game.eval(&format!("return {check}"))? == true, format!("in a pile of {count}, not {check}"))?;
        game.finish().map(|()| time)
    };
    let in_cell = "#entity.in_rect(128, 128, 129, 129)";
    let plain = |count| time("ghost", count, 20 * TICKS, &format!("{in_cell} == {count}"));
    let parting = |count| time("jostler", count, TICKS, &format!("{in_cell} < {count} / 2"));
    let heard = CONTACTS * (1 + 5 * TICKS as usize);
    let feeling =
        |count| time("feeler", count, TICKS, &format!("entity.state({count}, 'works:feel').contacts == {heard}"));
    let [_, plain] = rows("tick of 10,000 bodies in one cell", [1_000, 10_000], plain)?;
    let [_, parting] = rows("tick of 10,000 that push each other out of it", [1_000, 10_000], parting)?;
    let feeling = rows("tick of 1,000 in one cell that handle `contact`", [100, 1_000], feeling)?;
    Ok([plain, parting].into_iter().chain(feeling).collect())
}
