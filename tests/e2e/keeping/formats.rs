//! A world of each released format still opens.

use super::{BOTH, COINS, GEMS_ARE_WHOLE, WORLD, database, scratch};
use crate::support::repository;

/// Each was made in `tests/worlds` by `tilewright run vault gems --seed 7 --ticks 1100 --world format-N.world`.
fn kept_world(format: i64) -> Vec<u8> {
    std::fs::read(repository(&format!("tests/worlds/format-{format}.world"))).expect("each format has a kept world")
}

#[test]
fn a_world_of_every_format_opens_with_all_that_it_held() {
    let scratch = scratch();
    scratch.eval(BOTH, "return 0");
    let current = database(&scratch).pragma_query_value(None, "user_version", |row| row.get(0)).unwrap();
    for format in 1..=current {
        scratch.write(WORLD, kept_world(format));
        let mut console = scratch.console(BOTH);
        console.eval(r#"test.equal({ world.tick(), test.storage("vault").seconds }, { 1100, 18 })"#);
        console.eval(r#"test.equal(entity.state(test.storage("vault").porter, "vault:carry").chest, 3)"#);
        console.eval(GEMS_ARE_WHOLE);
        assert_eq!(console.eval(COINS), 2000);
        assert_eq!(console.finish().exits(0).stderr, "");
    }
}
