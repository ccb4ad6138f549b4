//! The sandbox with as many creatures, dropped items and active cells as one player has, and with ten times that.

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure};
use crate::console::Console;
use crate::report::Row;

pub const WORKLOADS: &[Workload] =
    &[Workload { name: "sandbox", run: sandbox }, Workload { name: "sandbox-pile", run: pile }];

/// About the width of what a player keeps active.
const CELLS: u32 = 160;
const CREATURES: u32 = 30;

fn sandbox(bench: &Bench) -> Result<Vec<Row>> {
    let time = |scale: u32| {
        let (mut game, reach, count) = (Console::start(bench, ["sandbox"])?, CELLS * scale / 2, CREATURES * scale);
        game.eval(&format!(
            "require('@sandbox').set_creative(true) world.keep_active('all', -{reach}, 0, {reach}, 255) herd = {{}} \
             for n = 1, {count} do local x = (2 * n / {count} - 1) * {reach} \
             local kind = ({{ 'sandbox:sheep', 'sandbox:chicken', 'sandbox:rabbit' }})[n % 3 + 1] \
             herd[n] = entity.spawn(kind, x, world.height(x, 255) + 1) end test.step(300)"
        ))?;
        let time = game.tick_time(300)?;
        let alive =
            game.number("local n = 0 for _, id in herd do if entity.exists(id) then n += 1 end end return n")?;
        ensure(alive >= f64::from(count) * 0.8, format!("only {alive} of {count} creatures are left"))?;
        game.finish().map(|()| time * 60.0)
    };
    let title = "a second of the sandbox, 1,600 cells wide with 300 animals";
    Ok(vec![Row::new(title, time(10)?, "ms").grown_from("a tenth of that", time(1)?)])
}

/// Stacks whose data differ, so that they never join.
fn pile(bench: &Bench) -> Result<Vec<Row>> {
    let time = |count: u32| {
        let mut game = Console::start(bench, ["sandbox"])?;
        game.eval(&format!(
            "for n = 1, {count} do require('@sandbox').drop({{ item = 'sandbox:stone', data = n }}, \
             30.5, world.height(30, 255) + 1, 0, 0) end test.step(60)"
        ))?;
        let time = game.tick_time(60)?;
        let lying = game.number("return #entity.in_rect(30, 0, 31, 255, { type = 'sandbox:pickup' })")?;
        ensure(lying == f64::from(count), format!("only {lying} of {count} stacks are left"))?;
        game.finish().map(|()| time)
    };
    Ok(vec![Row::new("tick of 1,000 dropped stacks in one cell", time(1_000)?, "ms").grown_from("100", time(100)?)])
}
