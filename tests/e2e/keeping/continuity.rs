//! Saving, loading and going on is the same as never stopping.

use super::{BOTH, GEMS_ARE_WHOLE, TICK_AND_HASH, WORLD, scratch};
use crate::support::{Scratch, repository};

#[test]
fn state_storage_timers_and_stacks_keep_their_exact_shape() {
    let scratch = scratch();
    scratch.eval(BOTH, "test.step(1)");
    scratch.eval(BOTH, GEMS_ARE_WHOLE);
}

#[test]
fn entities_in_chunks_that_unload_come_back_once_each() {
    let scratch = scratch();
    // Each drifts out of its active chunk, so it is stored in one and then in another.
    let main = r#"
        events.on("world_created", function()
            for number = 1, 20 do
                entity.set_velocity(entity.spawn("herd:drifter", number * 1000 + 16, 10), number % 2 * 40 - 20, 0)
            end
        end)
    "#;
    scratch.write("herd/pack.json", r#"{ "id": "herd", "version": "1.0.0", "depends": { "vault": "*" } }"#);
    scratch.write("herd/entities/drifter.json", r#"{ "body": { "gravity": 0 } }"#);
    scratch.write("herd/scripts/main.lua", main);
    let census = r#"
        test.step(1100)
        local found = {}
        for number = 1, 20 do
            for _, id in entity.near(number * 1000 + 16, 10, 100) do
                if entity.type(id) == "herd:drifter" then table.insert(found, id) end
            end
        end
        return found
    "#;
    let play = || scratch.eval(&["vault", "herd", "--world", WORLD], census);
    let first = play();
    assert_eq!(first.as_array().unwrap().len(), 20);
    assert_eq!([play(), play()], [first.clone(), first]);
}

fn goes_on_as_if_never_stopped(scratch: &Scratch, game: &str, legs: &[u32]) {
    let (mut steady, world) = (scratch.console(&[game, "--seed", "3"]), format!("{game}.world"));
    for ticks in legs {
        let leg = format!("test.step({ticks}) {TICK_AND_HASH}");
        assert_eq!(scratch.eval(&[game, "--seed", "3", "--world", &world], &leg), steady.eval(&leg), "{game}");
    }
}

#[test]
fn a_world_that_is_quit_and_continued_has_the_same_hash() {
    goes_on_as_if_never_stopped(&scratch(), "vault", &[0, 1, 49, 700, 650]);
}

fn bundled_games() -> Vec<String> {
    let packs = repository("mods").read_dir().unwrap().map(Result::unwrap);
    let games =
        packs.filter(|pack| pack.path().join("game.json").exists() && pack.file_name() != tilewright_mods::SHELL);
    let games: Vec<_> = games.map(|game| game.file_name().into_string().unwrap()).collect();
    assert!(!games.is_empty());
    games
}

#[test]
fn so_has_every_bundled_game() {
    for game in bundled_games() {
        goes_on_as_if_never_stopped(&Scratch::empty(), &game, &[1, 130, 200]);
    }
}

fn with_reloads(files: &[(&str, &str)]) -> crate::support::Ran {
    let scratch = Scratch::new();
    scratch.pack("mine", files);
    scratch.run(&["test", "mine", "--packs", ".", "--reload-every", "7"])
}

#[test]
fn reload_every_passes_a_pack_that_keeps_its_state_where_it_should() {
    let main = r#"events.on("tick", function() storage.total = (storage.total or 0) + math.random(6) end)"#;
    let menu = r#"{ "root": { "type": "text", "id": "label", "text": "{word}" } }"#;
    let case = r#"test.case("a menu stays open", function()
        ui.open("mine:note", { word = "hello" })
        test.step(20)
        test.equal(test.text("mine:note", "label"), "hello")
    end)"#;
    with_reloads(&[("scripts/main.lua", main), ("menus/note.json", menu), ("tests/menu.lua", case)]).exits(0);
}

#[test]
fn reload_every_names_the_storage_that_differs_even_without_a_test() {
    let main = r#"local ticks = 0
        events.on("tick", function() ticks += 1 storage.clock = { ticks = ticks } end)"#;
    with_reloads(&[("scripts/main.lua", main)])
        .exits(1)
        .says("by tick 14: `storage.clock.ticks` of the pack `mine` is 7, but 14 without stopping");
}

#[test]
fn reload_every_names_the_state_and_the_cell_that_differ() {
    let behaviour = r#"local Age, ages = { state = { age = 0 } }, {}
        function Age:on_tick()
            ages[self.id] = (ages[self.id] or 0) + 1
            self.state.age = ages[self.id]
            if ages[self.id] == 9 then world.set(3, 20, "flat:ground") end
        end
        return Age"#;
    let case = r#"test.case("ages", function() entity.spawn("mine:elder", 5, 9) test.step(10) end)"#;
    let elder = r#"{ "behaviours": { "age": {} } }"#;
    with_reloads(&[("behaviours/age.lua", behaviour), ("entities/elder.json", elder), ("tests/age.lua", case)])
        .exits(1)
        .says("`state.age` of `mine:age` on entity 1 (`mine:elder`) is 3, but 10 without stopping")
        .says(r#"the block at 3,20 (z = 1) is "air", but "flat:ground" without stopping"#);
}

#[test]
fn reload_every_reports_an_assertion_that_fails_only_with_reloads_as_that() {
    let case = r#"test.case("counts", function()
        test.step(10)
        test.equal(events.emit("mine:ask").ticks, 10)
        test.step(10)
    end)"#;
    let with = |keep: &str| {
        let main = format!(
            "local ticks = 0
             events.on('tick', function() ticks += 1 {keep} end)
             events.on('mine:ask', function(event) event.ticks = ticks end)"
        );
        let ran = with_reloads(&[("scripts/main.lua", &main), ("tests/count.lua", case)]).exits(1);
        ran.says("error[test-failed]").says("count.lua:3").says("only when the world is saved and loaded every 7 ticks")
    };
    assert!(!with("").stdout.contains("reload-differs"));
    with("storage.ticks = ticks").says("by tick 10: `storage.ticks` of the pack `mine` is 3, but 10 without stopping");
}

#[test]
#[ignore = "a soak"]
fn every_bundled_game_passes_its_tests_with_reloads() {
    for game in bundled_games() {
        Scratch::empty().run(&["test", &game, "--reload-every", "97"]).exits(0);
    }
}

#[test]
fn a_block_inherits_nothing_from_a_block_without_handlers_that_was_there() {
    let scratch = Scratch::new();
    let bell = "return { state = { n = 0 }, ['bell:ring'] = function(self, event) self.state.n += 1 event.n = self.state.n end }";
    scratch.pack(
        "bell",
        &[
            ("behaviours/bell.lua", bell),
            ("behaviours/soil.lua", "return { settings = { richness = 1 } }"),
            ("blocks/bell.json", r#"{ "behaviours": { "bell": {} } }"#),
            ("blocks/soil.json", r#"{ "behaviours": { "soil": {} } }"#),
        ],
    );
    let lua = "
        local function ring(x) return world.send(x, 20, 'bell:ring').n end
        for x = 1, 2 do world.set(x, 20, 'bell:bell') ring(x) world.swap(x, 20, 'flat:ground') end
        world.swap(1, 20, 'bell:bell')
        world.set(2, 20, 'bell:bell')
        world.set(3, 20, 'bell:soil') world.state(3, 20, 'bell:soil') world.set(3, 20, 'bell:bell')
        test.equal({ ring(1), ring(2), ring(3) }, { 2, 1, 1 })
        test.reload()
        test.equal({ ring(1), ring(2), ring(3) }, { 3, 2, 2 })
    ";
    scratch.eval(&["flat", "bell"], lua);
}
