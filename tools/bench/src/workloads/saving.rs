//! What an autosave adds to a tick, and how long a very large world takes to save and open.

use std::ffi::OsString;
use std::path::Path;
use std::time::Instant;

use super::{Workload, crowding, entities};
use crate::Result;
use crate::bench::{Bench, ensure, pack, write};
use crate::console::Console;
use crate::measure::{median, try_median};
use crate::report::Row;

pub const WORKLOADS: &[Workload] =
    &[Workload { name: "autosave", run: autosave }, Workload { name: "large-world", run: large_world }];

const AUTOSAVE_TICKS: u32 = 600;
const QUARTER_FRAME: f64 = 1e3 / 60.0 / 4.0;

type Populate = fn(&mut Console) -> Result<()>;

fn start(bench: &Bench, game: &[OsString], world: &Path) -> Result<Console> {
    Console::start(bench, [game, &["--world".into(), world.into()]].concat())
}

/// The milliseconds by which the tick of an autosave is longer than those after it: in the first of five, and the median.
fn added_time(game: &mut Console) -> Result<[f64; 2]> {
    let mut added = Vec::new();
    for save in 1..=5 {
        game.eval(&format!("test.step({} - world.tick())", save * AUTOSAVE_TICKS - 1))?;
        let saving = game.time_on_main_thread("test.step(1)")?;
        // Lets the writer finish, as it would within a few frames.
        std::thread::sleep(std::time::Duration::from_millis(300));
        added.push((saving - try_median((0..9).map(|_| game.time_on_main_thread("test.step(1)")))?) * 1e3);
    }
    Ok([added[0], median(added)])
}

fn autosave(bench: &Bench) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    let worlds: [(_, &[OsString], Populate); _] = [
        ("the sandbox", &["sandbox".into()], |_| Ok(())),
        ("the largest island", &["island".into(), "--option=size=512".into()], |_| Ok(())),
        ("10,000 bodies", &[pack("arena").into()], |game| entities::populate(game, "body", 10_000, entities::SPREAD)),
        ("10,000 scripted entities", &[pack("arena").into()], |game| {
            entities::populate(game, "walker", 10_000, entities::SPREAD)
        }),
        ("50,000 machines", &[pack("works").into()], |game| crowding::build_mills(game, 50_000)),
    ];
    for (title, name, populate) in worlds {
        let folder = tempfile::tempdir()?;
        let world = folder.path().join("autosave.world");
        let mut game = start(bench, name, &world)?;
        populate(&mut game)?;
        let [first, usual] = added_time(&mut game)?;
        // Killed, it can have kept nothing but its autosaves.
        drop(game);
        let tick = start(bench, name, &world)?.number("return world.tick()")?;
        ensure(tick == f64::from(5 * AUTOSAVE_TICKS), format!("the last autosave was at tick {tick}"))?;
        rows.push(
            Row::new(format!("added to a tick by the first autosave of {title}"), first, "ms").at_most(QUARTER_FRAME),
        );
        rows.push(Row::new(format!("added to a tick by an autosave of {title}"), usual, "ms").at_most(QUARTER_FRAME));
    }
    Ok(rows)
}

fn large_world(bench: &Bench) -> Result<Vec<Row>> {
    const CHUNKS: u32 = 100_000;
    const CHUNKS_PER_TICK: u32 = 100;
    let folder = tempfile::tempdir()?;
    let (strip, world) = (folder.path().join("strip"), folder.path().join("large.world"));
    let generator = r#"{ "type": "flat", "block": "ground", "height": 8 }"#;
    write(&strip.join("pack.json"), r#"{ "id": "strip", "version": "1.0.0" }"#)?;
    write(&strip.join("game.json"), format!(r#"{{ "size": [null, 32], "generator": {generator} }}"#))?;
    write(&strip.join("blocks/ground.json"), "{}")?;
    let mark = format!(
        r#"events.on("tick", function()
            for chunk = (world.tick() - 1) * {CHUNKS_PER_TICK}, math.min(world.tick() * {CHUNKS_PER_TICK}, {CHUNKS}) - 1 do
                world.set(chunk * 32 + 16, 10 + chunk % 20, "strip:ground")
            end
        end)"#
    );
    write(&strip.join("scripts/main.lua"), mark)?;
    let mut game = start(bench, &[strip.clone().into()], &world)?;
    let building = game.time(&format!("test.step({})", CHUNKS / CHUNKS_PER_TICK))?;
    let memory = game.peak_mebibytes()?;
    game.finish()?;

    let began = Instant::now();
    let mut game = start(bench, &[strip.clone().into()], &world)?;
    let opening = began.elapsed();
    let check =
        format!(r#"for chunk = 0, {CHUNKS} - 1, 997 do assert(world.is_solid(chunk * 32 + 16, 10 + chunk % 20)) end"#);
    game.eval(&format!("{check} world.set(0, 30, 'strip:ground')"))?;
    let began = Instant::now();
    game.finish()?;
    Ok(vec![
        Row::new("generating, changing and saving 100,000 chunks, per chunk", building * 1e6 / f64::from(CHUNKS), "µs"),
        Row::new("memory meanwhile", memory, "MiB"),
        Row::new("opening that world", opening.as_secs_f64() * 1e3, "ms"),
        Row::new("saving a change to it and quitting", began.elapsed().as_secs_f64() * 1e3, "ms"),
    ])
}
