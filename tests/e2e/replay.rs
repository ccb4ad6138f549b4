//! Bug reports, and `tilewright replay`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::rc::Rc;
use std::time::Duration;

use tilewright_content::Library;
use tilewright_runtime::app::{Input, Key, Opening, Viewport};
use tilewright_runtime::recording::Report;

use crate::player::{Player, launch};
use crate::support::Scratch;

const REPORT: &str = ".home/reports/report.zip";
const ACTION: (&str, &str) = ("actions/use.json", r#"{ "keys": ["KeyU"] }"#);

/// Pauses, writes a report, and gives the tick and the hash that it ends with.
fn report(player: &mut Player) -> String {
    player.app.input(Input::FocusLost);
    while !player.shows("pause") {
        player.tap(Key::Escape);
    }
    player.click("pause/report");
    assert!(player.reads("notices/all").contains("report.zip"), "{}", player.reads("question/detail"));
    let hash = player.console("test.hash()");
    format!("the same state at tick {}: {}", player.tick(), hash.trim_matches('"'))
}

fn play_at_random(game: &str, seconds: u64) {
    let scratch = Scratch::empty();
    let viewport = Viewport { width: 640, height: 360, ..Viewport::default() };
    let mut player = Player::new(launch(&scratch, &[game], Opening::World(scratch.path("test.world"))), viewport);
    let actions = player.app.game().unwrap().content().actions.iter().flat_map(|action| action.keys.clone());
    let keys: Vec<_> = actions.chain([Key::MouseLeft; 4]).filter(|&key| key != Key::Escape).collect();
    let mut hasher = DefaultHasher::new();
    let mut random = |below: usize| {
        game.hash(&mut hasher);
        hasher.finish() as usize % below
    };
    while player.tick() < seconds * 60 {
        let key = keys[random(keys.len())];
        player.app.input(match random(4) {
            0 => Input::Pressed(key),
            1 => Input::PointerMoved([random(640) as i32, random(360) as i32]),
            _ => Input::Released(key),
        });
        // A game's menu may have asked for one of the shell's screens.
        while ["pause", "settings", "controls", "mods"].iter().any(|screen| player.shows(screen)) {
            player.tap(Key::Escape);
        }
        player.app.advance(Duration::from_millis(random(40) as u64));
        if random(30) == 0 {
            player.draw();
        }
    }
    let ending = report(&mut player);
    scratch.run(&["replay", REPORT]).exits(0).says(&ending);

    let opening = Opening::Replay(Rc::new(Report::read(&scratch.path(REPORT)).unwrap()));
    let mut watcher = Player::new(launch(&scratch, &[game], opening), Viewport { width: 900, height: 500, ..viewport });
    while !watcher.shows("question") {
        watcher.app.advance(Duration::from_millis(137));
        if random(5) == 0 {
            watcher.draw();
        }
    }
    assert_eq!(watcher.reads("question/question"), "The replay has ended, in the recorded state.");
}

fn bundled_games() -> Vec<String> {
    let packs = Library::default().with_files(tilewright_mods::files()).list();
    packs.into_iter().filter(|pack| pack.is_game).map(|game| game.id.to_string()).collect()
}

#[test]
fn random_input_in_each_game_replays_at_another_size_and_frame_rate() {
    bundled_games().iter().for_each(|game| play_at_random(game, 10));
}

#[test]
#[ignore = "a soak"]
fn ten_minutes_of_random_input_in_each_game_replay() {
    bundled_games().iter().for_each(|game| play_at_random(game, 600));
}

#[test]
fn a_recording_starts_afresh_at_a_reload_with_its_keys_held_and_its_menus_open() {
    let scratch = Scratch::new();
    let main = "events.on('tick', function()
        if input.held('mod:use') then ui.open('mod:note') end
        if input.held('mod:use') and ui.is_open('mod:note') then storage.sum = (storage.sum or 0) + math.random() end
    end)";
    scratch.pack("mod", &[ACTION, ("menus/note.json", "{}"), ("scripts/main.lua", main)]);
    let mut player = Player::in_world(&scratch, &["flat", "mod"]);
    player.app.input(Input::Pressed(Key::KeyU));
    player.frames(20);
    scratch.write("mod/scripts/main.lua", main.replace("ui.open('mod:note')", ""));
    player.wait_for(|player| player.shows("notices"));
    player.frames(20);
    player.console("entity.spawn('flat:crate', 5, 30)");
    let ending = report(&mut player);
    scratch.run(&["replay", REPORT, "--packs", "."]).exits(0).says(&ending);
}

#[test]
fn a_replay_goes_on_past_an_overrun_as_the_game_did() {
    let scratch = Scratch::new();
    let main = "events.on('tick', function()\n storage.ticks = world.tick()\n while input.held('mod:use') do end end)";
    scratch.pack("mod", &[ACTION, ("scripts/main.lua", main)]);
    let mut player = Player::in_world(&scratch, &["flat", "mod"]);
    player.tap(Key::KeyU);
    player.frames(20);
    let ending = report(&mut player);
    scratch.run(&["replay", REPORT, "--packs", "."]).exits(1).says(&ending).says("over-budget");
}

#[test]
fn the_first_tick_that_differs_is_named() {
    let scratch = Scratch::new();
    let main = "events.on('tick', function() if world.tick() == 25 then entity.spawn('flat:crate', 5, 30) end end)";
    scratch.pack("mod", &[("scripts/main.lua", main)]);
    let mut player = Player::in_world(&scratch, &["flat", "mod"]);
    player.frames(60);
    report(&mut player);
    scratch.write("mod/scripts/main.lua", main.replace("5, 30", "6, 30"));
    scratch
        .run(&["replay", REPORT, "--packs", "."])
        .exits(1)
        .says("differs at tick 25;")
        .says("the files of `mod` are not those");
    scratch.run(&["replay", REPORT, "--packs", ".", "--bisect"]).exits(2).says("no fault");
    scratch.run(&["replay", "mod/pack.json"]).exits(2).says("not a bug report");
}

#[test]
fn a_report_holds_no_path_and_no_name() {
    let scratch = Scratch::new();
    scratch.pack(
        "mod",
        &[(
            "scripts/main.lua",
            "local function f() error('x') end events.on('tick', function() f() print(pcall(f)) end)",
        )],
    );
    let world = || launch(&scratch, &["flat", "mod"], Opening::World(scratch.path("Private Person.world")));
    Player::new(world(), Viewport::default()).app.close().unwrap();
    report(&mut Player::new(world(), Viewport::default()));
    let mut zip = zip::ZipArchive::new(std::fs::File::open(scratch.path(REPORT)).unwrap()).unwrap();
    let mut bytes = Vec::new();
    (0..zip.len()).for_each(|index| _ = zip.by_index(index).unwrap().read_to_end(&mut bytes).unwrap());
    let (text, folder) = (String::from_utf8_lossy(&bytes), scratch.path(""));
    assert!(text.contains("--> mod/scripts/main.lua:1") && text.contains("SQLite"));
    assert!(!text.contains("Private") && !text.contains(folder.file_name().unwrap().to_str().unwrap()));
}

#[test]
fn among_thirty_mods_bisect_finds_the_two_that_a_fault_needs() {
    let scratch = Scratch::new();
    let mods: Vec<_> = (0..30).map(|number| format!("m{number:02}")).collect();
    mods.iter().for_each(|id| _ = scratch.pack(id, &[]));
    scratch.pack(
        "m07",
        &[ACTION, ("scripts/main.lua", "events.on('action', function() entity.spawn('flat:crate', 5, 9) end)")],
    );
    scratch
        .pack("m21", &[("scripts/main.lua", "events.on('tick', function() assert(#entity.near(5, 9, 3) == 0) end)")]);
    let mut player = Player::in_world(&scratch, &Vec::from_iter(mods.iter().map(String::as_str).chain(["flat"])));
    player.tap(Key::KeyU);
    report(&mut player);
    scratch.run(&["replay", REPORT, "--packs", ".", "--bisect"]).exits(0).says("the fault needs: m07, m21\n");
}
