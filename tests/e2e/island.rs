//! Island as a whole: its options, its mods, and whether its ecology lasts.

use serde::Deserialize;
use serde_json::json;

use crate::support::{Scratch, repository};

fn pack(path: &str) -> String {
    repository(path).display().to_string()
}

#[test]
fn a_larger_island_has_more_animals_and_a_mods_biome() {
    let survey = r##"
        local oases = 0
        for x = 5, 125, 10 do for y = 5, 125, 10 do
            if world.biome(x, y) == "wildlife:oasis" then oases += 1 end
        end end
        local animals = #entity.in_rect(0, 0, 128, 128, { type = "#island:animal" })
        return { size = { world.size() }, oases = oases, animals = animals }"##;
    let wildlife = pack("mods/examples/wildlife");
    let found = Scratch::empty().eval(&[&wildlife, "--option", "size=128", "--ticks", "60"], survey);
    assert_eq!(found["size"], json!([128, 128]));
    assert!(found["oases"].as_u64() > Some(0) && found["animals"].as_u64() > Some(150), "{found}");
}

#[test]
fn a_reloaded_island_has_the_same_future() {
    let hash_after = |pause: &str| {
        let play = format!(
            r#"world.set_hour(19) test.press("island:north")
            for _ = 1, 6 do test.step(397) {pause} end
            return test.hash()"#
        );
        Scratch::empty().eval(&["island"], &play)
    };
    assert_eq!(hash_after("test.reload()"), hash_after(""));
}

/// What `tests/soaks/ecology` records.
#[derive(Debug, Deserialize)]
struct Log {
    minutes: Vec<Minute>,
    /// Animals that entered the world after the first ones, and those of them that had a parent.
    arrivals: u32,
    births: u32,
}

#[derive(Debug, Deserialize)]
struct Minute {
    herbivores: u32,
    predators: u32,
    plants: u32,
    /// How many grass plants there are, and how many portions they hold together.
    grass: u32,
    stock: u32,
}

impl Log {
    fn of_an_hour(seed: u32, with_predators: bool) -> Log {
        let watch = format!(
            r#"test.step(2) require("@ecology").watch({with_predators})
            test.step(60 * 60 * 60 + 1) return test.storage("ecology").log"#
        );
        let log = Scratch::empty().eval(&[&pack("tests/soaks/ecology"), "--seed", &seed.to_string()], &watch);
        let log: Log = serde_json::from_value(log).unwrap();
        assert_eq!(log.minutes.len(), 60);
        assert_eq!(log.arrivals, log.births, "an animal came from nothing on seed {seed}");
        log
    }

    fn is_alive(&self) -> bool {
        self.minutes.last().is_some_and(|end| end.plants > 0 && end.herbivores >= 5 && end.predators >= 5)
    }

    /// Over the hour: of the whole island, and of one plant.
    fn mean_stock(&self) -> [f64; 2] {
        let mean = |of: fn(&Minute) -> f64| self.minutes.iter().map(of).sum::<f64>() / self.minutes.len() as f64;
        [mean(|minute| minute.stock.into()), mean(|minute| f64::from(minute.stock) / f64::from(minute.grass.max(1)))]
    }
}

#[test]
#[ignore = "a soak: twelve hours of game time"]
fn the_ecology_lasts_an_hour_and_predators_protect_the_grass() {
    let logs: Vec<_> = (0..10).map(|seed| Log::of_an_hour(seed, true)).collect();
    let ends: Vec<_> = logs.iter().map(|log| log.minutes.last()).collect();
    assert!(logs.iter().filter(|log| log.is_alive()).count() >= 8, "{ends:#?}");

    for (seed, hunted) in (0..2).zip(&logs) {
        let (with, without) = (hunted.mean_stock(), Log::of_an_hour(seed, false).mean_stock());
        assert!(without[0] < with[0] / 2.0 && without[1] < with[1] / 2.0, "seed {seed}: {without:?} against {with:?}");
    }
}
