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

/// The milliseconds that a second takes, and how many animals were alive throughout.
fn measure(bench: &Bench, size: u32) -> Result<(f64, f64)> {
    let mut game = Console::start(bench, ["island", "--option", &format!("size={size}")])?;
    game.eval(&format!("test.step({})", WARM_UP * 60))?;
    let before = game.number(COUNT)?;
    let seconds = game.time(&format!("test.step({})", MEASURED * 60))?;
    let animals = before.min(game.number(COUNT)?);
    game.finish().map(|()| (seconds * 1e3 / f64::from(MEASURED), animals))
}

fn island(bench: &Bench) -> Result<Vec<Row>> {
    let ((time, animals), (small_time, few)) = (measure(bench, 512)?, measure(bench, 128)?);
    ensure(animals >= LEAST_ANIMALS && few > 0.0, format!("only {animals} and {few} animals were alive"))?;
    let row = || Row::new(format!("a second of a 512 by 512 island with {animals} animals"), time, "ms");
    // No size on offer is a tenth of the largest. This one is a sixteenth.
    Ok(vec![row().at_most(1e3 / 5.0), row().beside(format!("128 by 128 with {few}"), small_time).grows_at_most(24.0)])
}
