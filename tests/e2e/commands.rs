//! `run` and `test`: their output and their exit status.

use serde_json::{Value as Json, json};

use crate::support::Scratch;

#[test]
fn run_ticks_then_evaluates_and_keeps_prints_out_of_its_result() {
    let lua = "print('hello') return { tick = world.tick(), list = { 1.5, 'é' } }, 'ignored'";
    let ran = Scratch::new().run(&["run", "flat", "--ticks", "5", "--eval", lua]).exits(0);
    assert_eq!((&*ran.stdout, &*ran.stderr), ("{\"list\":[1.5,\"é\"],\"tick\":5}\n", "[console] hello\n"));
}

#[test]
fn the_console_answers_every_line_and_outlives_errors() {
    let scratch = Scratch::new();
    let mut console = scratch.console(&["flat"]);
    assert_eq!(console.ask("\u{feff}x = 2\r"), json!({ "value": null }));
    assert_eq!(console.ask(""), json!({ "value": null }));
    assert!(console.ask("x +")["error"].is_string());
    let unknown = "console:1: world.set: no block is called `flat:grond`; did you mean `flat:ground`?";
    assert_eq!(console.ask("world.set(0, 0, 'flat:grond')"), json!({ "error": unknown }));
    assert_eq!(console.eval("x + 1"), 3);
    assert_eq!(console.eval("coroutine.wrap(function() pcall(test.step, 2) end)() return world.tick()"), 2);
    console.finish().exits(0);
}

#[test]
fn wrong_usage_and_files_that_cannot_be_used_exit_with_2() {
    let scratch = Scratch::new();
    scratch.write("lone/pack.json", r#"{ "id": "lone", "version": "1.0.0" }"#);
    scratch.run(&["run", "nowhere"]).exits(2).says("nowhere");
    scratch.run(&["run", "lone"]).exits(2).says("game.json");
    scratch.run(&["run", "flat", "--packs", "nowhere"]).exits(2).says("nowhere");
    scratch.run(&["run", "flat", "--screenshot", "nowhere/shot.png"]).exits(2).says("cannot write");
    scratch.run(&["run", "flat", "--size", "0x9"]).exits(2);
    scratch.run(&["run", "flat", "--eval", "error('mine')"]).exits(1).says("mine");
}

#[test]
fn a_world_is_created_and_continued() {
    let scratch = Scratch::new();
    scratch.eval(&["flat", "--world", "a.world"], "world.set(1, 20, 'flat:ground') test.step(3)");
    assert_eq!(
        scratch.eval(&["flat", "--world", "a.world"], "return { world.get(1, 20), world.tick() }"),
        json!(["flat:ground", 3])
    );
    assert_eq!(scratch.eval(&["flat"], "return world.get(1, 20)"), "air");
}

#[test]
fn one_seed_gives_one_hash_on_one_thread_or_two() {
    let hash = |seed: &str, threads: &str| {
        // The fill needs enough new chunks at once for the threads to share them.
        let lua = "world.fill(900, 60, 1500, 130, 'air', 0)
                   for x = 0, 640, 64 do world.set(x, 200, 'sandbox:sand') end test.step(120) return test.hash()";
        let scratch = Scratch::empty();
        let output = scratch
            .command()
            .args(["run", "sandbox", "--seed", seed, "--eval", lua])
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        output.stdout
    };
    assert_eq!(hash("7", "1"), hash("7", "2"));
    assert_ne!(hash("7", "2"), hash("8", "2"));
}

const CASES: &str = "test.case('first writes', function() world.set(1, 20, 'flat:ground') leaked = true end)
test.case('second starts afresh', function() assert(world.get(1, 20) == 'air' and not _G.leaked) end)
test.case('third fails', function()
    test.equal({ size = { 1, 2 } }, { size = { 1, 3 } })
end)";

#[test]
fn a_failed_test_shows_its_line_the_difference_and_a_screenshot() {
    let scratch = Scratch::new();
    scratch.pack("tested", &[("tests/cases.lua", &CASES.replace(" leaked", " _G.leaked"))]);
    let ran = scratch.run(&["test", "tested", "--packs", "."]).exits(1).says("2 passed; 1 failed");
    ran.says("tested/tests/cases.lua:4").says("at `actual.size[2]`, expected 3, got 2").says("screenshot: ");
    assert!(scratch.path(".home/failed-tests/tested-tests-cases-lua-3.png").is_file());

    let ran = scratch.run(&["test", "flat", "tested", "--format", "json"]).exits(1);
    let problem: Json = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((&problem["code"], &problem["line"]), (&json!("test-failed"), &json!(4)));

    scratch.run(&["test", "flat", "tested", "--filter", "afresh"]).exits(0).says("1 passed; 0 failed");
    scratch.run(&["test", "flat", "tested", "--filter", "fourth"]).exits(2);
}

#[test]
fn a_packs_fault_fails_the_test_that_met_it() {
    let scratch = Scratch::new();
    let main = "events.on('tick', function() error('broken') end)";
    scratch.pack(
        "tested",
        &[("scripts/main.lua", main), ("tests/a.lua", "test.case('steps', function() test.step(1) end)")],
    );
    scratch.run(&["test", "flat", "tested"]).exits(1).says("tested/scripts/main.lua:1").says("in the test `steps`");
}

#[test]
fn a_pack_of_no_game_is_tested_in_an_empty_world() {
    let scratch = Scratch::empty();
    scratch.write("lone/pack.json", r#"{ "id": "lone", "version": "1.0.0" }"#);
    scratch.write("lone/tests/a.lua", "test.case('is empty', function() test.equal(world.get(0, 0), 'air') end)");
    scratch.run(&["test", "lone"]).exits(0).says("1 passed");
}

#[test]
fn every_command_refuses_a_packs_folder_that_cannot_be_read() {
    let scratch = Scratch::new();
    let commands = ["check flat", "test flat", "run flat", "bundle flat", "editor flat", "new mine", "replay a.zip"];
    for command in commands {
        let arguments: Vec<_> = command.split(' ').chain(["--packs", "nowhere"]).collect();
        scratch.run(&arguments).exits(2).says("cannot read nowhere");
    }
    assert!(!scratch.path("mine").exists());
}
