//! Playing back a report of an hour in the sandbox.

use std::path::Path;

use tilewright_runtime::recording::{Recorder, Step};
use tilewright_runtime::{Start, TickInput};

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, load, time_command};
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[Workload { name: "replay", run: replay }];

const TICKS_PER_MINUTE: u64 = 3_600;

/// The player walks, jumps and digs, mostly eastwards, and the pointer moves in every tick.
fn input(tick: u64, [x, y]: [f64; 2]) -> TickInput {
    let changes = [("right", 1200, 0, 800), ("left", 1200, 900, 1100), ("jump", 50, 0, 20), ("attack", 200, 0, 120)];
    let due = changes.into_iter().filter(|&(_, period, down, up)| [down, up].contains(&(tick % period)));
    let actions = due.map(|(action, period, down, _)| (format!("sandbox:{action}"), tick % period == down));
    let pointer = Some([x + 1.0, y + (tick % 90) as f64 / 60.0]);
    TickInput { actions: actions.collect(), pointer, ..TickInput::default() }
}

/// Plays one game, and writes a report after each of so many minutes.
fn record(minutes: [u64; 2], folder: &Path) -> Result<()> {
    let (packs, content) = load(["sandbox"])?;
    let (mut game, mut recorder) =
        Recorder::start(&content, &packs, Start { seed: 2, echo: true, ..Start::default() })?;
    // Creative mode keeps the player alive.
    recorder.step(&mut game, Step::Console("require('@sandbox').set_creative(true)".into()))?;
    for tick in 1..=minutes[1] * TICKS_PER_MINUTE {
        let player = {
            let world = &game.stage().world;
            world.keepers().find_map(|id| Some(world.loaded_entity(id)?.position())).ok_or("the player is gone")?
        };
        recorder.step(&mut game, Step::Tick(input(tick, player)))?;
        if let Some(minutes) = minutes.iter().find(|&minutes| minutes * TICKS_PER_MINUTE == tick) {
            ensure(player[0] > 100.0, format!("the player only got to x = {}", player[0]))?;
            recorder.report(&mut game)?.write(&folder.join(format!("{minutes}.zip")))?;
        }
    }
    Ok(())
}

fn replay(bench: &Bench) -> Result<Vec<Row>> {
    let folder = tempfile::tempdir()?;
    record([6, 60], folder.path())?;
    let seconds = |minutes: u64| -> Result<f64> {
        let report = folder.path().join(format!("{minutes}.zip"));
        let ending = format!("the same state at tick {}", minutes * TICKS_PER_MINUTE);
        Ok(time_command(bench.tilewright()?.arg("replay").arg(report), 0, &ending)? / 1e3)
    };
    Ok(vec![Row::new("`replay`, an hour in the sandbox", seconds(60)?, "s").grown_from("six minutes", seconds(6)?)])
}
