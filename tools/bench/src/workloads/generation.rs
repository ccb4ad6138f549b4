//! Generating and lighting the sandbox's landscape, with its biomes, caves, ores and structures.

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure};
use crate::console::Console;
use crate::measure::try_median;
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[Workload { name: "worldgen", run: worldgen }];

const WIDTH: i32 = 4096;
const HEIGHT: i32 = 256;

fn worldgen(bench: &Bench) -> Result<Vec<Row>> {
    let mut game = Console::start(bench, ["sandbox"])?;
    let samples = (1..=5).map(|sample| {
        let (left, right) = (sample * 100_000 / 32 * 32, sample * 100_000 / 32 * 32 + WIDTH - 1);
        let each_chunk = format!("for x = {left}, {right}, 32 do for y = 0, {}, 32 do", HEIGHT - 1);
        let seconds = game.time(&format!("{each_chunk} world.light(x, y) end end"))?;
        let count = "if world.is_solid(x, y) then solid += 1 end";
        let solid = game.number(&format!("local solid = 0 {each_chunk} {count} end end return solid"))?;
        let share = solid / f64::from(WIDTH * HEIGHT / 1024);
        ensure((0.25..0.75).contains(&share), format!("{share} of the landscape is solid")).map(|()| seconds)
    });
    // A cell holds two blocks, and is counted once.
    let per_cell = try_median(samples)? * 1e9 / f64::from(WIDTH * HEIGHT);
    game.finish()?;
    let peer = bench.peers.luanti("worldgen", "million_cells_per_s/cpu")?.map(|millions| 1e3 / millions);
    Ok(vec![Row::new("new terrain, lit, per cell", per_cell, "ns").beside("Luanti `worldgen`", peer).at_least(2.0)])
}
