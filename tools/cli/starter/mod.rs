//! The files that a new pack starts with. In the Lua ones, `PACK` stands for its id.

use serde_json::json;
use tilewright_content::defs::View;

use crate::draft::Draft;

/// The name of the entity that the keys move.
pub const PLAYER: &str = "player";

fn add_template(draft: &mut Draft, path: &str, template: &str) {
    draft.add(path, template.replace("PACK", &draft.id));
}

/// An entity that the keys move.
pub fn add_player(draft: &mut Draft, view: View) {
    let body = json!({ "size": [0.7, 0.7] });
    let player = json!({ "color": "#e8453c", "body": body, "keeps_active": 32, "behaviours": { "walker": {} } });
    draft.add_json(format!("entities/{PLAYER}.json"), &player);

    let (walker, upright) = match view {
        View::Side => (include_str!("side_walker.lua"), vec![("jump", ["Space", "KeyW"])]),
        View::Top => {
            (include_str!("top_walker.lua"), vec![("up", ["KeyW", "ArrowUp"]), ("down", ["KeyS", "ArrowDown"])])
        }
    };
    add_template(draft, "behaviours/walker.lua", walker);
    for (action, keys) in
        [("left", ["KeyA", "ArrowLeft"]), ("right", ["KeyD", "ArrowRight"])].into_iter().chain(upright)
    {
        draft.add_json(format!("actions/{action}.json"), &json!({ "keys": keys }));
    }
}

/// A script that spawns the player near a point of each new world.
pub fn add_start(draft: &mut Draft, [x, y]: [f64; 2]) {
    add_template(draft, "scripts/main.lua", &include_str!("main.lua").replace("= 0, 0", &format!("= {x:.2}, {y:.2}")));
}

/// A flat world with a player in it, and a test.
pub fn add_game(draft: &mut Draft, view: View) {
    let (name, height, start) = match view {
        View::Side => ("side", 16, [32.0, 17.0]),
        View::Top => ("top", 1, [32.0, 32.0]),
    };
    let generator = json!({ "type": "flat", "block": "ground", "height": height });
    draft.add_json("game.json", &json!({ "view": name, "size": [64, 64], "generator": generator }));
    draft.add_json("blocks/ground.json", &json!({ "name": "Ground", "color": "#5d8a48" }));
    add_player(draft, view);
    add_start(draft, start);
    add_template(draft, "tests/player.lua", include_str!("player_test.lua"));
}

/// A block with a behaviour that works in any game, and a test.
pub fn add_mod(draft: &mut Draft) {
    let behaviours = json!({ "blinks": { "into": "beacon_lit" } });
    draft.add_json(
        "blocks/beacon.json",
        &json!({ "name": "Beacon", "color": "#7a5c2e", "cover": true, "behaviours": behaviours }),
    );
    let (light, behaviours) = (json!({ "emits": 13, "color": "#ffd27a" }), json!({ "blinks": { "into": "beacon" } }));
    let lit = json!({ "extends": "beacon", "name": "Lit beacon", "color": "#ffd27a", "light": light, "behaviours": behaviours });
    draft.add_json("blocks/beacon_lit.json", &lit);
    add_template(draft, "behaviours/blinks.lua", include_str!("blinks.lua"));
    add_template(draft, "tests/beacon.lua", include_str!("beacon_test.lua"));
}

/// A workflow that checks and tests the pack on GitHub.
pub fn add_workflow(draft: &mut Draft) {
    draft
        .add(".github/workflows/check.yml", include_str!("workflow.yml").replace("VERSION", env!("CARGO_PKG_VERSION")));
}
