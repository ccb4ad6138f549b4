//! Signals, and being killed.

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::json;

use super::{COINS, TICK_AND_HASH, VAULT, scratch};
use crate::support::Console;

fn signal(console: &Console, name: &str) {
    let kill = format!("kill -{name} {}", console.child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn ctrl_c_and_sigterm_save_the_world() {
    let scratch = scratch();
    for name in ["INT", "TERM"] {
        let mut console = scratch.console(VAULT);
        let state = console.eval(&format!("test.step(7) {TICK_AND_HASH}"));
        signal(&console, name);
        assert!(console.child.wait().unwrap().success());
        assert_eq!(scratch.eval(VAULT, TICK_AND_HASH), state);
    }
}

#[test]
fn a_signal_ends_a_long_run_between_two_ticks() {
    use std::io::Write;
    let scratch = scratch();
    let mut console = scratch.console(VAULT);
    writeln!(console.child.stdin.as_mut().unwrap(), "test.step(3) print('under way') test.step(4e9)").unwrap();
    while !console.log().contains("under way") {
        std::thread::yield_now();
    }
    signal(&console, "TERM");
    assert!(console.child.wait().unwrap().success());
    let saved = scratch.eval(VAULT, TICK_AND_HASH);
    assert!(saved[0].as_u64() >= Some(3));
    assert_eq!(scratch.eval(&["vault"], &format!("test.step({}) {TICK_AND_HASH}", saved[0])), saved);
}

#[test]
fn play_is_saved_every_ten_seconds() {
    let scratch = scratch();
    let mut console = scratch.console(VAULT);
    let state = console.eval(&format!("test.step(600) {TICK_AND_HASH}"));
    console.eval("test.step(599)");
    let commits = || super::database(&scratch).query_row("SELECT count FROM commits", [], |row| row.get::<_, i64>(0));
    while commits().unwrap() == 0 {
        std::thread::yield_now();
    }
    drop(console);
    assert_eq!(scratch.eval(VAULT, TICK_AND_HASH), state);
}

/// Kills games at moments spread from their start to their exit. Each time, the world must be exactly that of a game
/// which was never stopped, at the same tick.
fn survive_kills(kills: u32) -> u32 {
    const TICKS: u64 = 1500;
    const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
    let scratch = scratch();
    let start = |arguments: &[&str]| {
        let mut command = scratch.command();
        command.arg("run").args(arguments).args(["--ticks", &TICKS.to_string()]).stderr(Stdio::null()).spawn().unwrap()
    };
    let began = Instant::now();
    assert!(start(&["vault", "--world", "trial.world"]).wait().unwrap().success());
    let whole_run = began.elapsed();
    let (mut steady, mut tick, mut from_autosaves) = (scratch.console(&["vault"]), 0, 0);
    for kill in 0..kills {
        let mut game = start(VAULT);
        std::thread::sleep(whole_run.mul_f64((f64::from(kill) * GOLDEN_RATIO).fract()));
        game.kill().unwrap();
        game.wait().unwrap();
        let saved = scratch.eval(VAULT, &format!("return {{ world.tick(), test.hash(), (function() {COINS} end)() }}"));
        let kept = saved[0].as_u64().unwrap().checked_sub(tick).expect("a later save is never lost");
        let expected = steady.eval(&format!("test.step({kept}) {TICK_AND_HASH}"));
        assert_eq!(saved, json!([expected[0], expected[1], 2000]), "after kill {kill}");
        tick += kept;
        from_autosaves += u32::from(0 < kept && kept < TICKS);
    }
    from_autosaves
}

#[test]
fn a_killed_game_opens_at_a_committed_tick() {
    survive_kills(5);
}

#[test]
#[ignore = "a soak"]
fn two_hundred_kills_lose_and_duplicate_nothing() {
    let from_autosaves = survive_kills(200);
    println!("{from_autosaves} of 200 worlds opened at an autosave");
    assert!(from_autosaves > 0, "no kill came between an autosave and the exit");
}
