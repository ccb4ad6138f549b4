//! Disks that are full or cannot be written.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;

use super::{COINS, TICK_AND_HASH, VAULT, WORLD, bytes, scratch};
use crate::support::{Console, Scratch};

/// Plays until the log says something.
fn play_until(console: &mut Console, text: &str) {
    let said = (0..200).any(|_| {
        console.eval("test.step(300)");
        console.log().contains(text)
    });
    assert!(said, "expected {text:?}\n{}", console.log());
}

/// A console that runs under another program.
fn console_under(scratch: &Scratch, wrapper: &[&str]) -> Console {
    let mut command = Command::new(wrapper[0]);
    command.args(&wrapper[1..]).arg(scratch.command().get_program());
    command.current_dir(scratch.path("")).env("TILEWRIGHT_HOME", scratch.path(".home"));
    Console::start(command, VAULT)
}

/// A limit on the size of files stands in for a full disk, which only root could make. It leaves room for the log.
fn console_on_full_disk(scratch: &Scratch) -> Console {
    let mut console = console_under(scratch, &["sh", "-c", r#"trap "" XFSZ; exec "$0" "$@""#]);
    limit_files(&console, "4096:");
    play_until(&mut console, "warning: the world could not be saved");
    console
}

fn limit_files(console: &Console, limit: &str) {
    let arguments = [format!("--pid={}", console.child.id()), format!("--fsize={limit}")];
    assert!(Command::new("prlimit").args(arguments).status().unwrap().success());
}

fn resumes_and_keeps_all(scratch: &Scratch, mut console: Console) {
    play_until(&mut console, "saving works again");
    let state = console.eval(TICK_AND_HASH);
    let log = console.finish().exits(0).stderr;
    assert_eq!(log.matches("could not be saved").count(), 1, "{log}");
    assert_eq!(scratch.eval(VAULT, TICK_AND_HASH), state);
    assert_eq!(scratch.eval(VAULT, COINS), 2000);
}

#[test]
fn a_full_disk_is_reported_and_leaves_the_old_save_whole() {
    let scratch = scratch();
    let saved = scratch.eval(VAULT, &format!("test.step(100) {TICK_AND_HASH}"));
    console_on_full_disk(&scratch).finish().exits(2).says("the disk may be full");
    assert_eq!(scratch.eval(VAULT, TICK_AND_HASH), saved);
}

#[test]
fn saving_resumes_once_there_is_room() {
    let scratch = scratch();
    scratch.eval(VAULT, "test.step(100)");
    let console = console_on_full_disk(&scratch);
    limit_files(&console, "unlimited:");
    resumes_and_keeps_all(&scratch, console);
}

#[test]
fn a_world_in_a_read_only_folder_plays_and_is_saved_once_it_can_be() {
    let scratch = scratch();
    scratch.eval(VAULT, "test.step(100)");
    let (before, folder) = (bytes(&scratch), scratch.path("worlds"));
    let set_modes = |of_folder, of_file| {
        fs::set_permissions(scratch.path(WORLD), Permissions::from_mode(of_file)).unwrap();
        fs::set_permissions(&folder, Permissions::from_mode(of_folder)).unwrap();
    };
    set_modes(0o555, 0o444);
    // Root may write anywhere, unless it gives that up.
    let is_root = fs::metadata(&folder).unwrap().uid() == 0;
    let mut console =
        console_under(&scratch, if is_root { &["setpriv", "--bounding-set=-dac_override"] } else { &["env"] });
    play_until(&mut console, "read-only");
    assert!(bytes(&scratch) == before);
    set_modes(0o755, 0o644);
    resumes_and_keeps_all(&scratch, console);
}
