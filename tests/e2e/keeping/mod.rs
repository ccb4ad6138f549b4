//! Worlds outlast crashes, bad disks, damage and changes of packs.

mod continuity;
#[cfg(unix)]
mod crashes;
#[cfg(target_os = "linux")]
mod disks;
mod files;
mod formats;
mod packs;
mod sizes;

use std::fs;
use std::path::Path;

use crate::support::{Scratch, repository};

const WORLD: &str = "worlds/w.world";
const BOTH: &[&str] = &["vault", "gems", "--world", WORLD];
const VAULT: &[&str] = &["vault", "--world", WORLD];

/// Fails unless all that `gems` leaves in a new world is there, once each and in its exact shape.
const GEMS_ARE_WHOLE: &str = r#"
    local value, kept = events.emit("gems:awkward", {}).value, test.storage("gems")
    test.equal({ kept.created, kept.value }, { 1, value })
    test.equal({ world.get(1, 4), entity.type(kept.beetle) }, { "gems:geode", "gems:beetle" })
    test.equal(entity.near(5, 5, 20), { kept.beetle })
    test.equal(world.state(1, 4, "gems:memory"), { inits = 1, value = value })
    test.equal(entity.state(kept.beetle, "gems:memory"), { inits = 1, value = value })
    test.equal(inventory.get({ x = 2, y = 4 }, "main", 1), { item = "gems:gem", count = 3, data = value })
    test.equal({ inventory.count({ x = 1, y = 4 }), inventory.count(kept.beetle, "gems:gem") }, { 1, 1 })
    test.step(math.max(1, 1200 - world.tick()))
    test.equal(test.storage("gems").rung, value)
"#;
const COINS: &str = r#"return events.emit("vault:audit", {}).coins"#;
const TICK_AND_HASH: &str = "return { world.tick(), test.hash() }";

/// With copies of the packs `vault` and `gems`.
fn scratch() -> Scratch {
    let scratch = Scratch::empty();
    for pack in ["vault", "gems"] {
        copy_folder(&repository("tests/worlds").join(pack), &scratch.path(pack));
    }
    scratch
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

fn run(scratch: &Scratch, arguments: &[&str], lua: &str) -> crate::support::Ran {
    scratch.run(&[&["run"], arguments, &["--eval", lua]].concat())
}

fn bytes(scratch: &Scratch) -> Vec<u8> {
    fs::read(scratch.path(WORLD)).unwrap()
}

fn database(scratch: &Scratch) -> rusqlite::Connection {
    rusqlite::Connection::open(scratch.path(WORLD)).unwrap()
}
