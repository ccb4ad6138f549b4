//! What `check` finds in Lua.

use super::*;

#[test]
fn syntax_and_load_errors() {
    let files = [
        ("behaviours/syntax.lua", "return {\n\tspeed = = 2,\n}"),
        ("behaviours/eager.lua", "world.get(0, 0)\nreturn {}"),
        ("behaviours/misspelt.lua", "local limit = mth.huge\nreturn {}"),
        ("behaviours/table.lua", "return { settings = { home = { x = 1 } } }"),
        ("behaviours/nothing.lua", "local a = 1"),
        ("blocks/a.json", r#"{ "behaviours": { "syntax": { "speed": 1 } } }"#),
    ];
    snapshot("lua_load", Scratch::new().pack("p", &files), &["flat", "p"]);
}

const MISTAKES: &str = r#"local Hop = {}

function Hop:on_tick()
	local speed = 2
	do
		local hidden = 1
	end
	entity.set_velocity(self.id, sped, hidden)
	world.sett(0, 0, math.flor(speed))
	world.set(0, 0, "flat:gruond")
	entity.spawn(
		'crate',
		entity.position(self.id)
	)
	print(content.get("blok", "flat:ground"), content.get("block", "flat:grund"))
	test.step(1)
end

return Hop"#;

#[test]
fn unknown_names_fail_a_check_but_do_not_stop_a_game() {
    let scratch = Scratch::new();
    snapshot("lua_lints", scratch.pack("p", &[("behaviours/hop.lua", MISTAKES)]), &["flat", "p"]);
    scratch.run(&["run", "flat", "p"]).exits(0).says("warning[unknown-global]");
}

#[test]
fn sound_code_is_left_alone() {
    let code = r#"type Point = { x: number, missing: Unknown? }
shared_count = 0
local function place<T>(world: any, name: string, ...: T): Point
	world.anything("not:an_id")
	return { x = 1, nothing = `{name} {shared_count}` } :: any
end
local function later(name)
	-- wrold.get(0, 0)
	world.set(0, 0, "flat:" .. name)
	world.set(0, 0, "air")
	world.set(0, 0, "extra:gem")
	storage.anything = string.format("%s", ("x"):upper())
	for key in sorted_pairs(_G) do
		print(key, table.unpack({ 1.5, true }), require("@extra"), bit32.band(1, 2))
	end
	return pcall(function() world.set(0, 0, "on:purpose") end)
end
return { place = place, later = later }"#;
    let manifest = manifest("p", r#""depends": { "flat": "*" }, "optional": { "extra": "*" }"#);
    let scratch = Scratch::new();
    scratch
        .pack("p", &[("pack.json", &manifest), ("scripts/main.lua", code)])
        .run(&["check", "flat", "p", "--deny-warnings"])
        .exits(0);
}

#[test]
fn the_packs_of_this_repository_pass() {
    for packs in ["mods", "tests/packs"] {
        let path = crate::support::repository(packs);
        Scratch::empty().run(&["check", path.to_str().unwrap(), "--deny-warnings"]).exits(0);
    }
}

#[test]
fn a_global_that_a_library_probes_for_is_only_a_warning() {
    let library = "return function(f) if setfenv then setfenv(f, {}) end end";
    Scratch::new()
        .pack("p", &[("library/old.lua", library)])
        .run(&["check", "flat", "p"])
        .exits(0)
        .says("warning[unknown-global]");
}
