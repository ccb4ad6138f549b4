//! Packs that are taken out, put back and updated.

use std::fs;

use serde_json::json;

use super::{BOTH, GEMS_ARE_WHOLE, TICK_AND_HASH, VAULT, WORLD, run, scratch};
use crate::support::Scratch;

fn set_version(scratch: &Scratch, version: &str) {
    scratch
        .write("gems/pack.json", json!({ "id": "gems", "version": version, "depends": { "vault": "*" } }).to_string());
}

#[test]
fn a_pack_that_is_taken_out_leaves_placeholders_and_finds_all_again() {
    let scratch = scratch();
    scratch.eval(BOTH, "test.step(10)");
    let meanwhile = r#"
        local beetle, chest = entity.near(5, 5, 3)[1], { x = 2, y = 4 }
        local stack = inventory.take(chest, { count = 3 })[1]
        local ids = { block = world.get(1, 4), entity = entity.type(beetle), item = stack.item }
        test.equal(ids, { block = "gems:geode", entity = "gems:beetle", item = "gems:gem" })
        for kind, id in ids do
            local definition = content.get(kind, id)
            test.equal({ definition.name, definition.placeholder, definition.behaviours }, { id, true, {} })
        end
        test.equal(content.get("block", "gems:geode").shape, "solid")
        test.equal({ content.get("block", "gems:never"), content.get("item", "stranger:gem") }, {})
        assert(inventory.add(chest, stack))
        test.equal(entity.send(beetle, "gems:remember", { value = 0 }), { value = 0 })
        world.set(8, 4, "vault:ground")
        test.step(1500)
    "#;
    run(&scratch, VAULT, meanwhile).exits(0).says("the pack `gems` is not loaded");
    scratch.eval(VAULT, "test.step(1)");
    scratch.eval(BOTH, GEMS_ARE_WHOLE);
}

#[test]
fn what_a_loaded_pack_no_longer_defines_is_kept_too() {
    let scratch = scratch();
    scratch.eval(BOTH, "test.step(10)");
    let files = ["blocks/geode.json", "entities/beetle.json", "items/gem.json"].map(|file| format!("gems/{file}"));
    fs::rename(scratch.path("gems/scripts"), scratch.path("scripts")).unwrap();
    let texts = files.clone().map(|file| fs::read(scratch.path(&file)).unwrap());
    files.iter().for_each(|file| fs::remove_file(scratch.path(file)).unwrap());
    let look_up = r#"
        local chest = { x = 2, y = 4 }
        local stack = inventory.take(chest, { count = 3 })[1]
        test.reload()
        assert(inventory.add(chest, stack) and content.get("item", stack.item).placeholder)
        assert(content.get("block", world.get(1, 4)).placeholder)
        assert(content.get("entity", entity.type(entity.near(5, 5, 3)[1])).placeholder)
    "#;
    scratch.eval(BOTH, look_up);
    fs::rename(scratch.path("scripts"), scratch.path("gems/scripts")).unwrap();
    files.iter().zip(texts).for_each(|(file, text)| scratch.write(file, text));
    scratch.eval(BOTH, GEMS_ARE_WHOLE);
}

#[test]
fn renamed_from_carries_blocks_entities_and_items_over() {
    let scratch = scratch();
    scratch.eval(BOTH, r#"inventory.add({ x = 2, y = 4 }, "gems:geode")"#);
    fs::remove_dir_all(scratch.path("gems/scripts")).unwrap();
    for (folder, old, new) in
        [("blocks", "geode", "druse"), ("entities", "beetle", "scarab"), ("items", "gem", "jewel")]
    {
        let path = scratch.path(&format!("gems/{folder}/{old}.json"));
        let text =
            fs::read_to_string(&path).unwrap().replacen('{', &format!(r#"{{ "renamed_from": ["gems:{old}"],"#), 1);
        scratch.write(&format!("gems/{folder}/{new}.json"), text);
        fs::remove_file(path).unwrap();
    }
    let check = r#"
        local beetle, stacks = entity.near(5, 5, 3)[1], inventory.list({ x = 2, y = 4 })
        test.equal({ world.get(1, 4), entity.type(beetle) }, { "gems:druse", "gems:scarab" })
        test.equal({ stacks[1].item, stacks[2].item, inventory.count(beetle, "gems:jewel") }, { "gems:jewel", "gems:druse", 1 })
        test.equal(world.state(1, 4, "gems:memory"), entity.state(beetle, "gems:memory"))
        test.equal(world.state(1, 4, "gems:memory").value, stacks[1].data)
    "#;
    scratch.eval(BOTH, check);
    scratch.eval(BOTH, check);
}

#[test]
fn pack_updated_runs_once_for_each_new_version_and_before_world_loaded() {
    let scratch = scratch();
    scratch.eval(BOTH, "test.step(1)");
    let main = r#"
        events.on("pack_updated", function(event) storage.log ..= ` {event.from} to {event.to}` end)
        events.on("world_loaded", function() storage.log = (storage.log or "") .. " loaded" end)
    "#;
    scratch.write("gems/scripts/main.lua", main);
    let log = || scratch.eval(BOTH, r#"return test.storage("gems").log"#);
    assert_eq!(log(), " loaded");
    // The world remembers the version even while the pack is away.
    scratch.eval(VAULT, "test.step(1)");
    set_version(&scratch, "2.0.0");
    assert_eq!(log(), " loaded 1.0.0 to 2.0.0 loaded");
    assert_eq!(log(), " loaded 1.0.0 to 2.0.0 loaded loaded");
}

#[test]
fn a_world_is_backed_up_before_it_opens_with_other_packs_or_versions() {
    let scratch = scratch();
    let backups = || scratch.path(&format!("{WORLD}.backups")).read_dir().map_or(0, Iterator::count);
    scratch.eval(BOTH, "test.step(5)");
    let before = scratch.eval(BOTH, TICK_AND_HASH);
    assert_eq!(backups(), 0);
    run(&scratch, VAULT, "test.step(5)").exits(0).says("backed up to");
    assert_eq!(scratch.eval(&["vault", "gems", "--world", &format!("{WORLD}.backups/1.world")], TICK_AND_HASH), before);
    scratch.eval(BOTH, "test.step(5)");
    assert_eq!(backups(), 2);
    set_version(&scratch, "1.0.1");
    let mut console = scratch.console(BOTH);
    assert_eq!(backups(), 3);
    let tick = console.eval("test.step(3) return world.tick()");
    set_version(&scratch, "1.0.2");
    console.eval("test.step(1)");
    console.finish().exits(0);
    let live = format!("{WORLD}.backups/4.world");
    assert_eq!(scratch.eval(&["vault", "gems", "--world", &live], "return world.tick()"), tick);
}

#[test]
fn a_pack_that_is_taken_out_during_play_is_named() {
    let scratch = scratch();
    scratch.write("more/tin/pack.json", r#"{ "id": "tin", "version": "1.0.0" }"#);
    scratch.write("more/zinc/pack.json", r#"{ "id": "zinc", "version": "1.0.0" }"#);
    let mut console = scratch.console(&["vault", "more", "--world", WORLD]);
    console.eval("test.step(1)");
    std::fs::remove_dir_all(scratch.path("more/tin")).unwrap();
    console.finish().exits(0).says("the pack `tin` is not loaded").says("backed up to");
}

#[test]
fn ground_that_was_generated_stays_when_the_generator_changes() {
    let scratch = scratch();
    assert_eq!(scratch.eval(VAULT, "return world.get(-500, 6)"), "air");
    let game = fs::read_to_string(scratch.path("vault/game.json")).unwrap();
    scratch.write("vault/game.json", game.replace(r#""height": 4"#, r#""height": 9"#));
    assert_eq!(
        scratch.eval(VAULT, "return { world.get(-500, 6), world.get(-900, 6) }"),
        json!(["air", "vault:ground"])
    );
}

#[test]
fn a_migration_that_fails_is_undone_and_tried_again() {
    let scratch = scratch();
    scratch.write("gems/scripts/main.lua", "events.on('world_created', function() storage.gold = 5 end)");
    scratch.eval(BOTH, "test.step(1)");
    set_version(&scratch, "2.0.0");
    let with = |slip: &str| {
        let main = format!(
            "events.on('pack_updated', function(event)
                 storage.purse, storage.gold = {{ gold = storage.gold, from = event.from }}, nil {slip}
             end)
             events.on('gems:convert', function() error('slip') end)
             events.on('tick', function() storage.purse = storage.purse or {{ gold = 0 }} end)"
        );
        scratch.write("gems/scripts/main.lua", main);
        run(&scratch, BOTH, "test.step(1) return test.storage('gems')")
    };
    for slip in ["error('slip')", "while true do end", "events.emit('gems:convert')"] {
        let ran = with(slip).exits(1).says("could not update this world from version 1.0.0");
        assert_eq!(ran.stdout.trim(), r#"{"gold":5}"#);
    }
    for slip in ["", "error('it has been done')"] {
        assert_eq!(with(slip).exits(0).stdout.trim(), r#"{"purse":{"from":"1.0.0","gold":5}}"#);
    }
}

#[test]
fn the_areas_of_a_missing_pack_are_inactive_until_it_returns() {
    let scratch = scratch();
    scratch
        .write("gems/scripts/main.lua", "events.on('world_created', function() world.keep_active('far', 9e5, 9) end)");
    scratch.eval(BOTH, "world.keep_active('mine', -9e5, 9)");
    let active =
        |packs| scratch.eval(packs, "test.step(1) return { world.is_active(9e5, 9), world.is_active(-9e5, 9) }");
    assert_eq!([BOTH, VAULT, BOTH].map(active), [json!([true, true]), json!([false, true]), json!([true, true])]);
}
