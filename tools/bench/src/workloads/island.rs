//! The largest island, with all of its plants and animals alive at once.

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure};
use crate::console::Console;
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[Workload { name: "island", run: island }];

const LEAST_ANIMALS: f64 = 5_000.0;
/// In seconds of game time. By the end of the warm-up, animals are hungry and thirsty and the grass has spread.
const WARM_UP: u32 = 120;
const MEASURED: u32 = 60;

const COUNT: &str = r##"return #entity.in_rect(0, 0, 512, 512, { type = "#island:animal" })"##;

fn island(bench: &Bench) -> Result<Vec<Row>> {
    let mut game = Console::start(bench, ["island", "--option", "size=512"])?;
    game.eval(&format!("test.step({})", WARM_UP * 60))?;
    let before = game.number(COUNT)?;
    let seconds = game.time(&format!("test.step({})", MEASURED * 60))?;
    let animals = before.min(game.number(COUNT)?);
    ensure(animals >= LEAST_ANIMALS, format!("only {animals} animals were alive"))?;
    game.finish()?;
    let title = format!("a second of a 512 by 512 island with {animals} animals");
    Ok(vec![Row::new(title, seconds * 1e3 / f64::from(MEASURED), "ms").at_most(1e3 / 5.0)])
}
