//! Whether memory stays flat on a long walk through the sandbox.

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, pack};
use crate::console::Console;
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[Workload { name: "memory-walk", run: walk }];

/// The cells that the rambler covers in a tick.
const STRIDE: usize = 4;
const LEG: usize = 1_000;

fn walk(bench: &Bench) -> Result<Vec<Row>> {
    let folder = tempfile::tempdir()?;
    let mut game = Console::start(bench, [pack("rambler"), "--world".into(), folder.path().join("walk.world")])?;
    let mut peaks = Vec::new();
    for cells in (LEG..=100_000).step_by(LEG) {
        game.eval(&format!("test.step({})", LEG / STRIDE))?;
        if [10_000, 100_000].contains(&cells) {
            peaks.push(game.peak_mebibytes()?);
        }
    }
    let marks = game.number(r#"return events.emit("rambler:count_marks", {}).count"#)?;
    ensure(marks == 100.0, format!("only {marks} of the 100 marks that were checked are still there"))?;
    game.finish()?;
    Ok(vec![
        Row::new("memory after a walk of 10,000 cells", peaks[0], "MiB"),
        Row::new("memory after a walk of 100,000 cells", peaks[1], "MiB").at_most(peaks[0] * 1.1),
    ])
}
