local refused = require("refused")

local function overlay_names()
	local names = {}
	for name in sorted_pairs(test.overlays()) do
		table.insert(names, (string.gsub(name, "^.*:", "")))
	end
	return names
end

test.case("overlays are replaced, removed and cleared by name", function()
	for _, name in { "bar1", "bar2", "box", "ghost", "box" } do
		overlay.set(name, { x = 1, y = 2, item = "scene:ground" })
	end
	overlay.remove("ghost")
	test.equal(overlay_names(), { "bar1", "bar2", "box" })
	overlay.clear("bar")
	test.equal(overlay_names(), { "box" })
	overlay.clear()
	test.equal(overlay_names(), {})
end)

test.case("an overlay goes with its entity, or when its time is up", function()
	local id = entity.spawn("scene:pole", 10, 20)
	overlay.set("bar", { entity = id, value = 0.5 })
	overlay.set("damage", { text = "12", seconds = 0.5, rise = 1 })
	entity.remove(id)
	test.step(1)
	test.equal(overlay_names(), { "damage" })
	test.step(31)
	test.equal(overlay_names(), {})
end)

test.case("a bad overlay is refused", function()
	refused("unknown field `colour`", overlay.set, "a", { colour = "#fff" })
	refused("did you mean `scene:flag`", overlay.set, "a", { sprite = "scene:flog" })
	refused("a line needs a `to`", overlay.set, "a", { shape = "line" })
	refused("finite", overlay.set, "a", { x = 0 / 0 })
	test.equal(overlay_names(), {})
end)

test.case("particles fly for a while", function()
	particles.burst(5, 5)
	particles.burst(5, 5, { count = 3, sprite = "scene:flag", seconds = 4 })
	test.equal(test.particles(), 13)
	test.step(60)
	test.equal(test.particles(), 3)
	refused("`count` must be from 0 to 1000", particles.burst, 5, 5, { count = 1e6 })
end)

test.case("a sound plays once, here or everywhere", function()
	sound.play("scene:beep")
	sound.play("scene:beep", 3, 4, { pitch = 2 })
	test.equal((test.sounds()), {
		{ sound = "scene:beep", volume = 1, pitch = 1 },
		{ sound = "scene:beep", x = 3, y = 4, volume = 1, pitch = 2 },
	})
	test.equal((test.sounds()), {})
	refused("both `x` and `y`", sound.play, "scene:beep", 3)
end)

test.case("a loop plays until it is stopped", function()
	sound.loop("wind", "scene:beep", nil, nil, { volume = 0.5 })
	local _, loop = next(select(2, test.sounds()), nil)
	test.equal(loop, { sound = "scene:beep", volume = 0.5, pitch = 1 })
	sound.stop("wind")
	test.equal(select(2, test.sounds()), {})
end)

test.case("nothing that is only seen or heard is part of the state", function()
	local before = test.hash()
	camera.look_at(1, 1)
	overlay.set("a", {})
	particles.burst(1, 1)
	sound.play("scene:beep")
	test.equal(test.hash(), before)
end)
