//! No script takes down the game: each fault is stopped, blamed on its pack and file, and the rest runs on.

use serde_json::json;

use crate::support::{Ran, Scratch};

const BYSTANDER: &str = "events.on('tick', function() storage.ticks = (storage.ticks or 0) + 1 end)";

/// A pack `bad` with an entity and a block whose behaviour has this code, beside a pack that counts ticks.
fn beside_a_bystander(handlers: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.pack("good", &[("scripts/main.lua", BYSTANDER)]).pack(
        "bad",
        &[
            ("entities/pest.json", r#"{ "behaviours": { "pest": {} } }"#),
            ("blocks/weed.json", r#"{ "behaviours": { "pest": {} } }"#),
            ("behaviours/pest.lua", &format!("local Pest = {{ state = {{ n = 0 }} }}\n{handlers}\nreturn Pest")),
        ],
    );
    scratch
}

#[track_caller]
fn is_contained(handlers: &str, ticks: u32, message: &str) -> Ran {
    let lua = format!("entity.spawn('bad:pest', 5, 20) test.step({ticks}) return test.storage('good').ticks");
    let ran = beside_a_bystander(handlers).run(&["run", "flat", "good", "bad", "--eval", &lua]).exits(1);
    assert_eq!(ran.stdout.trim(), ticks.to_string(), "{}", ran.stderr);
    assert!(!ran.stderr.contains("good/"), "{}", ran.stderr);
    ran.says("bad/behaviours/pest.lua:2").says(message)
}

macro_rules! on_tick {
    ($($name:ident: $body:literal => $message:literal,)+) => {$(
        #[test]
        fn $name() {
            is_contained(concat!("function Pest:on_tick() ", $body, " end"), 3, $message);
        }
    )+};
}

on_tick! {
    an_endless_loop: "while true do end" => "processor time",
    an_endless_loop_under_pcall: "while true do pcall(function() while true do end end) end" => "processor time",
    an_endless_error_handler: "while true do xpcall(error, function() while true do end end) end" => "processor time",
    an_endless_coroutine: "while true do coroutine.resume(coroutine.create(function() while true do end end)) end" => "processor time",
    an_endless_comparator: "table.sort({ 3, 2, 1 }, function() while true do end end)" => "processor time",
    a_sort_by_a_slow_native_function: "table.sort(table.create(1e6, ('0'):rep(2^20)), bit32.btest)" => "processor time",
    an_endless_metamethod: "print(setmetatable({}, { __tostring = function() while true do end end }))" => "processor time",
    a_pathological_pattern: "string.find(('a'):rep(100), ('a*'):rep(15) .. 'b')" => "processor time",
    a_huge_search: "string.find(('a'):rep(2^24), ('a'):rep(2^20) .. 'b', 1, true)" => "too large",
    unbounded_recursion: "local function f() return 1 + f() end f()" => "stack overflow",
    recursion_through_native_calls: "local function f() return (('a'):gsub('a', f)) end f()" => "stack overflow",
    unbounded_allocation: "local t = {} while true do pcall(function() t[#t + 1] = buffer.create(2^28) end) end" => "over-budget",
    one_huge_allocation: "self.text = ('x'):rep(1e9)" => "memory",
    unbounded_spawning: "while true do entity.spawn('flat:crate', math.random() * 128, 8 + math.random() * 50) end" => "over-budget",
    an_absurd_name_for_an_active_area: "world.keep_active(('x'):rep(257), 1, 1)" => "longer than 256 bytes",
    an_absurd_fill: "world.fill(-1e9, -1e9, 1e9, 1e9, 'air')" => "too large",
    a_value_that_unfolds_without_end: "local t = {} for _ = 1, 40 do t = { t, t } end events.emit('bad:big', t)" => "error[",
    yielding_from_a_handler: "coroutine.yield()" => "yield",
    changing_a_library: "string.rep = nil" => "readonly",
    changing_the_api: "world.get = nil" => "readonly",
}

#[test]
fn a_search_of_absurd_size_ends() {
    let lua = "entity.spawn('flat:crate', 5, 20) local ok, found = pcall(entity.near, 0, 0, 1e18) return not ok or #found == 1";
    assert_eq!(Scratch::new().eval(&["flat"], lua), true);
}

#[test]
fn handlers_that_send_to_each_other_for_ever() {
    let send = "entity.send(self.id, 'bad:again')";
    is_contained(&format!("function Pest:on_tick() {send} {send} end Pest['bad:again'] = Pest.on_tick"), 3, "32 deep");
}

#[test]
fn queued_messages_that_cause_each_other_for_ever() {
    let handlers = "function Pest:on_init() world.set(9, 20, 'air') world.set(9, 20, 'bad:weed') end";
    is_contained(handlers, 3, "over-budget");
}

#[test]
fn entities_that_double_every_tick_leave_room_for_other_packs() {
    let scratch = beside_a_bystander("function Pest:on_tick() entity.spawn('bad:pest', 5, 20) end");
    let lua = "entity.spawn('bad:pest', 5, 20) test.step(22) return entity.exists(entity.spawn('flat:crate', 9, 20))";
    let ran = scratch.run(&["run", "flat", "bad", "--eval", lua]).exits(1).says("bad/behaviours/pest.lua:2");
    assert_eq!(ran.stdout.trim(), "true");
}

#[test]
fn packs_that_trigger_each_other_for_ever() {
    let scratch = Scratch::new();
    let relay = |from: &str, to: &str| format!("events.on('{from}', function() events.emit('{to}') end)");
    scratch.pack("a", &[("scripts/main.lua", &relay("a:ping", "b:pong"))]);
    scratch.pack("b", &[("scripts/main.lua", &relay("b:pong", "a:ping"))]);
    let lua = "events.emit('a:ping') test.step(5) return world.tick()";
    let ran =
        scratch.run(&["run", "flat", "a", "b", "--eval", lua]).exits(1).says("32 deep").says("scripts/main.lua:1");
    assert_eq!(ran.stdout.trim(), "5");
}

#[test]
fn an_endless_function_is_its_own_packs_fault_and_not_its_callers() {
    let scratch = Scratch::new();
    scratch.pack("library", &[("scripts/main.lua", "return { spin = function() while true do end end }")]);
    let manifest = r#"{ "id": "user", "version": "1.0.0", "depends": { "library": "*" } }"#;
    let main = "local library = require('@library')\n\
                events.on('tick', function() pcall(library.spin) storage.ticks = world.tick() end)";
    scratch.pack("user", &[("pack.json", manifest), ("scripts/main.lua", main)]);
    let lua =
        "test.step(3) local faults = test.faults() return { #faults, faults[1].pack, test.storage('user').ticks }";
    assert_eq!(scratch.eval(&["flat", "library", "user"], lua), json!([1, "library", 3]));
}

#[test]
fn reading_ever_further_is_stopped() {
    let scratch = beside_a_bystander("function Pest:on_tick() for x = 1, 1e7 do world.get(x * 32, 0) end end");
    scratch.write("flat/game.json", r#"{ "view": "side" }"#);
    let ran = scratch.run(&["run", "flat", "bad", "--eval", "entity.spawn('bad:pest', 5, 20) test.step(2)"]);
    ran.exits(1).says("over-budget").says("bad/behaviours/pest.lua:2");
}

#[test]
fn an_endless_loop_at_load() {
    for file in ["scripts/main.lua", "scripts/data.lua", "behaviours/spin.lua"] {
        let scratch = Scratch::new();
        scratch.pack("bad", &[(file, "\nwhile true do end")]);
        scratch.run(&["check", "flat", "bad"]).exits(1).says("over-budget").says(&format!("bad/{file}:2"));
    }
}

#[test]
fn memory_kept_bit_by_bit_suspends_its_pack() {
    let hoard = "local kept = {} function Pest:on_tick() table.insert(kept, buffer.create(2^24)) end";
    is_contained(hoard, 40, "256 MiB");
}

#[test]
fn garbage_is_not_held_against_a_pack() {
    let scratch = beside_a_bystander("function Pest:on_tick() self.litter = buffer.create(2^24) end");
    scratch.eval(&["flat", "bad"], "entity.spawn('bad:pest', 5, 20) test.step(60)");
}

#[test]
fn an_error_is_shown_once_with_its_traceback_and_count() {
    let handlers = "local function deep() error(`no luck at {world.tick()}`) end\nfunction Pest:on_tick() deep() end";
    let ran = is_contained(handlers, 7, "no luck at 1").says("pest.lua:3").says("happened 7 times");
    assert_eq!(ran.stderr.matches("error[").count(), 1, "{}", ran.stderr);
}

#[test]
fn a_behaviour_that_keeps_failing_is_suspended_with_its_state_until_a_reload() {
    let scratch = beside_a_bystander("function Pest:on_tick() self.state.n += 1 error('again') end");
    let mut console = scratch.console(&["flat", "bad"]);
    let count = "test.step(100) return entity.state(1, 'bad:pest').n";
    assert_eq!(console.eval(&format!("entity.spawn('bad:pest', 5, 20) {count}")), 50);
    assert!(console.log().contains("suspended until the next reload"));
    scratch.write("bad/behaviours/pest.lua", "return { on_tick = function(self) self.state.n += 1 end }");
    assert_eq!(console.eval(count), 150);
}

#[test]
fn what_cannot_be_saved_is_named_and_keeps_its_last_value() {
    let spoil = "function Pest:on_tick()\nlocal state = self.state state.n += 1\n\
                 state.deep = { target = if state.n > 1 then print else 'old' }\n\
                 storage.loop = if state.n > 1 then storage else 'old' storage.n = state.n end";
    let scratch = beside_a_bystander(spoil);
    let lua = "entity.spawn('bad:pest', 5, 20) test.step(1) test.reload() test.step(1) test.reload()
               return { entity.state(1, 'bad:pest'), test.storage('bad') }";
    let ran = scratch.run(&["run", "flat", "bad", "--eval", lua]).exits(1);
    let ran = ran.says("`state.deep.target` is a function").says("`storage.loop` is a table that contains itself");
    assert_eq!(ran.stdout.trim(), r#"[{"deep":{"target":"old"},"n":2},{"loop":"old","n":2}]"#);
}

#[test]
fn packs_share_no_globals_or_storage_and_reach_nothing_outside() {
    let scratch = Scratch::new();
    let look = "events.on('world_loaded', function()\n\
                  local g = _G\n\
                  storage.saw = { g.secret, storage.secret, g.os, g.io, g.getfenv, g.setfenv, g.loadstring, g.test, g.shell }\n\
                  storage.changed = pcall(function() getmetatable('').__index = {} end)\n\
                end)";
    scratch.pack(
        "a",
        &[("scripts/main.lua", "events.on('world_created', function() _G.secret = 1 storage.secret = 2 end)")],
    );
    scratch.pack("b", &[("scripts/main.lua", look)]);
    assert_eq!(scratch.eval(&["flat", "a", "b"], "return test.storage('b')"), json!({ "saw": [], "changed": false }));
}

#[test]
fn a_top_level_cannot_touch_the_world() {
    for line in ["world.get(0, 0)", "entity.spawn('flat:crate', 1, 9)", "storage.count = 1"] {
        let scratch = Scratch::new();
        scratch.pack("eager", &[("scripts/main.lua", line)]);
        scratch.run(&["check", "flat", "eager"]).exits(1).says("eager/scripts/main.lua:1").says("top level");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "waits for ten seconds"]
fn being_stopped_by_a_signal_trips_no_budget() {
    use std::io::Write;
    use std::time::Duration;

    let scratch = beside_a_bystander("function Pest:on_tick() for i = 1, 1e7 do self.state.n = i end end");
    let mut console = scratch.console(&["flat", "bad"]);
    writeln!(console.child.stdin.as_mut().unwrap(), "entity.spawn('bad:pest', 5, 20) test.step(100)").unwrap();
    for (wait, signal) in [(Duration::from_millis(200), "-STOP"), (Duration::from_secs(10), "-CONT")] {
        std::thread::sleep(wait);
        assert!(
            std::process::Command::new("kill")
                .args([signal, &console.child.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
    }
    console.finish().exits(0);
}

#[test]
fn a_pack_that_freezes_its_globals_costs_no_pack_its_storage() {
    let scratch = Scratch::new();
    let keep = "events.on('world_created', function() storage.gold = 5 end)";
    scratch.pack("a", &[("scripts/main.lua", keep)]).pack("b", &[("scripts/main.lua", keep)]);
    let arguments = ["flat", "a", "b", "--world", "w.world"];
    let gold = || scratch.eval(&arguments, "return { test.storage('a').gold, test.storage('b').gold }");
    assert_eq!(gold(), json!([5, 5]));
    for main in ["table.freeze(_G)", "table.freeze(storage)", keep] {
        scratch.write("a/scripts/main.lua", main);
        assert_eq!(gold(), json!([5, 5]), "{main}");
    }
}

#[test]
fn a_circle_through_a_library_is_the_fault_of_the_pack_that_closed_it() {
    let scratch = Scratch::new();
    let health = "events.on('health:damage', function(event) event.taken = true events.emit('health:hurt') end)";
    scratch.pack("health", &[("scripts/main.lua", health)]);
    let manifest = r#"{ "id": "thorns", "version": "1.0.0", "depends": { "health": "*" } }"#;
    let thorns = "events.on('health:hurt', function() events.emit('health:damage') end)";
    scratch.pack("thorns", &[("pack.json", manifest), ("scripts/main.lua", thorns)]);
    for first in ["health:damage", "health:hurt"] {
        let lua = format!(
            "events.emit('{first}') local faults = test.faults()
             return {{ #faults, faults[1].pack, events.emit('health:damage').taken }}"
        );
        assert_eq!(scratch.eval(&["flat", "health", "thorns"], &lua), json!([1, "thorns", true]), "{first}");
    }
}

#[test]
fn timers_cannot_hold_more_than_a_world_can_save() {
    let lua = "
        local function set() return pcall(timer.after, 1, 'flat:later', { ('x'):rep(6e6) }) end
        assert(set() and set())
        test.reload()
        local _, refusal = set()
        test.step(60)
        assert(set(), 'timers that have fired leave room')
        return refusal
    ";
    assert_eq!(Scratch::new().eval(&["flat"], lua), "timer.after: a pack's waiting timers may hold 16 MiB of data");
}

#[test]
fn a_value_that_many_instances_share_does_not_stop_the_world_from_saving() {
    let share = "local map = ('x'):rep(2^23) function Pest:on_init() self.state.map = map self.state.n = 1 end";
    let scratch = beside_a_bystander(share);
    let lua = "for _ = 1, 40 do entity.spawn('bad:pest', 5, 20) end test.step(1) test.reload()
               return { test.storage('good').ticks, entity.state(1, 'bad:pest').n, entity.state(40, 'bad:pest').n }";
    let ran = scratch.run(&["run", "flat", "good", "bad", "--eval", lua]).exits(1);
    let ran = ran.says("`state.map` takes the states of its pack past 6000000 entries");
    assert_eq!(ran.stdout.trim(), "[1,1,1]");
}

#[test]
fn entities_that_come_with_structures_leave_room_for_other_packs() {
    let scratch =
        beside_a_bystander("function Pest:on_tick() for _ = 1, 500 do world.place('bad:swarm', 5, 20) end end");
    scratch.write("bad/entities/dot.json", "{}");
    scratch.write("bad/structures/swarm.json", r#"{ "entities": { "d": "dot" }, "rows": ["dddddddddd"] }"#);
    let lua = "entity.spawn('bad:pest', 5, 20) test.step(42) return entity.exists(entity.spawn('flat:crate', 9, 20))";
    let ran = scratch.run(&["run", "flat", "bad", "--eval", lua]).exits(1).says("went on spawning");
    assert_eq!(ran.stdout.trim(), "true");
}

#[test]
fn timers_wait_for_suspended_code() {
    let handlers = "function Pest:on_init() timer.after(1, 'bad:beat', {}, self) end\n\
                    function Pest:on_tick() if world.tick() <= 50 then error('again') end end\n\
                    Pest['bad:beat'] = function(self) self.state.n += 1 end";
    let scratch = beside_a_bystander(handlers);
    let main = "events.on('world_created', function() timer.after(1, 'bad:ring', { sound = true }) end)\n\
                events.on('bad:ring', function(event) assert(event.sound) storage.rings = (storage.rings or 0) + 1 end)";
    scratch.write("bad/scripts/main.lua", main);
    let lua = "
        local function heard() return { entity.state(1, 'bad:pest').n, test.storage('bad').rings or 0 } end
        entity.spawn('bad:pest', 5, 20)
        for _ = 1, 50 do events.emit('bad:ring') end
        test.step(70)
        test.faults()
        local meanwhile = heard()
        test.reload()
        test.step(5)
        return { meanwhile, heard() }
    ";
    assert_eq!(scratch.eval(&["flat", "bad"], lua), json!([[0, 0], [1, 1]]));
}

#[test]
fn blocks_that_only_answer_messages_keep_their_state_and_not_their_memory() {
    let handlers = "Pest['bad:poke'] = function(self) self.state.n += 1 self.cache = buffer.create(8000) end";
    let scratch = beside_a_bystander(handlers);
    scratch.write("flat/game.json", r#"{ "view": "side", "size": [256, 160] }"#);
    let poke_all = "for y = 0, 159 do for x = 0, 255 do world.send(x, y, 'bad:poke') end test.step(1) end";
    let lua =
        format!("world.fill(0, 0, 255, 159, 'bad:weed') {poke_all} {poke_all} return world.state(3, 0, 'bad:pest').n");
    assert_eq!(scratch.eval(&["flat", "bad"], &lua), 2);
}

#[test]
fn each_contact_is_a_message_of_its_own_that_may_fail_or_end_the_rest() {
    let handlers =
        "local kept = {} function Pest:on_contact(event) table.insert(kept, event) assert(event.other ~= 3, 'ouch')
                        storage.heard = kept if event.other == 4 then entity.remove(self.id) end end";
    let scratch = beside_a_bystander(handlers);
    scratch.write(
        "bad/behaviours/shield.lua",
        "return { on_contact = function(_, event) event.cancelled = event.other == 2 end }",
    );
    for (behaviours, heard) in
        [(json!({ "pest": {} }), json!([2, 3, 4])), (json!({ "shield": {}, "pest": {} }), json!([3, 4]))]
    {
        scratch.write("bad/entities/pest.json", json!({ "body": {}, "behaviours": behaviours }).to_string());
        let lua = "entity.spawn('bad:pest', 5, 20) for _ = 2, 5 do entity.spawn('flat:crate', 5, 20) end test.step(1)
                   local others, faults = {}, test.faults()
                   for index, event in test.storage('bad').heard do others[index] = event.other end
                   return { others, #faults, faults[1].file, faults[1].line }";
        assert_eq!(scratch.eval(&["flat", "bad"], lua), json!([heard, 1, "behaviours/pest.lua", 2]));
    }
}

#[test]
fn a_menu_that_is_too_large_says_so_when_it_is_drawn_or_asked() {
    let cells = r#"{ "type": "row", "length": 15, "template": { "type": "text", "id": "cell", "text": "x" } }"#;
    let menu = format!(r#"{{ "root": {{ "type": "scroll", "height": 99, "length": 15000, "template": {cells} }} }}"#);
    let (scratch, excess) = (Scratch::new(), "`big:table` has more than 200000 elements in its long lists");
    scratch.pack("big", &[("menus/table.json", &menu)]);
    let run = |more: &[&str]| scratch.run(&[&["run", "flat", "big", "--eval", "ui.open('big:table')"], more].concat());
    run(&["--screenshot", "shot.png"]).exits(0).says(excess).says("menus/table.json:1");
    run(&["--eval", "test.text('big:table', 'cell')"]).exits(1).says(excess);
}
