//! Edits on disk reach a running game, whole or not at all.

use std::fs;

use proptest::prelude::*;
use serde_json::json;

use crate::support::{Console, Scratch};

const COUNTER: &str = "return { settings = { step = 1 }, state = { count = 0 },
    on_tick = function(self) self.state.count += self.settings.step end }";
const MAIN: &str = "events.on('tick', function() storage.ticks = (storage.ticks or 0) + 1 end)
    events.on('live:ring', function() storage.rang = world.tick() end)";
const COUNT: &str = "test.step(1) return entity.state(1, 'live:counter').count";

fn live() -> (Scratch, Console) {
    let scratch = Scratch::new();
    scratch.pack(
        "live",
        &[
            ("behaviours/counter.lua", COUNTER),
            ("entities/ticker.json", r#"{ "behaviours": { "counter": {} } }"#),
            ("blocks/clock.json", r#"{ "behaviours": { "counter": {} } }"#),
            ("menus/sign.json", r#"{ "root": { "type": "text", "id": "line", "text": "old {n}" } }"#),
            ("scripts/main.lua", MAIN),
        ],
    );
    let mut console = scratch.console(&["flat", "live"]);
    console.eval("entity.spawn('live:ticker', 5, 20) world.set(3, 3, 'live:clock') test.step(10)");
    (scratch, console)
}

#[test]
fn state_storage_timers_and_menus_carry_on_and_handlers_are_not_doubled() {
    let (scratch, mut console) = live();
    console.eval("timer.after(0.05, 'live:ring') ui.open('live:sign', { n = 7 })");
    scratch.write(
        "live/behaviours/counter.lua",
        COUNTER.replace("+=", "+= 100 *").replace("count = 0", "count = 5, new = true"),
    );
    scratch.write("live/menus/sign.json", r#"{ "root": { "type": "text", "id": "line", "text": "new {n}" } }"#);
    let all = "test.step(3) return { entity.state(1, 'live:counter'), world.state(3, 3, 'live:counter').count,
               test.storage('live'), test.text('live:sign', 'line') }";
    assert_eq!(console.eval(all), json!([{ "count": 310, "new": true }, 310, { "ticks": 13, "rang": 13 }, "new 7"]));
    console.finish().exits(0);
}

#[test]
fn living_entities_take_new_settings_and_gain_and_lose_behaviours() {
    let (scratch, mut console) = live();
    scratch.write("live/entities/ticker.json", r#"{ "behaviours": { "counter": { "step": 5 } } }"#);
    assert_eq!(console.eval(COUNT), 15);
    scratch.write(
        "live/behaviours/new/greeter.lua",
        "return { on_init = function(self) self.state.hello = (self.state.hello or 0) + 1 end }",
    );
    scratch.write("live/entities/ticker.json", r#"{ "behaviours": { "greeter": {} } }"#);
    let states = "test.step(2) return { entity.state(1, 'live:greeter'), entity.state(1, 'live:counter') }";
    assert_eq!(console.eval(states), json!([{ "hello": 1 }]));
    scratch.write("live/entities/ticker.json", r#"{ "behaviours": { "greeter": {}, "counter": {} } }"#);
    assert_eq!(console.eval(states), json!([{ "hello": 1 }, { "count": 17 }]));
}

#[test]
fn a_new_key_of_state_that_is_cleared_at_once_stays_cleared() {
    let (scratch, mut console) = live();
    let clearing = COUNTER.replace("count = 0", "count = 0, new = true").replace(" end", " self.state.new = nil end");
    let states = "return { entity.state(1, 'live:counter'), world.state(3, 3, 'live:counter') }";
    scratch.write("live/behaviours/counter.lua", clearing);
    assert_eq!(
        console.eval(&format!("test.step(1) test.reload() {states}")),
        json!([{ "count": 11 }, { "count": 11 }])
    );
}

#[test]
fn placed_blocks_take_a_new_interval_and_tick_only_when_due() {
    let (scratch, mut console) = live();
    scratch.write("live/behaviours/counter.lua", COUNTER.replace("settings = {", "interval = 0.1, settings = {"));
    let counts = "world.fill(4, 3, 6, 3, 'live:clock') test.step(60) local counts = {}
        for x = 3, 6 do table.insert(counts, world.state(x, 3, 'live:counter').count) end return counts";
    assert_eq!(console.eval(counts), json!([20, 10, 10, 10]));
}

#[test]
fn placed_blocks_take_their_new_shape_and_light() {
    let (scratch, mut console) = live();
    let look = "return { world.is_solid(3, 3), world.light(3, 3) }";
    assert_eq!(console.eval(look), json!([true, 0]));
    scratch.write("live/blocks/clock.json", r#"{ "shape": "none", "light": { "emits": 12 } }"#);
    assert_eq!(console.eval(look), json!([false, 12]));
}

#[test]
fn files_are_added_renamed_and_deleted_and_a_manifest_brings_in_a_pack() {
    let (scratch, mut console) = live();
    let items = "return content.list('item', 'live:new')";
    scratch.write("live/items/deep/down/a.json", r#"{ "tags": ["live:new"] }"#);
    assert_eq!(console.eval(items), json!(["live:a"]));
    fs::rename(scratch.path("live/items/deep/down/a.json"), scratch.path("live/items/b.json")).unwrap();
    assert_eq!(console.eval(items), json!(["live:b"]));
    fs::remove_dir_all(scratch.path("live/items")).unwrap();
    assert_eq!(console.eval(items), json!([]));

    scratch.write(".home/mods/extra/pack.json", r#"{ "id": "extra", "version": "1.0.0" }"#);
    scratch.write(".home/mods/extra/items/c.json", r#"{ "tags": ["live:new"] }"#);
    scratch
        .write("live/pack.json", r#"{ "id": "live", "version": "1.0.0", "depends": { "flat": "*", "extra": "*" } }"#);
    assert_eq!(console.eval(items), json!(["extra:c"]));
}

#[test]
fn a_bad_edit_changes_nothing_until_it_is_mended() {
    let (scratch, mut console) = live();
    scratch.write("live/entities/ticker.json", r#"{ "behaviours": { "counter": { "step": 5 } } }"#);
    let broken = [
        ("behaviours/counter.lua", &COUNTER[..40]),
        ("behaviours/counter.lua", ""),
        ("scripts/main.lua", "error('no')"),
    ];
    for (count, (file, text)) in (11..).zip(broken) {
        scratch.write("live/behaviours/counter.lua", COUNTER);
        scratch.write(&format!("live/{file}"), text);
        assert_eq!(console.eval(COUNT), count);
        assert!(console.log().contains(&format!("live/{file}:1")), "{}", console.log());
    }
    scratch.write("live/scripts/main.lua", MAIN);
    assert_eq!(console.eval(COUNT), 18);
    console.finish().exits(0);
}

#[test]
fn a_save_by_rename_a_thousand_files_and_a_folder_put_back() {
    let (scratch, mut console) = live();
    scratch.write("live/behaviours/.counter.lua.tmp", COUNTER.replace("step = 1", "step = 2"));
    fs::rename(scratch.path("live/behaviours/.counter.lua.tmp"), scratch.path("live/behaviours/counter.lua")).unwrap();
    assert_eq!(console.eval(COUNT), 12);

    (0..1000).for_each(|index| scratch.write(&format!("live/blocks/many/b{index}.json"), "{}"));
    assert_eq!(console.eval("return #content.list('block')"), 1002);

    fs::rename(scratch.path("live"), scratch.path("away")).unwrap();
    assert_eq!(console.eval(COUNT), 14);
    scratch.write("away/behaviours/counter.lua", COUNTER.replace("step = 1", "step = 3"));
    fs::rename(scratch.path("away"), scratch.path("live")).unwrap();
    assert_eq!(console.eval(COUNT), 17);
}

/// Nothing is sent to the console here, so only the watcher, or its polling, can notice.
#[test]
fn edits_are_noticed_while_idle_with_events_or_without() {
    let (scratch, console) = live();
    let wait_for = |text: &str| {
        let seen = (0..600).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            console.log().contains(text)
        });
        assert!(seen, "{}", console.log());
    };
    scratch.write("live/scripts/main.lua", "print('first edit')");
    wait_for("[live] first edit");
    // A write through a link from another folder raises no event in this one.
    fs::hard_link(scratch.path("live/scripts/main.lua"), scratch.path(".link")).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    scratch.write(".link", "print('the second edit')");
    wait_for("[live] the second edit");
}

#[test]
fn an_edited_texture_is_drawn() {
    let scratch = Scratch::new();
    let paint = |color: [u8; 3]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&color).unwrap();
        scratch.write("flat/textures/ground.png", bytes);
    };
    let shot = |name: &str| fs::read(scratch.path(name)).unwrap();
    scratch.write("flat/blocks/ground.json", r#"{ "sprite": "textures/ground.png" }"#);
    paint([255, 0, 0]);
    scratch.run(&["run", "flat", "--screenshot", "red.png"]).exits(0);
    let console = scratch.console(&["flat", "--screenshot", "live.png"]);
    paint([0, 0, 255]);
    console.finish().exits(0);
    scratch.run(&["run", "flat", "--screenshot", "blue.png"]).exits(0);
    assert!(shot("live.png") == shot("blue.png") && shot("live.png") != shot("red.png"));
}

/// Each file with the texts that it may have. An empty one deletes it, and some of the mixtures do not load.
const VERSIONS: &[(&str, &[&str])] = &[
    (
        "behaviours/counter.lua",
        &[
            COUNTER,
            "return { settings = { step = 4 }, state = { more = 1 }, interval = 0.05,
        on_tick = function(self) self.state.more += math.random(self.settings.step) end }",
            "return {",
        ],
    ),
    (
        "entities/ticker.json",
        &[r#"{ "behaviours": { "counter": { "step": 9 } }, "body": {} }"#, "{}", "", r#"{ "extends": "base" }"#],
    ),
    (
        "entities/base.json",
        &[r#"{ "abstract": true, "behaviours": { "counter": {} } }"#, r#"{ "body": { "gravity": 0.5 } }"#, ""],
    ),
    (
        "blocks/clock.json",
        &[r#"{ "behaviours": { "counter": {} }, "light": { "emits": 9 } }"#, r#"{ "falls": true }"#, "", "{ \"sha"],
    ),
    ("blocks/more/glass.json", &[r#"{ "extends": "clock", "shape": "none" }"#, "{}", ""]),
    (
        "patches/ground.json",
        &[r#"{ "kind": "block", "target": "flat:ground", "merge": { "light": { "blocks": 1 } } }"#, ""],
    ),
    (
        "scripts/main.lua",
        &[MAIN, "events.on('tick', function() storage.sum = (storage.sum or 0) + math.random() end)", ""],
    ),
    (
        "scripts/data.lua",
        &["for _, id in content.list('block') do content.define('item', 'dust_' .. id:gsub('.*:', ''), {}) end", ""],
    ),
];

const EVERYTHING: &str = "test.step(7) local all = {}
    for _, kind in content.kinds() do for _, id in content.list(kind) do all[`{kind} {id}`] = content.get(kind, id) end end
    return { test.hash(), world.light(3, 5), all }";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::with_cases(6) })]

    /// One game reloads after each edit. Its twin quits, and starts again whenever the packs load.
    #[test]
    fn any_series_of_edits_and_reloads_equals_a_cold_load(edits in prop::collection::vec((0..VERSIONS.len(), 0..12usize), 12)) {
        let (scratch, mut hot) = live();
        let cold = ["run", "flat", "live", "--world", "cold.world", "--eval"];
        scratch.run(&[&cold[..], &["entity.spawn('live:ticker', 5, 20) world.set(3, 3, 'live:clock') test.step(10)"]].concat()).exits(0);
        for (file, version) in edits {
            let (path, texts) = VERSIONS[file];
            match texts[version % texts.len()] {
                "" => drop(fs::remove_file(scratch.path(&format!("live/{path}")))),
                text => scratch.write(&format!("live/{path}"), text),
            }
            let restarted = scratch.run(&[&cold[..], &[EVERYTHING]].concat());
            if restarted.stdout.is_empty() {
                hot.eval("return 0");
            } else {
                prop_assert_eq!(hot.eval(EVERYTHING).to_string(), restarted.exits(0).stdout.trim().to_owned());
            }
        }
    }
}
