mod side;
mod top;

use serde_json::json;
use tilewright_content::defs::BodyDef;
use tilewright_content::{Json, testing};

use super::{Path, PathQuery, Walker};
use crate::{CellPos, Services, World};

/// A world drawn with the characters of `key`, in which a few blocks are defined.
fn world(view: &str, key: Json, rows: &[impl AsRef<str>]) -> World {
    let rows: Vec<_> = rows.iter().map(AsRef::as_ref).collect();
    let generator = json!({ "type": "map", "key": key, "rows": rows });
    let game = json!({ "view": view, "size": [rows[0].len(), rows.len()], "generator": generator });
    let content = testing::content(&[
        ("p/game.json", &game.to_string()),
        ("p/blocks/stone.json", "{}"),
        ("p/blocks/sand.json", r#"{"walk_cost": 3}"#),
        ("p/blocks/road.json", r#"{"walk_cost": 0.5}"#),
        ("p/blocks/water.json", r#"{"shape": "liquid", "liquid": {"speed": 0}}"#),
        ("p/blocks/wall.json", r#"{"cover": true}"#),
        ("p/blocks/grass.json", r#"{"cover": true, "shape": "none", "walk_cost": 0.25}"#),
        ("p/blocks/ladder.json", r#"{"shape": "none", "climbable": true}"#),
        ("p/blocks/platform.json", r#"{"shape": "platform"}"#),
    ]);
    World::new(content, 0, Services::default()).unwrap()
}

fn query(world: &World, from: (i32, i32), to: (i32, i32)) -> PathQuery {
    let walker = Walker::new(world.view(), &BodyDef::default());
    PathQuery::new(CellPos::new(from.0, from.1), CellPos::new(to.0, to.1), walker)
}

fn cells(path: Option<Path>) -> Vec<(i32, i32)> {
    path.into_iter().flat_map(|path| path.cells).map(|cell| (cell.x, cell.y)).collect()
}
