//! The shell's screens: worlds, mods and settings.

use std::time::Duration;

use tilewright_runtime::app::{Input, Key};

use crate::player::{Player, bells_and_brass};
use crate::support::{Scratch, repository};

fn printed(player: &Player) -> String {
    player.app.game().unwrap().scripts().printed().join("\n")
}

fn create(player: &mut Player, name: &str) {
    player.click("title/new_world");
    player.write(name);
    player.tap(Key::Enter);
    assert!(player.app.game().is_some(), "{}", player.reads("question/detail"));
}

fn leave(player: &mut Player) {
    player.tap(Key::Escape);
    player.click("pause/leave");
    assert!(player.shows("title"));
}

/// At the launcher's form for a new world of the game `flat`.
fn set_up_flat(scratch: &Scratch) -> Player {
    let mut player = Player::at_title(scratch, &[]);
    player.app.install(&scratch.path("flat"));
    player.frames(3);
    player.tap(Key::Escape);
    player.click("title/new_world");
    player.click(&player.find("setup/game", "Flat"));
    player
}

#[test]
fn the_keyboard_alone_creates_pauses_quits_and_continues() {
    let scratch = Scratch::new();
    let mut player = Player::at_title(&scratch, &["flat"]);
    player.tap(Key::Enter);
    player.write("Home");
    player.tap(Key::Tab);
    player.write("42");
    player.tap(Key::Enter);
    assert_eq!(player.app.game().unwrap().stage().world.seed(), 42);
    player.console("world.set(3, 20, 'flat:ground')");
    player.tap(Key::Escape);
    let paused_at = player.tick();
    player.shot("pause");
    (0..4).for_each(|_| player.tap(Key::ArrowDown));
    assert_eq!(player.tick(), paused_at);
    player.tap(Key::Enter);
    assert!(player.app.has_quit());
    drop(player);

    let mut player = Player::at_title(&scratch, &["flat"]);
    player.shot("title");
    player.tap(Key::Enter);
    assert!(player.tick() >= paused_at);
    assert_eq!(player.console("world.get(3, 20)"), r#""flat:ground""#);
}

#[test]
fn worlds_of_any_name_are_renamed_copied_and_deleted_after_asking() {
    let scratch = Scratch::new();
    let mut player = Player::at_title(&scratch, &["flat"]);
    let name = "../{name} Мир 世界 \"*\"";
    create(&mut player, name);
    leave(&mut player);
    player.click("title/worlds");
    assert_eq!([player.reads("worlds/name/1"), player.reads("worlds/when/1")], [name, "Flat · played just now"]);
    player.click("worlds/copy/1");
    player.click("question/confirm");
    player.click(&player.find("worlds/name", "(2)").replace("name", "rename"));
    player.write("!");
    player.tap(Key::Enter);
    player.shot("worlds");
    let delete = player.find("worlds/name", "(2)!").replace("name", "delete");
    player.click(&delete);
    player.shot("question");
    player.tap(Key::Enter);
    assert_ne!(player.reads("worlds/name/2"), "", "Enter must not delete");
    player.click(&delete);
    player.click("question/confirm");
    assert_eq!([player.reads("worlds/name/1"), player.reads("worlds/name/2")], [name, ""]);
    assert!(scratch.path(".home/worlds/world-name.world.png").exists());
}

#[test]
fn a_missing_dependency_is_explained_and_once_installed_is_switched_on() {
    let scratch = Scratch::new();
    bells_and_brass(&scratch);
    let mut player = set_up_flat(&scratch);
    player.app.install(&scratch.path("bells.zip"));
    player.frames(3);
    player.click(&player.find("setup/mod", "Bells"));
    assert_eq!(player.reads("setup/remarks"), "Bells needs brass ^1, which is not installed.");
    player.shot("setup-missing");
    player.click("setup/start");
    assert!(player.app.game().is_none());

    std::fs::copy(scratch.path("brass.zip"), scratch.path(".home/mods/brass.zip")).unwrap();
    player.wait_for(|player| player.reads("setup/remarks").is_empty());
    player.click("setup/switch");
    player.shot("setup");
    player.click("setup/start");
    player.tap(Key::KeyB);
    assert_eq!(printed(&player), "[bells] rung 1, loud true");

    leave(&mut player);
    player.click("title/continue");
    player.tap(Key::KeyB);
    assert!(printed(&player).ends_with("rung 2, loud true"));
    leave(&mut player);
    player.click("title/worlds");
    player.click("worlds/edit/1");
    assert_eq!(player.reads("setup/switch"), "On");
    player.click("setup/switch");
    player.click("setup/start");
    player.tap(Key::KeyB);
    assert!(printed(&player).ends_with("rung 3, loud false"));
}

#[test]
fn conflicts_versions_and_broken_packs_are_marked_and_stop_nothing_else() {
    let scratch = Scratch::new();
    scratch.write(".home/mods/a/pack.json", r#"{ "id": "oil", "version": "1.0.0", "conflicts": { "water": "*" } }"#);
    scratch.write(".home/mods/b/pack.json", r#"{ "id": "water", "version": "1.0.0" }"#);
    scratch.write(".home/mods/c/pack.json", r#"{ "id": "ice", "version": "1.0.0", "depends": { "water": "^2" } }"#);
    scratch.write(".home/mods/d/pack.json", r#"{ "id": "cracked", "version": "1.0.0" }"#);
    scratch.write(".home/mods/d/blocks/pot.json", r#"{ "colour": 1 }"#);
    scratch.write(".home/mods/junk.zip", "not a zip");
    let mut player = set_up_flat(&scratch);
    player.click(&player.find("setup/mod", "Oil"));
    player.click(&player.find("setup/mod", "Water"));
    assert_eq!(player.reads("setup/remarks"), "Oil cannot be played with Water 1.0.0.");
    player.click(&player.find("setup/mod", "Oil"));
    player.click("setup/start");
    assert!(player.app.game().unwrap().content().pack("water").is_some());

    leave(&mut player);
    player.click("title/mods");
    player.wait_for(|player| player.reads("mods/checking").is_empty());
    player.shot("mods");
    player.find("mods/pack", "Ice needs Water ^2, but 1.0.0 is installed.");
    player.find("mods/pack", "Cracked is broken: blocks/pot.json:1:");
    player.find("mods/pack", "Junk is broken");
}

#[test]
fn a_world_says_how_its_packs_have_changed() {
    let scratch = Scratch::new();
    scratch.write(".home/mods/mine/pack.json", r#"{ "id": "mine", "version": "1.0.0" }"#);
    let mut player = set_up_flat(&scratch);
    player.click(&player.find("setup/mod", "Mine"));
    player.click("setup/start");
    leave(&mut player);
    player.click("title/mods");
    player.click(&player.find("mods/pack", "Mine").replace("pack", "remove"));
    player.click("question/confirm");
    assert!(scratch.path(".home/removed/mine-1.0.0/pack.json").exists());
    scratch.write(".home/mods/flat/pack.json", r#"{ "id": "flat", "version": "1.1.0" }"#);
    player.tap(Key::Escape);
    player.click("title/worlds");
    player.click("worlds/play/1");
    let remarks = player.reads("setup/remarks");
    assert!(
        remarks.contains("Flat was 1.0.0 and is now 1.1.0") && remarks.contains("mine 1.0.0 is no longer installed"),
        "{remarks}"
    );
    player.click("setup/start");
    assert!(player.app.game().is_some());
}

#[test]
fn keys_are_rebound_labelled_and_kept_and_clashes_are_shown() {
    let scratch = Scratch::new();
    let main = r#"events.on("action", function(event) print(event.action, event.pressed) end)"#;
    scratch.pack("acts", &[("actions/hop.json", r#"{ "name": "Hop", "keys": ["KeyW"] }"#), ("scripts/main.lua", main)]);
    scratch.write("acts/actions/nap.json", r#"{ "name": "Nap", "keys": ["KeyN"] }"#);
    let mut player = Player::in_world(&scratch, &["flat", "acts"]);
    player.app.label_key(Key::KeyW, "Z");
    player.tap(Key::Escape);
    player.click("pause/settings");
    player.click("settings/controls");
    assert_eq!(player.reads("controls/acts:hop"), "Z");
    player.click("controls/acts:hop");
    player.tap(Key::KeyN);
    assert_eq!(player.reads("controls/clash/1"), "Shares a key with Nap");
    player.shot("controls");
    player.click("controls/acts:hop");
    player.tap(Key::KeyH);
    assert_eq!(player.reads("controls/clash/1"), "");
    player.app.close().unwrap();

    let mut player = Player::in_world(&scratch, &["flat", "acts"]);
    player.tap(Key::KeyW);
    player.app.input(Input::Pressed(Key::KeyH));
    player.app.input(Input::FocusLost);
    player.frames(3);
    assert_eq!(printed(&player), "[acts] acts:hop\ttrue\n[acts] acts:hop\tfalse");
}

#[test]
fn settings_apply_at_once_and_a_damaged_file_is_reported() {
    let scratch = Scratch::new();
    scratch.write(".home/settings.json", "{ oops");
    let mut player = Player::at_title(&scratch, &["flat"]);
    assert!(player.reads("notices/notice").contains("settings-damaged.json"));
    player.click("title/settings");
    for setting in ["language", "fullscreen", "vsync", "presenting", "volume"] {
        player.click(&format!("settings/{setting}"));
    }
    player.shot("settings");
    let display = player.app.display();
    drop(player);
    let player = Player::at_title(&scratch, &["flat"]);
    assert_eq!(player.reads("title/new_world"), "Nouveau monde");
    assert!(display.fullscreen && !display.vsync && player.app.display() == display);
}

#[test]
fn french_has_every_text_with_the_same_fields() {
    let fields = |language: &str| {
        let text = std::fs::read_to_string(repository(&format!("mods/shell/lang/{language}.json"))).unwrap();
        let texts: std::collections::BTreeMap<String, String> = serde_json::from_str(&text).unwrap();
        let fields = |text: &str| text.split(['{', '}']).skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>();
        texts.into_iter().map(|(key, text)| (key, fields(&text))).collect::<Vec<_>>()
    };
    assert_eq!(fields("en"), fields("fr"));
}

#[test]
fn a_game_brings_its_own_title_and_options() {
    let scratch = Scratch::new();
    let game = r#"{ "view": "side", "size": [128, 64], "title_menu": "title",
        "options": { "width": { "enum": [128, 256], "default": 128, "sets": ["/size/0"] } } }"#;
    scratch.write("flat/game.json", game);
    let title = r#"{ "root": { "type": "button", "width": "100%", "height": "100%", "on_click": "shell:new_world" } }"#;
    scratch.write("flat/menus/title.json", title);
    for expected in ["128", "256"] {
        let mut player = Player::at_title(&scratch, &["flat"]);
        assert!(!player.shows("title"));
        player.app.input(Input::PointerMoved([9, 9]));
        player.tap(Key::MouseLeft);
        assert_eq!(player.reads("setup/choice"), expected, "the last choice is remembered");
        player.click("setup/choice");
        let chosen = player.reads("setup/choice").parse().ok();
        player.click("setup/start");
        assert_eq!(player.app.game().unwrap().content().game.size[0], chosen);
    }
}

#[test]
fn an_idle_menu_or_a_hidden_window_asks_for_no_frames() {
    let scratch = Scratch::new();
    let mut player = Player::at_title(&scratch, &["flat"]);
    assert!(!player.app.advance(Duration::from_millis(100)));
    create(&mut player, "Idle");
    player.app.set_hidden(true);
    player.frames(20);
    let tick = player.tick();
    assert!(!player.app.advance(Duration::from_millis(100)));
    assert_eq!(player.tick(), tick);
}

#[test]
fn only_the_bundled_shell_has_the_shell_table() {
    let scratch = Scratch::new();
    scratch.write(".home/mods/fake/pack.json", r#"{ "id": "shell", "version": "9.0.0" }"#);
    scratch.pack("nosy", &[("scripts/main.lua", r#"events.on("world_loaded", function() print(_G["shell"]) end)"#)]);
    let mut player = Player::at_title(&scratch, &["flat", "nosy"]);
    create(&mut player, "Safe");
    assert_eq!(printed(&player), "[nosy] nil");
}

#[test]
fn install_checks_first_and_keeps_the_folder_that_it_replaces() {
    let scratch = Scratch::new();
    bells_and_brass(&scratch);
    scratch.write(".home/mods/my work/pack.json", r#"{ "id": "bells", "version": "0.1.0" }"#);
    scratch.write(".home/mods/my work/notes.txt", "mine");
    scratch.run(&["install", "bells.zip"]).exits(0).says("installed bells 1.2.0").says("needs `brass`");
    assert!(scratch.path(".home/removed/bells-0.1.0/notes.txt").exists());
    scratch.run(&["install", "brass.zip", "flat", ".home/mods/bells.zip"]).exits(0);
    std::fs::remove_dir_all(scratch.path("flat")).unwrap();
    scratch.run(&["run", "flat", "bells"]).exits(0);

    scratch.write("bad/pack.json", r#"{ "id": "bells", "version": "two" }"#);
    scratch.run(&["install", "bad"]).exits(1).says("is not a version");
    scratch.run(&["install", "nowhere.zip"]).exits(2).says("nowhere.zip");
    scratch.write("bad/pack.json", r#"{ "id": "shell", "version": "1.0.0" }"#);
    scratch.run(&["install", "bad"]).exits(2).says("launcher's own");
    assert_eq!(std::fs::read_dir(scratch.path(".home/mods")).unwrap().count(), 3);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_message_points_to_run() {
    let scratch = Scratch::new();
    for arguments in [&[][..], &["play", "flat", "--world", "new.world"]] {
        let output =
            scratch.command().args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("`tilewright run`"));
    }
    assert!(!scratch.path("new.world").exists());
}
