//! Files that are in use, foreign, too new or damaged.

use serde_json::json;

use super::{BOTH, COINS, TICK_AND_HASH, VAULT, WORLD, bytes, database, run, scratch};
use crate::support::Scratch;

#[test]
fn a_second_process_cannot_open_a_world_in_use() {
    let scratch = scratch();
    let mut first = scratch.console(VAULT);
    first.eval("test.step(5)");
    run(&scratch, VAULT, "test.step(1)").exits(2).says("in use");
    first.finish().exits(0);
    assert_eq!(scratch.eval(VAULT, "return world.tick()"), 5);
}

#[track_caller]
fn is_refused_untouched(scratch: &Scratch, reason: &str) {
    let before = bytes(scratch);
    run(scratch, VAULT, "return 1").exits(2).says(WORLD).says(reason);
    assert!(bytes(scratch) == before);
    assert_eq!(scratch.path("worlds").read_dir().unwrap().count(), 1);
}

#[test]
fn a_file_that_is_not_a_world_is_refused_untouched() {
    let scratch = scratch();
    for contents in [&b"my notes\n"[..], &[0xff; 5000], b""] {
        scratch.write(WORLD, contents);
        is_refused_untouched(&scratch, "not a Tilewright world");
    }
    database(&scratch).execute_batch("CREATE TABLE chunks (x); INSERT INTO chunks VALUES (1)").unwrap();
    is_refused_untouched(&scratch, "not a Tilewright world");
}

#[test]
fn a_world_from_a_newer_release_is_refused_untouched() {
    let scratch = scratch();
    scratch.eval(VAULT, "test.step(1)");
    database(&scratch).pragma_update(None, "user_version", 99).unwrap();
    is_refused_untouched(&scratch, "format 99, from a newer release");
}

#[test]
fn a_world_of_another_game_is_refused_untouched() {
    let scratch = scratch();
    scratch.write("other/pack.json", r#"{ "id": "other", "version": "1.0.0" }"#);
    scratch.write("other/game.json", "{}");
    scratch.eval(&["other", "--world", WORLD], "test.step(1)");
    is_refused_untouched(&scratch, "a world of the game `other`");
}

#[test]
fn a_world_that_was_cut_short_is_refused_untouched() {
    let scratch = scratch();
    scratch.eval(VAULT, "test.step(1)");
    let whole = bytes(&scratch);
    scratch.write(WORLD, &whole[..whole.len() / 2]);
    is_refused_untouched(&scratch, "damaged");
}

#[test]
fn a_chunk_that_fails_its_checksum_is_reported_kept_aside_and_regenerated() {
    let scratch = scratch();
    scratch.eval(BOTH, "test.step(1)");
    let read = |query| database(&scratch).query_row(query, [], |row| row.get::<_, Vec<u8>>(0)).unwrap();
    let mut blob = read("SELECT data FROM chunks WHERE x = 0 AND y = 0");
    *blob.last_mut().unwrap() ^= 1;
    database(&scratch).execute("UPDATE chunks SET data = ? WHERE x = 0 AND y = 0", [&blob]).unwrap();

    let cells = "return { world.get(1, 3), world.get(1, 4) }";
    let ran = run(&scratch, BOTH, cells).exits(0).says("warning:").says("from 0,0 to 31,31");
    assert_eq!(ran.stdout.trim(), json!(["vault:ground", "air"]).to_string());
    assert_eq!(read("SELECT data FROM damaged_chunks"), blob);
    assert_eq!(scratch.eval(BOTH, COINS), 2000);
    assert_eq!(run(&scratch, BOTH, cells).exits(0).stderr, "");
}

#[test]
fn a_read_error_regenerates_nothing() {
    let scratch = scratch();
    scratch.eval(BOTH, "test.step(1)");
    let mut console = scratch.console(BOTH);
    database(&scratch).execute_batch("ALTER TABLE chunks RENAME TO away").unwrap();
    let error = console.ask("return world.get(1, 4)")["error"].take();
    assert!(error.as_str().unwrap().contains("the saved world could not be read"), "{error}");
    database(&scratch).execute_batch("ALTER TABLE away RENAME TO chunks").unwrap();
    assert_eq!(console.eval("return world.get(1, 4)"), "gems:geode");
    console.finish().exits(0);
}

#[test]
fn a_damaged_header_info_or_global_is_made_up_for_by_its_spare() {
    let scratch = scratch();
    let before = scratch.eval(BOTH, &format!("test.step(5) {TICK_AND_HASH}")).to_string();
    for damage in [
        "UPDATE records SET data = substr(data, 2) WHERE key = 'header'",
        "UPDATE records SET data = 7 WHERE key = 'info'",
        "UPDATE globals SET data = substr(data, 2) WHERE key = 'storage/gems'",
        "UPDATE globals SET key = x'ff' WHERE key = 'timers'",
        "DELETE FROM records",
        "DELETE FROM globals WHERE key = 'storage/gems'",
    ] {
        database(&scratch).execute_batch(damage).unwrap();
        assert_eq!(run(&scratch, BOTH, TICK_AND_HASH).exits(0).says("spare copy").stdout.trim(), before);
        assert_eq!(run(&scratch, BOTH, TICK_AND_HASH).exits(0).stderr, "");
    }
}

#[test]
fn a_damaged_spare_or_count_harms_nothing_and_a_lost_chunk_is_reported() {
    let scratch = scratch();
    let before = scratch.eval(BOTH, &format!("test.step(5) {TICK_AND_HASH}"));
    for damage in ["UPDATE spares SET key = 'tamers' WHERE key = 'timers'", "UPDATE commits SET count = 0"] {
        database(&scratch).execute_batch(damage).unwrap();
        assert_eq!(scratch.eval(BOTH, TICK_AND_HASH), before);
    }
    database(&scratch).execute_batch("DELETE FROM chunks WHERE x = 0 AND y = 0").unwrap();
    run(&scratch, BOTH, "return 1").says("has lost 1 of its chunks");
}

#[test]
fn a_world_beyond_repair_is_left_untouched_and_its_newest_sound_backup_is_named() {
    let scratch = scratch();
    for packs in [BOTH, VAULT, BOTH] {
        scratch.eval(packs, "test.step(1)");
    }
    let backup = |number: u32| format!("{WORLD}.backups/{number}.world");
    let ruin = "DELETE FROM spares; UPDATE globals SET data = substr(data, 2) WHERE key = 'timers'";
    database(&scratch).execute_batch(ruin).unwrap();
    let before = bytes(&scratch);
    for packs in [BOTH, VAULT] {
        run(&scratch, packs, "return 1").exits(2).says("global timers fails its checksum").says("2.world: copy");
        assert!(bytes(&scratch) == before && !scratch.path(&backup(3)).exists());
    }
    scratch.write(&backup(2), &before);
    scratch.write(WORLD, [&[0; 100], &before[100..]].concat());
    run(&scratch, BOTH, "return 1").exits(2).says("1.world: copy");
    std::fs::copy(scratch.path(&backup(1)), scratch.path(WORLD)).unwrap();
    assert_eq!(scratch.eval(BOTH, "return world.tick()"), 1);
}
