//! Skirmish as a whole: its maps, its mods, and matches between computers.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::support::{Scratch, repository};

const MAPS: [&str; 4] = ["fords", "highlands", "blackwood", "wilds"];
const STRENGTHS: [&str; 3] = ["easy", "normal", "hard"];

fn eval(pack: &str, seed: usize, options: &[&str], lua: &str) -> Json {
    let (pack, seed) = (repository(pack).display().to_string(), seed.to_string());
    let mut arguments = vec![pack.as_str(), "--seed", seed.as_str()];
    for &option in options {
        arguments.extend(["--option", option]);
    }
    Scratch::empty().eval(&arguments, lua)
}

#[test]
fn every_map_has_cliffs_forests_and_a_way_from_home_to_each_mine() {
    let survey = r##"
        test.step(2)
        local width, height = world.size()
        local home, cliffs, cut_off = require("@skirmish").team(1).home, 0, 0
        for x = 1, width - 1 do for y = 0, height - 1 do
            if math.abs(world.height(x, y) - world.height(x - 1, y)) > 1 then cliffs += 1 end
        end end
        local from_x, from_y = world.nearest_free(home.x, home.y)
        local mines = entity.in_rect(0, 0, width, height, { type = "#skirmish:mine" })
        for _, mine in mines do
            local x, y = entity.position(mine)
            if not world.find_path(from_x, from_y, x, y, { within = 2 }) then cut_off += 1 end
        end
        local trees = world.count_blocks(0, 0, width - 1, height - 1, "skirmish:tree")
        return { cliffs > 10, trees > 300, #mines >= 4, cut_off }"##;
    for map in MAPS {
        assert_eq!(eval("mods/skirmish", 0, &[&format!("map={map}")], survey), json!([true, true, true, 0]), "{map}");
    }
}

#[test]
fn the_computer_plays_a_mods_faction_on_a_mods_map() {
    let watch = r#"
        for _ = 1, 30 do
            test.step(600)
            if entity.nearest(32, 32, 64, { type = "coven:mage", team = 2 }) then return true end
        end
        return false"#;
    let options = ["map=marsh", "opponent_faction=coven", "opponent=hard"];
    assert_eq!(eval("mods/examples/coven", 0, &options, watch), true);
}

#[test]
fn a_match_goes_on_without_the_mod_that_a_side_came_from() {
    let scratch = Scratch::empty();
    let [coven, skirmish] = ["mods/examples/coven", "mods/skirmish"].map(|path| repository(path).display().to_string());
    let options = ["--option", "faction=coven", "--option", "player=hard", "--ticks", "3000"];
    scratch.run(&[&["run", coven.as_str(), "--world", "match.world"][..], &options[..]].concat()).exits(0);
    scratch.run(&["run", &skirmish, "--world", "match.world", "--ticks", "600"]).exits(0);
}

/// How a match stood after its ending, or after 40 minutes.
#[derive(Debug, Deserialize, PartialEq)]
struct Outcome {
    winner: Option<u8>,
    hash: String,
    stall: Stall,
}

/// The longest that a unit under orders went without progress, as `tests/soaks/matches` records it.
#[derive(Debug, Deserialize, PartialEq)]
struct Stall {
    seconds: f64,
    what: String,
}

/// Plays a match, running the Lua `each_minute` as it goes. It must end, with no unit stuck on the way.
fn play(map: &str, [blue, red]: [&str; 2], seed: usize, each_minute: &str) -> Outcome {
    let lua = format!(
        r#"local game = require("@skirmish")
        for _ = 1, 40 do
            test.step(3600)
            if game.ending() then break end
            {each_minute}
        end
        return {{ winner = (game.ending() or {{}}).winner, hash = test.hash(), stall = test.storage("matches").stall }}"#
    );
    let options = [format!("map={map}"), format!("player={blue}"), format!("opponent={red}")];
    let outcome = eval("tests/soaks/matches", seed, &options.each_ref().map(String::as_str), &lua);
    let outcome: Outcome = serde_json::from_value(outcome).unwrap();
    assert!(outcome.winner.is_some() && outcome.stall.seconds < 10.0, "{options:?}, seed {seed}: {outcome:?}");
    outcome
}

#[test]
#[ignore = "a soak: twelve whole matches"]
fn equal_computers_finish_a_match_on_every_map() {
    for map in MAPS {
        for strength in STRENGTHS {
            play(map, [strength; 2], 1, "");
        }
    }
}

#[test]
#[ignore = "a soak: twenty whole matches"]
fn each_strength_beats_the_one_below() {
    for pair in STRENGTHS.windows(2) {
        let (weaker, stronger) = (pair[0], pair[1]);
        let wins = (0..10).filter(|&seed| {
            let (sides, team) = if seed < 5 { ([stronger, weaker], 1) } else { ([weaker, stronger], 2) };
            play(MAPS[seed % MAPS.len()], sides, seed, "").winner == Some(team)
        });
        let wins = wins.count();
        assert!(wins >= 8, "{stronger} beat {weaker} on {wins} of 10 seeds");
    }
}

#[test]
#[ignore = "a soak: two whole matches"]
fn a_match_saved_midway_ends_the_same_way() {
    let sides = ["hard", "normal"];
    assert_eq!(play("fords", sides, 0, "test.reload()"), play("fords", sides, 0, ""));
}
