//! Generators written in Lua, a world's options, and regions saved as structures.

use serde_json::json;

use crate::support::{Scratch, repository};

fn scripted(body: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("flat/game.json", r#"{ "generator": { "type": "script", "script": "terrain" } }"#);
    scratch.write("flat/scripts/terrain.lua", format!("local made = 0\nreturn function(chunk)\n{body}\nend"));
    scratch
}

#[test]
fn nothing_that_a_generator_keeps_makes_the_order_of_chunks_matter() {
    let scratch = scripted("made += 1 terrain.set(chunk.x1 + math.random(0, 31), made, 'flat:ground')");
    let scan = |from: i32, to: i32| {
        let step = (to - from).signum();
        let lua = format!(
            "local n = 0 for x = {from}, {to}, {step} do if world.is_solid(x, 1) then n += x * x end end return n"
        );
        scratch.eval(&["flat"], &lua)
    };
    assert_eq!(scan(0, 319), scan(319, 0));
    assert_eq!(scratch.eval(&["flat"], "local n = 0 for x = 0, 319 do n += world.height(x, 9) end return n"), 20);
}

#[test]
fn a_whole_chunk_is_written_from_a_map_of_noise() {
    let scratch = scripted(
        "local blocks = {}
         for index, noise in terrain.noise_map('n', 8) do blocks[index] = noise > 0 and 'flat:ground' end
         terrain.write(blocks)
         for x = chunk.x1, chunk.x2 do
             assert((terrain.get(x, chunk.y1 + 3) == 'air') == (terrain.noise('n', x, chunk.y1 + 3, 8) <= 0))
         end",
    );
    let solid =
        scratch.eval(&["flat"], "local n = 0 for x = 0, 99 do if world.is_solid(x, 3) then n += 1 end end return n");
    assert!((20..80).contains(&solid.as_i64().unwrap()));
}

#[test]
fn a_generators_faults_name_their_line() {
    let check = |body| scripted(body).run(&["check", "flat"]).exits(1).says("terrain.lua:3");
    check("terrain.set(0, 0, 'flat:grund')").says("did you mean `flat:ground`?");
    check("world.get(0, 0)").says("there is no world");
    check("while true do end").says("over-budget");

    let far = scripted("assert(chunk.x1 < 64, 'too far') terrain.fill(0, 0, 999, 0, 'flat:ground')");
    let ran = far.run(&["run", "flat", "--eval", "return { world.get(0, 0), world.get(64, 0) }"]);
    ran.exits(1).says("too far").says(r#"["flat:ground","air"]"#);
}

#[test]
fn a_world_keeps_its_options_and_those_of_its_terrain_cannot_change() {
    let (scratch, moon) = (Scratch::empty(), repository("tests/packs/moon").display().to_string());
    let lua = "return { content.option('moon:hills'), content.option('moon:low_gravity'), world.get(9999, 47) }";
    let with = |options: &[&str]| scratch.run(&[&["run", &moon, "--world", "w", "--eval", lua], options].concat());
    with(&["--option", "hills=13"]).exits(2).says("must be at most 12");
    with(&["--option", "hill=1"]).exits(2).says("did you mean `moon:hills`?");
    assert!(!scratch.path("w").exists());
    with(&["--option", "hills=0"]).exits(0).says(r#"[0,true,"moon:dust"]"#);
    let changed = with(&["--option", "hills=9", "--option", "moon:low_gravity=false"]);
    changed.exits(0).says("keeps its value, 0").says(r#"[0,false,"moon:dust"]"#);
    with(&[]).exits(0).says(r#"[0,false,"moon:dust"]"#);
}

#[test]
fn a_region_of_the_running_game_becomes_a_structure() {
    let scratch = Scratch::new();
    let mut game = scratch.console(&["flat"]);
    game.eval("world.set(11, 8, 'flat:ground') world.set(10, 7, 'air') entity.spawn('flat:crate', 10.5, 8.5)");
    game.eval("world.save_structure('flat/structures/step.json', 10, 7, 11, 8)");
    for (file, why) in [("flat/structures/step.json", "cannot write"), ("flat/structures/../../a.json", "not a path")] {
        let refusal = game.ask(&format!("world.save_structure('{file}', 0, 0, 1, 1)"));
        assert!(refusal["error"].as_str().unwrap().contains(why), "{refusal}");
    }
    game.eval("world.place('flat:step', 50, 7)");
    assert_eq!(game.eval("return world.capture(50, 7, 51, 8)"), game.eval("return world.capture(10, 7, 11, 8)"));
    assert_eq!(game.eval("return { world.get(50, 7), world.get(51, 8) }"), json!(["air", "flat:ground"]));
    game.finish().exits(0);
}

#[test]
fn a_chunk_whose_generator_failed_gets_its_ground_once_it_is_mended() {
    let ground = "terrain.fill(chunk.x1, 0, chunk.x2, 7, 'flat:ground') terrain.spawn('flat:crate', chunk.x1 + 5, 8.4)";
    let generator = |reach: u32| format!("return function(chunk) assert(chunk.x1 < {reach}, 'too far') {ground} end");
    let (scratch, arguments) = (scripted(""), ["flat", "--world", "w"]);
    scratch.write("flat/blocks/chest.json", r#"{ "inventories": { "main": { "size": 1 } } }"#);
    scratch.write("flat/scripts/terrain.lua", generator(64));
    let build = "for _, x in { 70, 700, 7000 } do
                     world.set(x, 3, 'flat:chest') assert(inventory.add({ x = x, y = 3 }, 'flat:ground'))
                 end";
    scratch.run(&[&["run"], &arguments[..], &["--eval", build]].concat()).exits(1).says("too far");
    let look = |x: u32| {
        format!(
            "return {{ world.get({x}, 2), world.get({x}, 3), inventory.count({{ x = {x}, y = 3 }}),
                       #entity.in_rect({x} // 32 * 32, 0, {x} // 32 * 32 + 31, 31) }}"
        )
    };
    let (mended, empty) = (json!(["flat:ground", "flat:chest", 1, 1]), json!(["air", "flat:chest", 1, 0]));
    scratch.write("flat/scripts/terrain.lua", generator(128));
    let mut game = scratch.console(&arguments);
    assert_eq!([70, 700].map(|x| game.eval(&look(x))), [mended.clone(), empty]);
    game.eval("world.set(71, 2, 'air') test.step(1)");
    scratch.write("flat/scripts/terrain.lua", generator(9999));
    assert_eq!([700, 7000].map(|x| game.eval(&look(x))), [mended.clone(), mended.clone()]);
    game.finish();
    assert_eq!(scratch.eval(&arguments, &look(7000)), mended);
    assert_eq!(scratch.eval(&arguments, "return world.get(71, 2)"), "air");
}

#[test]
fn a_chunk_that_is_still_too_slow_keeps_no_other_from_its_ground_and_liquid_gives_way() {
    let generator = "return function(chunk)
        while chunk.x1 == 3200 do end
        for z = 0, 1 do terrain.fill(chunk.x1, 0, chunk.x2, 7, 'flat:ground', z) end
    end";
    let scratch = scripted("");
    scratch.write("flat/blocks/water.json", r#"{ "shape": "liquid" }"#);
    scratch.write("flat/blocks/brick.json", "{}");
    scratch.write("flat/scripts/terrain.lua", generator);
    let run = |lua| scratch.run(&["run", "flat", "--world", "w", "--eval", lua]).exits(1).says("processor time").stdout;
    run("world.get(3200, 0) world.fill(5000, 7, 5000, 8, 'flat:water') world.set(5001, 7, 'flat:brick')");
    assert_eq!(run("return world.get(9000, 0)").trim(), r#""flat:ground""#);
    let cells = run("return { world.get(5000, 7), world.get(5000, 8), world.get(5001, 7), world.get(5001, 7, 0) }");
    assert_eq!(cells.trim(), json!(["flat:ground", "flat:water", "flat:brick", "flat:ground"]).to_string());
}
