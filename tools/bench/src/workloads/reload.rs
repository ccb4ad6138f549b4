//! One edit to a large running game, beside a restart of the peer.

use std::time::{Duration, Instant};

use super::{Workload, entities};
use crate::Result;
use crate::bench::{Bench, ensure, pack, write};
use crate::console::Console;
use crate::measure::median;
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[Workload { name: "reload", run: reload }];

const DEFINITIONS: usize = 5_000;
const ENTITIES: usize = 10_000;
const EDITS: usize = 11;

fn block(name: &str, number: usize) -> String {
    format!(r#"{{ "name": "{name}", "light": {{ "emits": {} }}, "tags": ["many:tier_{}"] }}"#, number % 15, number % 3)
}

fn reload(bench: &Bench) -> Result<Vec<Row>> {
    let folder = tempfile::tempdir()?;
    let many = folder.path().join("many");
    write(&many.join("pack.json"), r#"{ "id": "many", "version": "1.0.0" }"#)?;
    for number in 0..DEFINITIONS {
        write(&many.join(format!("blocks/n{number}.json")), block(&format!("Block {number}"), number))?;
    }
    let mut game = Console::start(bench, [&pack("arena"), &many])?;
    entities::populate(&mut game, "walker", ENTITIES, entities::SPREAD)?;
    let calls = entities::total(&mut game, "walk", "ticks")?;
    let (mut costs, mut delays, mut first_ticks) = (Vec::new(), Vec::new(), Vec::new());
    for edit in 0..EDITS {
        let name = format!("Edit {edit}");
        // The game looks out for edits only while it is idle.
        std::thread::sleep(Duration::from_millis(200));
        let (cpu, start) = (game.cpu_seconds()?, Instant::now());
        write(&many.join("blocks/n7.json"), block(&name, 7))?;
        delays.push((game.await_reload()? - start).as_secs_f64() * 1e3);
        costs.push((game.cpu_seconds()? - cpu) * 1e3);
        let shown = game.eval(r#"return content.get("block", "many:n7").name"#)?;
        ensure(shown == name.as_str(), format!("the block is called {shown} instead of {name}"))?;
        // So each edit meets entities that are running, whose state it must carry over.
        first_ticks.push((game.time("test.step(1)")? - game.time("return")?) * 1e3);
    }
    let expected = calls + (EDITS * ENTITIES) as f64;
    ensure(entities::total(&mut game, "walk", "ticks")? == expected, "the entities lost their state")?;
    entities::check_walking(&mut game, ENTITIES)?;
    game.finish()?;
    let peer = bench.peers.luanti("startup", "5000/cpu_ms")?;
    Ok(vec![
        Row::new("reload of one file among 5,000, with 10,000 scripted entities", median(costs), "ms")
            .beside("Luanti `startup`, 5,000 nodes", peer)
            .at_least(3.0),
        Row::new("the first tick after it", median(first_ticks), "ms"),
        Row::new("delay from saving that file to the changed game", median(delays), "ms"),
    ])
}
