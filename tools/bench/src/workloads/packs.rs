//! Many packs that patch one game, call each other and hear the same events.

use std::path::Path;

use serde_json::json;

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, time_command, write_pack};
use crate::console::Console;
use crate::measure::try_median;
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[Workload { name: "many-packs", run: many_packs }];

const PATCHES_PER_PACK: usize = 50;
const BLOCKS_PER_PACK: usize = 10;
const CALLS: usize = 20_000;
const EVENTS: usize = 200;

const GAME: &str = "
    local total = 0
    return { add = function(amount, about) total += amount return total, about.name end }";

/// Each mod counts ticks, passes on an event, and calls the game when asked to.
fn mod_script(id: &str) -> String {
    format!(
        "local base = require('@base')
         events.on('tick', function() storage.ticks = world.tick() end)
         events.on('base:census', function(event) event.count += 1 end)
         events.on('{id}:call', function(event)
             for _ = 1, {CALLS} do event.total = base.add(1, {{ name = 'x' }}) end
         end)"
    )
}

/// A game with ten blocks for each mod. Of each mod's patches, one is by tag and the others by id.
fn write_packs(folder: &Path, mods: usize) -> Result<()> {
    let blocks = mods * BLOCKS_PER_PACK;
    let block =
        |number| (format!("blocks/b{number}.json"), json!({ "tags": [format!("g{}", number % mods)] }).to_string());
    let rest = [("game.json", r#"{ "size": [64, 64] }"#), ("scripts/main.lua", GAME)];
    write_pack(folder, "base", &[], (0..blocks).map(block).chain(rest.map(|(path, text)| (path.into(), text.into()))))?;
    for number in 1..mods {
        let id = format!("m{number}");
        let patch = |index: usize| {
            let by_id = format!("base:b{}", (number * PATCHES_PER_PACK + index) * 7 % blocks);
            let target = if index == 0 { format!("#base:g{number}") } else { by_id };
            json!({ "kind": "block", "target": target, "merge": { "tags": { format!("{id}:p{index}"): true } } })
        };
        let patches = json!(Vec::from_iter((0..PATCHES_PER_PACK).map(patch))).to_string();
        write_pack(folder, &id, &["base"], [("patches/all.json", patches), ("scripts/main.lua", mod_script(&id))])?;
    }
    Ok(())
}

/// In the order and units of the rows.
fn figures(bench: &Bench, mods: usize) -> Result<[f64; 5]> {
    let folder = tempfile::tempdir()?;
    write_packs(folder.path(), mods + 1)?;
    let time = |command: &str, says: &str| {
        try_median((0..3).map(|_| time_command(bench.tilewright()?.arg(command).arg(folder.path()), 0, says)))
    };
    let (check, start) = (time("check", "no problems")?, time("run", "")?);

    let mut game = Console::start(bench, [folder.path()])?;
    let patched = game.eval("return { #content.list('block', 'm7:p0'), #content.list('block', 'm7:p49') }")?;
    ensure(patched == json!([BLOCKS_PER_PACK, 1]), format!("two patches reached {patched} blocks"))?;
    let tick = game.tick_time(300)?;
    ensure(game.number("return test.storage('m7').ticks")? == 1500.0, "a pack missed ticks")?;
    let overhead = game.median_time(5, "return 0")?;
    let census =
        format!("for _ = 1, {EVENTS} do assert(events.emit('base:census', {{ count = 0 }}).count == {mods}) end");
    let event = (game.median_time(5, &census)? - overhead) / EVENTS as f64;
    let call = (game.median_time(5, "total = events.emit('m7:call').total")? - overhead) / CALLS as f64;
    ensure(game.number("return total")? == (5 * CALLS) as f64, "some calls were lost")?;
    game.finish()?;
    Ok([check, start, tick * 1e3, event * 1e6, call * 1e9])
}

fn many_packs(bench: &Bench) -> Result<Vec<Row>> {
    let (few, many) = (figures(bench, 20)?, figures(bench, 200)?);
    let row = |index: usize, title, unit| Row::new(title, many[index], unit).grown_from("20 packs", few[index]);
    Ok(vec![
        row(0, "`check` of 200 packs with 10,000 patches", "ms"),
        row(1, "starting and ending a game of them", "ms"),
        row(2, "a tick that each of them handles", "µs"),
        row(3, "an event that each of them changes", "µs"),
        row(4, "a call from one of them to another, with a table", "ns").grows_at_most(2.0),
    ])
}
