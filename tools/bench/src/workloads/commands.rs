//! Each command, from start to exit, on a large mod's worth of files and on ten times as many.

use std::path::Path;

use serde_json::json;

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, time_command, write, write_pack};
use crate::measure::try_median;
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[Workload { name: "commands", run: commands }];

/// A game of 200 blocks, 20 entities with a behaviour each, and 20 menus, times `scale`.
fn write_game(folder: &Path, id: &str, scale: usize) -> Result<()> {
    let game = json!({ "size": [128, 64], "generator": { "type": "flat", "block": "b0", "height": 8 } });
    let mut files = vec![("game.json".to_owned(), game.to_string())];
    for number in 0..200 * scale {
        let block = json!({ "name": format!("Block {number}"), "color": format!("#{:06x}", number * 1021) });
        files.push((format!("blocks/b{number}.json"), block.to_string()));
    }
    for number in 0..20 * scale {
        let behaviour = format!(
            "local Age = {{ settings = {{ step = {number} }}, state = {{ age = 0 }} }}
             function Age:on_tick() self.state.age += self.settings.step end
             return Age"
        );
        let entity = json!({ "body": {}, "behaviours": { format!("age{number}"): {} } });
        let menu = json!({ "root": { "children": [{ "type": "text", "text": format!("Page {number}") }] } });
        files.push((format!("behaviours/age{number}.lua"), behaviour));
        files.push((format!("entities/e{number}.json"), entity.to_string()));
        files.push((format!("menus/m{number}.json"), menu.to_string()));
    }
    write_pack(folder, id, &[], files).map(drop)
}

/// 20 cases times `scale`. Each starts its game afresh, so that stays at the usual size.
fn write_tests(folder: &Path, scale: usize) -> Result<()> {
    write_game(folder, "plain", 1)?;
    let file = |number: usize| {
        let cases = "for step = 0, 4 do test.case(`ages by {step}`, function()
                         local id = entity.spawn(`plain:e{step}`, 5, 20)
                         test.step(60)
                         test.equal(entity.state(id, `plain:age{step}`).age, 60 * step)
                     end) end";
        (format!("tests/t{number}.lua"), cases)
    };
    write_pack(folder, "tested", &["plain"], (0..4 * scale).map(file)).map(drop)
}

/// A Tiled map of 200 by 50 cells, with 100 objects, times `scale`.
fn write_map(folder: &Path, scale: usize) -> Result<()> {
    let (width, height) = (200, 50 * scale);
    let tiles: Vec<_> = (0..width * height).map(|index| index * index % 17).collect();
    let object = |number: usize| json!({ "id": number + 1, "type": "Coin", "x": number % 100 * 16 + 4, "y": number / 100 * 16 + 4 });
    let map = json!({
        "type": "map", "orientation": "orthogonal", "width": width, "height": height, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{ "firstgid": 1, "name": "set", "image": "set.png", "tilewidth": 8, "tileheight": 8 }],
        "layers": [
            { "type": "tilelayer", "name": "Floor", "width": width, "height": height, "data": tiles },
            { "type": "objectgroup", "name": "Things", "objects": Vec::from_iter((0..100 * scale).map(object)) },
        ],
    });
    let image = tilewright_content::Image { width: 128, height: 8, pixels: vec![[0, 200, 0, 255]; 128 * 8] };
    write(&folder.join("set.png"), image.to_png()?)?;
    write(&folder.join("map.tmj"), map.to_string())
}

/// A command's arguments, where `N` is the number of the run; what it must say; and a file that it must leave.
const COMMANDS: [(&str, &str, &str); 9] = [
    ("check game", "no problems", ""),
    ("test tested --packs plain", "0 passed; 0 failed", ""),
    ("run game --ticks 600 --eval return(world.tick())", "600", ""),
    ("explain block game:b7 game", "Block 7", ""),
    ("new modN --for game", "started the pack", "modN/pack.json"),
    ("bundle game --out gameN.zip", "gameN.zip", "gameN.zip"),
    ("install gameN.zip", "installed game 1.0.0", "home/mods"),
    ("import map.tmj --into levelN", "wrote", "levelN/entities/coin.json"),
    ("editor game", "", "game/.tilewright/block.schema.json"),
];

fn times(bench: &Bench, scale: usize) -> Result<Vec<f64>> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    write_game(folder, "game", scale)?;
    write_tests(folder, scale)?;
    write_map(folder, scale)?;
    let time = |(arguments, says, leaves): (&str, &str, &str)| {
        try_median((0..3).map(|run| {
            let [arguments, says, leaves] = [arguments, says, leaves].map(|text| text.replace('N', &run.to_string()));
            let mut command = bench.tilewright()?;
            command.current_dir(folder).env("TILEWRIGHT_HOME", folder.join("home")).args(arguments.split(' '));
            let time = time_command(&mut command, 0, &says)?;
            ensure(folder.join(&leaves).exists(), format!("`{arguments}` did not write {leaves}")).map(|()| time)
        }))
    };
    COMMANDS.into_iter().map(time).collect()
}

fn commands(bench: &Bench) -> Result<Vec<Row>> {
    let (usual, large) = (times(bench, 1)?, times(bench, 10)?);
    let row = |(index, (arguments, ..)): (usize, &(&str, &str, &str))| {
        let name = arguments.split(' ').next().unwrap_or_default();
        let [input, tenth] = match name {
            "test" => ["200 cases", "20"],
            "import" => ["a map of 100,000 cells", "10,000"],
            _ => ["a game of 2,600 files", "260"],
        };
        Row::new(format!("`{name}`, {input}"), large[index], "ms").grown_from(tenth, usual[index])
    };
    Ok(COMMANDS.iter().enumerate().map(row).collect())
}
