//! Paths, through `world.find_path`, with the time to build their lists in Lua.

use std::path::Path;

use cpu_time::ThreadTime;
use serde_json::json;

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, write};
use crate::console::Console;
use crate::report::Row;

pub const WORKLOADS: &[Workload] =
    &[Workload { name: "routes", run: routes }, Workload { name: "find-path", run: find_path }];

type Cell = (i32, i32);

/// A game on a map of `.` and `#`, whose first row is y = 0.
fn start(bench: &Bench, folder: &Path, rows: &[String]) -> Result<Console> {
    let key = json!({ ".": { "blocks": ["floor"] }, "#": { "blocks": ["floor", "wall"] } });
    let generator = json!({ "type": "map", "key": key, "rows": rows.iter().rev().collect::<Vec<_>>() });
    let game = json!({ "view": "top", "size": [rows[0].len(), rows.len()], "generator": generator });
    write(&folder.join("pack.json"), r#"{ "id": "maze", "version": "1.0.0" }"#)?;
    write(&folder.join("game.json"), game.to_string())?;
    write(&folder.join("blocks/floor.json"), "{}")?;
    write(&folder.join("blocks/wall.json"), r#"{ "cover": true }"#)?;
    let mut game = Console::start(bench, [folder])?;
    game.eval("test.step(1)").map(|_| game)
}

/// Finds each route once, and gives the seconds that took and their costs.
fn run(game: &mut Console, routes: &[(Cell, Cell)], options: &str) -> Result<(f64, Vec<f64>)> {
    let routes: Vec<_> = routes.iter().map(|((x1, y1), (x2, y2))| format!("{{{x1},{y1},{x2},{y2}}}")).collect();
    game.eval(&format!("routes, costs = {{{}}}, {{}}", routes.join(",")))?;
    let find = format!("world.find_path(r[1], r[2], r[3], r[4], {options})");
    let seconds = game.time(&format!("for i, r in routes do local _, cost = {find} costs[i] = cost end"))?;
    Ok((seconds, serde_json::from_value(game.eval("return costs")?)?))
}

/// The `pathfinding` crate's A* with the octile distance, over a flat array, and the cost that it finds.
fn peer_route(rows: &[String], from: Cell, to: Cell, diagonal: bool) -> Option<f64> {
    const STRAIGHT: u32 = 1 << 16;
    const DIAGONAL: u32 = 92_682;
    const STEPS: [Cell; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    let is_free = |x: i32, y: i32| rows.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)) == Some(&b'.');
    let successors = |&(x, y): &Cell| {
        let steps = STEPS[..if diagonal { 8 } else { 4 }].iter();
        let open = steps.filter(move |(dx, dy)| is_free(x + dx, y + dy) && is_free(x + dx, y) && is_free(x, y + dy));
        open.map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { STRAIGHT } else { DIAGONAL }))
    };
    let estimate = |&(x, y): &Cell| {
        let (dx, dy) = (x.abs_diff(to.0), y.abs_diff(to.1));
        dx.abs_diff(dy) * STRAIGHT + dx.min(dy) * DIAGONAL
    };
    let (_, cost) = pathfinding::prelude::astar(&from, successors, estimate, |&cell| cell == to)?;
    Some(f64::from(cost) / f64::from(STRAIGHT))
}

fn routes(bench: &Bench) -> Result<Vec<Row>> {
    let (mut ours, mut theirs, mut count) = (0.0, 0.0, 0.0);
    for name in ["brc202d.map", "den602d.map"] {
        let read = |ending| std::fs::read_to_string(bench.shared.join(format!("outside/movingai/{name}{ending}")));
        let rows: Vec<_> = read("")?.lines().skip(4).map(|row| row.replace(['@', 'T'], "#")).collect();
        let (mut routes, mut lengths) = (Vec::new(), Vec::new());
        for row in read(".scen")?.lines().skip(1) {
            let numbers: Vec<f64> = row.split_whitespace().skip(4).filter_map(|number| number.parse().ok()).collect();
            if let [x1, y1, x2, y2, length] = numbers[..] {
                routes.push(((x1 as i32, y1 as i32), (x2 as i32, y2 as i32)));
                lengths.push(length);
            }
        }
        let agree = |costs: &[f64]| {
            costs.len() == lengths.len()
                && costs.iter().zip(&lengths).all(|(cost, length)| (cost - length).abs() < 0.01)
        };

        let folder = tempfile::tempdir()?;
        let mut game = start(bench, folder.path(), &rows)?;
        let (seconds, costs) = run(&mut game, &routes, "nil")?;
        game.finish()?;
        ensure(agree(&costs), format!("a route on {name} does not have its published length"))?;

        let began = ThreadTime::now();
        let costs: Vec<_> = routes.iter().filter_map(|&(from, to)| peer_route(&rows, from, to, true)).collect();
        (ours, theirs, count) = (ours + seconds, theirs + began.elapsed().as_secs_f64(), count + routes.len() as f64);
        ensure(agree(&costs), format!("the peer's route on {name} does not have its published length"))?;
    }
    let [ours, theirs] = [ours, theirs].map(|seconds| seconds * 1e3 / count);
    Ok(vec![Row::new("Moving AI route", ours, "ms").beside("`pathfinding` A*", theirs).at_least(10.0)])
}

/// Luanti's own map and routes, drawn from its stream of Park-Miller numbers.
fn find_path(bench: &Bench) -> Result<Vec<Row>> {
    const SIDE: u64 = 128;
    const ROUTES: usize = 100;
    let mut seed = 1;
    let mut random = |below: u64| {
        seed = seed * 16_807 % 2_147_483_647;
        seed % below
    };
    let rows: Vec<String> =
        (0..SIDE).map(|_| (0..SIDE).map(|_| if random(100) < 20 { '#' } else { '.' }).collect()).collect();
    let cells =
        std::iter::repeat_with(|| random(SIDE * SIDE)).map(|index| ((index % SIDE) as i32, (index / SIDE) as i32));
    let mut free = cells.filter(|&(x, y)| rows[y as usize].as_bytes()[x as usize] == b'.');
    let pairs = std::iter::from_fn(|| free.next().zip(free.next()));
    let reachable = pairs.filter_map(|(from, to)| Some(((from, to), peer_route(&rows, from, to, false)?)));
    let (routes, lengths): (Vec<_>, Vec<_>) = reachable.take(ROUTES).unzip();

    let folder = tempfile::tempdir()?;
    let mut game = start(bench, folder.path(), &rows)?;
    let passes = (0..9).map(|_| {
        let (seconds, costs) = run(&mut game, &routes, "{ diagonal = false }")?;
        ensure(costs == lengths, "a path is not the shortest").map(|()| seconds)
    });
    let time = crate::measure::try_median(passes)? * 1e3 / ROUTES as f64;
    game.finish()?;
    let peer = bench.peers.luanti("find_path", "ms_per_path/cpu")?;
    Ok(vec![Row::new("four-way path on 128 by 128", time, "ms").beside("Luanti `find_path`", peer).at_least(10.0)])
}
