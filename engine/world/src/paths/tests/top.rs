use std::collections::BTreeMap;

use tilewright_content::defs::MovesOn;

use super::*;
use crate::generation::{Seed, Stream};
use crate::{BlockId, CellRect, flags};

fn land(rows: &[impl AsRef<str>]) -> World {
    let key = json!({ ".": { "blocks": ["stone"] }, "#": { "blocks": ["stone", "wall"] } });
    world("top", key, rows)
}

/// The rules of a step, written out plainly.
fn step_cost(world: &mut World, walker: Walker, from: CellPos, to: CellPos) -> Option<f64> {
    let mut steps = |from: CellPos, to: CellPos| {
        let rise = i32::from(world.stack(to).unwrap().height) - i32::from(world.stack(from).unwrap().height);
        let barred = flags::SOLID | if walker.moves_on == MovesOn::Land { flags::LIQUID } else { 0 };
        world.flags(to).unwrap() & barred == 0 && (-i32::from(walker.drop)..=walker.climb.into()).contains(&rise)
    };
    let is_diagonal = from.x != to.x && from.y != to.y;
    let sides = [CellPos::new(from.x, to.y), CellPos::new(to.x, from.y)];
    let passes = !is_diagonal || (walker.diagonal && sides.iter().all(|&side| steps(from, side) && steps(side, to)));
    let length = if is_diagonal { std::f64::consts::SQRT_2 } else { 1.0 };
    (passes && steps(from, to)).then(|| length * world.stack(to).unwrap().walk_cost(world.palette()))
}

fn dijkstra(world: &mut World, walker: Walker, from: CellPos) -> BTreeMap<CellPos, f64> {
    let (mut costs, mut open) = (BTreeMap::new(), BTreeMap::from([((0, from), ())]));
    while let Some(((bits, cell), ())) = open.pop_first() {
        let cost = f64::from_bits(bits);
        if *costs.entry(cell).or_insert(cost) == cost {
            for next in CellRect::from(cell).grown(1).cells().filter(|next| !costs.contains_key(next)) {
                open.extend(step_cost(world, walker, cell, next).map(|step| (((cost + step).to_bits(), next), ())));
            }
        }
    }
    costs
}

fn any_cell(random: &mut Stream, world: &World) -> CellPos {
    CellPos::new(random.between(0, world.bounds().max.x), random.between(0, world.bounds().max.y))
}

fn change_something(random: &mut Stream, world: &mut World) {
    let corner = any_cell(random, world);
    let [long, short] = [random.between(0, 24), random.between(0, 2)];
    let far = if random.chance(0.5) { corner.offset(long, short) } else { corner.offset(short, long) };
    let rect = CellRect::spanning(corner, far).intersection(world.bounds());
    let name =
        ["wall", "wall", "sand", "road", "water", "grass", "stone", "raise", "clear"][random.between(0, 8) as usize];
    for cell in rect.cells() {
        match name {
            "raise" => world.raise(cell, world.palette().id("p:stone").unwrap()).unwrap(),
            "clear" => drop(world.set(cell, None, BlockId::AIR).unwrap()),
            _ => drop(world.set(cell, None, world.palette().id(&format!("p:{name}")).unwrap()).unwrap()),
        }
    }
}

fn assert_costs(world: &mut World, query: &PathQuery, path: &Path, cheapest: f64) {
    let steps = path.cells.windows(2).map(|pair| {
        assert_eq!(pair[0].x.abs_diff(pair[1].x).max(pair[0].y.abs_diff(pair[1].y)), 1);
        step_cost(world, query.walker, pair[0], pair[1]).expect("an allowed step")
    });
    let walked: f64 = steps.sum();
    assert_eq!(path.cells[0], query.from);
    assert!((walked - cheapest).abs() < 1e-3 && (path.cost - walked).abs() < 1e-9, "{query:?}: {walked}, {cheapest}");
}

#[test]
fn on_weighted_changing_maps_it_agrees_with_dijkstra_whatever_it_remembers() {
    let (mut reached, mut missed) = (0, 0);
    for seed in 0..16 {
        let mut random = Seed(seed).at(0, 0);
        let mut world = land(&vec![".".repeat(40); 36]);
        let walker = Walker {
            diagonal: seed % 4 != 3,
            drop: 1 + (seed % 2) as u8,
            climb: u8::from(seed % 8 != 1),
            moves_on: if seed % 3 == 0 { MovesOn::Both } else { MovesOn::Land },
            ..query(&world, (0, 0), (0, 0)).walker
        };
        for _ in 0..12 {
            (0..6).for_each(|_| change_something(&mut random, &mut world));
            let from = any_cell(&mut random, &world);
            let costs = dijkstra(&mut world, walker, from);
            let mut answers = Vec::new();
            for _ in 0..6 {
                let query = PathQuery::new(from, any_cell(&mut random, &world), walker);
                let closest = PathQuery { closest: true, ..query };
                let (exact, near) = (world.find_path(&query).unwrap(), world.find_path(&closest).unwrap().unwrap());
                let distance = |cell: &CellPos| (cell.x - query.to.x).pow(2) + (cell.y - query.to.y).pow(2);
                let end = near.cells.last().unwrap();
                assert_eq!(Some(distance(end)), costs.keys().map(distance).min());
                assert_costs(&mut world, &query, &near, costs[end]);
                assert_eq!(exact, Some(near.clone()).filter(|near| near.arrives));
                *(if near.arrives { &mut reached } else { &mut missed }) += 1;
                answers.push((closest, near));
            }
            let remembered = std::mem::take(&mut world.paths);
            for (query, answer) in answers {
                world.paths.forget();
                assert_eq!(world.find_path(&query).unwrap(), Some(answer));
            }
            world.paths = remembered;
        }
    }
    assert!(reached > 200 && missed > 200, "{reached} reached, {missed} missed");
}

#[test]
fn each_of_a_group_gets_its_own_cheapest_path() {
    for seed in 0..24 {
        let mut random = Seed(seed).at(1, 0);
        let mut world = land(&vec![".".repeat(40); 36]);
        (0..24).for_each(|_| change_something(&mut random, &mut world));
        let to = any_cell(&mut random, &world);
        let query = PathQuery { within: seed as u32 % 3, closest: seed % 2 == 0, to, ..query(&world, (0, 0), (0, 0)) };
        let starts: Vec<_> = (0..10).map(|_| any_cell(&mut random, &world)).collect();
        let paths = world.find_paths(&starts, &query).unwrap();
        assert_eq!(paths, world.find_paths(&starts, &query).unwrap());
        for (from, shared) in starts.into_iter().zip(paths) {
            let query = PathQuery { from, ..query };
            let alone = world.find_path(&query).unwrap();
            assert_eq!(shared.as_ref().map(|path| path.arrives), alone.as_ref().map(|path| path.arrives));
            alone.zip(shared).into_iter().for_each(|(alone, path)| assert_costs(&mut world, &query, &path, alone.cost));
        }
    }
}

#[test]
fn a_group_of_a_hundred_explores_no_cell_twice() {
    let mut rows = vec![format!("{0}#{0}", ".".repeat(20)); 40];
    rows[0] = ".".repeat(41);
    let mut world = land(&rows);
    let starts: Vec<_> = CellRect::spanning(CellPos::new(0, 0), CellPos::new(9, 9)).cells().collect();
    let query = query(&world, (0, 0), (40, 0));
    assert_eq!(world.find_paths(&starts, &query).unwrap().iter().flatten().count(), 100);
    assert!(world.path_work() <= world.bounds().area());
}

#[test]
fn an_unreachable_goal_is_searched_for_once_and_a_breach_is_seen_at_once() {
    let mut world = land(&vec![format!("{0}#{0}", ".".repeat(60)); 100]);
    assert_eq!(world.find_path(&query(&world, (5, 5), (100, 50))), Ok(None));
    let work = world.path_work();
    world.set(CellPos::new(30, 30), None, world.palette().id("p:wall").unwrap()).unwrap();
    for y in 0..100 {
        assert_eq!(world.find_path(&query(&world, (10, y), (110, 99 - y))), Ok(None));
    }
    assert_eq!(world.path_work(), work);
    world.set(CellPos::new(60, 99), None, BlockId::AIR).unwrap();
    assert!(cells(world.find_path(&query(&world, (5, 5), (100, 50))).unwrap()).contains(&(60, 99)));
}

#[test]
fn corners_are_not_cut() {
    let mut world = land(&["#.", ".."]);
    assert_eq!(cells(world.find_path(&query(&world, (0, 0), (1, 1))).unwrap()), [(0, 0), (1, 0), (1, 1)]);
}

#[test]
fn in_an_endless_world_the_search_has_a_range_and_leaves_no_trace() {
    let game = r#"{"view": "top", "generator": {"type": "flat", "block": "stone"}}"#;
    let content = testing::content(&[("p/game.json", game), ("p/blocks/stone.json", "{}")]);
    let mut world = World::new(content, 0, Services::default()).unwrap();
    let far = query(&world, (1_000_000_000, 0), (1_000_000_200, 0));
    assert_eq!(world.find_path(&far), Ok(None));
    assert_eq!(world.find_path(&PathQuery { range: Some(200), ..far }).unwrap().unwrap().cost, 200.0);
    assert!(world.snapshot().1.is_empty());
}

#[test]
fn the_nearest_accepted_cell_is_in_the_same_region() {
    let mut world = land(&["..#.....", "..#.....", "..#....."]);
    let walker = query(&world, (0, 0), (0, 0)).walker;
    let found = world.reachable(CellPos::new(3, 1), walker, None, |cell| cell.x == 1 || cell.x == 7);
    assert_eq!(found, Ok(Some(CellPos::new(7, 1))));
}

#[test]
#[ignore = "reads ../shared"]
fn every_moving_ai_route_has_the_published_length() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/outside/movingai");
    let mut routes = 0;
    for name in ["brc202d.map", "den602d.map"] {
        let read = |ending| std::fs::read_to_string(folder.join(format!("{name}{ending}"))).unwrap();
        let mut rows: Vec<_> = read("").lines().skip(4).map(|row| row.replace(['@', 'T'], "#")).collect();
        rows.reverse();
        let mut world = land(&rows);
        for row in read(".scen").lines().skip(1).filter(|row| !row.is_empty()) {
            let numbers: Vec<f64> = row.split_whitespace().skip(4).map(|number| number.parse().unwrap()).collect();
            let [from, to] = [0, 2].map(|at| (numbers[at] as i32, numbers[at + 1] as i32));
            let path = world.find_path(&query(&world, from, to)).unwrap().expect(row);
            assert!((path.cost - numbers[4]).abs() < 0.01, "{row}: {}", path.cost);
            routes += 1;
        }
    }
    assert_eq!(routes, 5219);
}
