//! What a window shows over a game, and how it passes the player's input on.

use tilewright_runtime::app::{Input, Key};

use crate::player::Player;
use crate::support::Scratch;

const FAILING: &str = "events.on('action', function(event)\n  if event.pressed then error('no luck') end\nend)";

fn mouse_pack(scratch: &Scratch, main: &str) {
    scratch.pack("mod", &[("actions/use.json", r#"{ "keys": ["MouseLeft"] }"#), ("scripts/main.lua", main)]);
}

#[test]
fn a_bad_edit_shows_until_it_is_mended() {
    let scratch = Scratch::new();
    let mut player = Player::in_world(&scratch, &["flat"]);
    scratch.write("flat/blocks/ground.json", r#"{ "colour": "red" }"#);
    player.wait_for(|player| player.reads("problems/problem").contains("did you mean `color`"));
    player.shot("bad-edit");
    let tick = player.tick();
    player.frames(10);
    assert!(player.tick() > tick && player.shows("problems"));
    scratch.write("flat/blocks/ground.json", r#"{ "name": "Mended" }"#);
    player.wait_for(|player| !player.shows("problems"));
    assert_eq!(player.console("content.get('block', 'flat:ground').name"), r#""Mended""#);
}

#[test]
fn a_fault_is_shown_once_with_a_count_and_its_button_writes_a_report() {
    let scratch = Scratch::new();
    mouse_pack(&scratch, FAILING);
    let mut player = Player::in_world(&scratch, &["flat", "mod"]);
    player.app.input(Input::PointerMoved([600, 600]));
    (0..3).for_each(|_| player.tap(Key::MouseLeft));
    player.frames(10);
    assert!(player.reads("problems/problem/1").contains("main.lua:2"));
    assert_eq!([player.reads("problems/blame/1"), player.reads("problems/problem/2")], ["In Mod, 3 times", ""]);
    player.click("problems/report");
    player.shot("fault");
    assert!(scratch.path(".home/reports/report.zip").exists());
    assert_eq!(player.reads("problems/blame/1"), "In Mod, 3 times", "a click on the notice reached the world");
    scratch.write("mod/scripts/main.lua", "");
    player.wait_for(|player| !player.shows("problems"));
}

#[test]
fn the_quickest_clicks_are_each_held_for_a_tick_on_the_cell_under_the_pointer() {
    let scratch = Scratch::new();
    let main = "events.on('world_loaded', function() camera.look_at(64, 32) end)
        events.on('tick', function()
            local x, y = input.pointer()
            if input.held('mod:use') then print(x // 1, y // 1) end
        end)";
    mouse_pack(&scratch, main);
    let mut player = Player::in_world(&scratch, &["flat", "mod"]);
    for pixel in [[640, 359], [639, 360]] {
        [Input::PointerMoved(pixel), Input::Pressed(Key::MouseLeft), Input::Released(Key::MouseLeft)]
            .into_iter()
            .for_each(|input| player.app.input(input));
    }
    player.frames(6);
    assert_eq!(player.app.game().unwrap().scripts().printed(), ["[mod] 64\t32", "[mod] 63\t31"]);
}

#[test]
fn the_inspector_names_state_and_files_and_the_profiler_names_behaviours() {
    let scratch = Scratch::new();
    let patch = r#"{ "kind": "entity", "target": "flat:crate", "merge": { "behaviours": { "aged": {} } } }"#;
    let aged = "return { state = { age = 7 }, on_tick = function() end }";
    scratch.pack("mod", &[("patches/crates.json", patch), ("behaviours/aged.lua", aged)]);
    let mut player = Player::in_world(&scratch, &["flat", "mod"]);
    player.console("entity.spawn('flat:crate', 64, 8.4) camera.set_margin(100) camera.look_at(64, 8.4)");
    player.draw();
    [Key::F2, Key::F3].into_iter().for_each(|key| player.tap(key));
    player.app.input(Input::PointerMoved([640, 360]));
    player.frames(40);
    let found = player.reads("inspector/things");
    for expected in [
        "flat:crate #1",
        r#"mod:aged {"age":7}"#,
        "flat/entities/crate.json",
        "mod/patches/crates.json",
        "mod/behaviours/aged.lua",
    ] {
        assert!(found.contains(expected), "{expected} is not in {found:?}");
    }
    player.find("profiler/name", "mod:aged");
    player.app.input(Input::PointerMoved([640, 400]));
    player.frames(10);
    assert!(player.reads("inspector/things").starts_with("flat:ground z 1"));
    player.tap(Key::F1);
    player.shot("tools");
}

#[test]
fn land_is_regenerated_only_once_that_is_switched_on() {
    let scratch = Scratch::new();
    let game =
        |height: u32| format!(r#"{{ "generator": {{ "type": "flat", "block": "ground", "height": {height} }} }}"#);
    scratch.write("flat/game.json", game(8));
    let mut player = Player::in_world(&scratch, &["flat"]);
    assert_eq!(player.console("world.get(0, 10)"), r#""air""#);
    scratch.write("flat/game.json", game(12));
    player.wait_for(|player| player.reads("notices/notice") == "Reloaded.");
    assert_eq!(player.console("world.get(0, 10)"), r#""air""#);
    player.tap(Key::F4);
    player.click("question/confirm");
    assert_eq!(player.console("world.get(0, 10)"), r#""flat:ground""#);
    let before = player.app.game().unwrap().content().clone();
    scratch.write("flat/game.json", game(4));
    player.wait_for(|player| !std::sync::Arc::ptr_eq(player.app.game().unwrap().content(), &before));
    assert_eq!(player.console("world.get(0, 10)"), r#""air""#);
}

#[test]
#[cfg(unix)]
fn a_world_that_cannot_be_saved_is_not_closed_without_asking() {
    let scratch = Scratch::new();
    let mut player = Player::in_world(&scratch, &["flat"]);
    std::fs::rename(scratch.path("test.world"), scratch.path("elsewhere")).unwrap();
    player.app.ask_to_quit();
    player.frames(10);
    assert!(!player.app.has_quit() && player.reads("question/question").contains("cannot be saved"));
    assert!(player.reads("problems/summary").contains("not being saved"));
    player.click("question/cancel");
    std::fs::rename(scratch.path("elsewhere"), scratch.path("test.world")).unwrap();
    player.app.ask_to_quit();
    player.frames(3);
    assert!(player.app.has_quit());
}
