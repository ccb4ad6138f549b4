//! A full `check` of many files, beside validators that only apply a schema, and a start with a large load-time stage.

use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, pack, write};
use crate::console::Console;
use crate::measure::try_median;
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[Workload { name: "check", run: check }, Workload { name: "start", run: start }];

const RUNS: usize = 7;
const MANIFEST: &str = r#"{ "id": "many", "version": "1.0.0" }"#;

/// As many fields as the peers' own generated blocks have, with a parent and references to check besides.
fn block(number: usize) -> String {
    serde_json::json!({
        "extends": "n0",
        "name": format!("Block {number}"),
        "color": format!("#{:06x}", number * 1021),
        "shape": (["solid", "liquid", "platform"][number % 3]),
        "falls": number.is_multiple_of(7),
        "friction": 0.6,
        "light": { "emits": number % 5, "blocks": number % 16 },
        "behaviours": { "mineable": { "hardness": (number % 20) as f64 / 2.0, "drops": format!("n{}", number / 2) } },
        "tags": ["natural", "mineable"],
    })
    .to_string()
}

fn blocks(count: usize) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    let mineable = r#"return { settings = { hardness = 1, drops = { type = "string", id_of = "item" } } }"#;
    write(&folder.path().join("pack.json"), MANIFEST)?;
    write(&folder.path().join("behaviours/mineable.lua"), mineable)?;
    write(&folder.path().join("blocks/n0.json"), r#"{ "walk_cost": 2 }"#)?;
    (1..count).try_for_each(|number| write(&folder.path().join(format!("blocks/n{number}.json")), block(number)))?;
    Ok(folder)
}

/// The median time of the whole process, in milliseconds.
fn time_check(bench: &Bench, folder: &Path, exit_code: i32) -> Result<f64> {
    try_median((0..RUNS).map(|_| {
        let (mut command, start) = (bench.tilewright()?, Instant::now());
        let status = command.arg("check").arg(folder).stdout(Stdio::null()).stderr(Stdio::null()).status()?;
        ensure(status.code() == Some(exit_code), format!("`check` ended with {status}"))?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    }))
}

/// The median time of listing a folder and reading its files, in milliseconds.
fn reading_time(folder: &Path) -> Result<f64> {
    try_median((0..RUNS).map(|_| {
        let start = Instant::now();
        std::fs::read_dir(folder)?.try_for_each(|entry| std::fs::read(entry?.path()).map(drop))?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    }))
}

/// The peak memory of a game that has loaded a pack, which must have this many blocks.
fn memory(bench: &Bench, folder: &Path, count: usize) -> Result<f64> {
    let mut game = Console::start(bench, [&pack("arena"), folder])?;
    let peak = game.peak_mebibytes()?;
    let counted = game.number(r#"return #content.list("block", "many:natural")"#)?;
    ensure(counted + 1.0 >= count as f64, format!("only {counted} blocks were loaded"))?;
    game.finish().map(|()| peak)
}

fn check(bench: &Bench) -> Result<Vec<Row>> {
    let (small, large) = (blocks(1_000)?, blocks(10_000)?);
    let (short, long) = (time_check(bench, small.path(), 0)?, time_check(bench, large.path(), 0)?);
    let growth = memory(bench, large.path(), 10_000)? / memory(bench, small.path(), 1_000)?;
    write(&small.path().join("blocks/n999.json"), r#"{ "light": { "emits": 16 } }"#)?;
    time_check(bench, small.path(), 1)?;

    let schema = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../schemas/block.schema.json");
    let files = large.path().join("blocks");
    let arguments = ["--schema", &schema.to_string_lossy(), "--dir", &files.to_string_lossy()];
    let peer = |name: &str| bench.peers.figure("schema_cli.py", &arguments, &format!("/folder/{name}/wall_ms"));
    let row = || Row::new("full check of 10,000 block files", long, "ms");
    Ok(vec![
        row().beside("Sourcemeta, schema only", peer("sourcemeta")?).at_least(1.0),
        row().beside("Sourcemeta `--fast`", peer("sourcemeta-fast")?).at_least(2.0),
        row().beside("ajv-cli, schema only", peer("ajv-cli")?).at_least(3.0),
        row().beside("reading its files, on one thread", reading_time(&files)?),
        Row::new("time of 10,000 files against 1,000", long / short, "x").at_most(12.0),
        Row::new("memory of 10,000 files against 1,000", growth, "x").at_most(12.0),
    ])
}

/// The peer's loop gives each node a name, a texture, a group and a light.
fn start(bench: &Bench) -> Result<Vec<Row>> {
    const COUNT: usize = 30_000;
    let folder = tempfile::tempdir()?;
    let data = r##"for number = 1, 30000 do
        content.define("block", `n{number}`, {
            name = `Block {number}`,
            color = string.format("#%06x", number),
            light = { emits = number % 15 },
            tags = { "natural", `tier_{number % 3 + 1}` },
        })
    end"##;
    write(&folder.path().join("pack.json"), MANIFEST)?;
    write(&folder.path().join("scripts/data.lua"), data)?;
    let to_first_tick = || {
        let mut game = Console::start(bench, [&pack("arena"), folder.path()])?;
        game.eval("test.step(1)")?;
        let seconds = game.cpu_seconds()?;
        game.finish().map(|()| seconds * 1e3)
    };
    let time = try_median((0..RUNS).map(|_| to_first_tick()))?;
    let peer = bench.peers.luanti("startup", &format!("{COUNT}/cpu_ms"))?;
    Ok(vec![
        Row::new("start with 30,000 blocks from a Lua loop", time, "ms").beside("Luanti `startup`", peer).at_least(3.0),
        Row::new("memory of a game with those blocks", memory(bench, folder.path(), COUNT)?, "MiB"),
    ])
}
