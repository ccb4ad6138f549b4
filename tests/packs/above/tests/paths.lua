test.case("a path holds both ends, and costs its length", function()
	local path, cost, arrives = world.find_path(1.5, 1.5, 3, 2)
	test.equal({ #path, path[1], path[3], arrives }, { 3, { x = 1, y = 1 }, { x = 3, y = 2 }, true })
	test.equal(cost, 1 + math.sqrt(2))
	test.equal(select(2, world.find_path(1, 1, 3, 2, { diagonal = false })), 3)
end)

test.case("a path sees a change at once", function()
	world.fill(10, 0, 10, 63, "above:water")
	test.equal(world.find_path(1, 1, 20, 1), nil)
	test.equal(#world.find_path(1, 1, 20, 1, { moves_on = "both" }), 20)
	world.set(10, 1, "above:soil")
	test.equal(#world.find_path(1, 1, 20, 1, { entity = "above:unit" }), 20)
end)

test.case("a path may stop short", function()
	world.fill(10, 0, 10, 63, "above:tree")
	local path, cost, arrives = world.find_path(1, 1, 20, 1, { closest = true })
	test.equal({ path[#path], cost, arrives }, { { x = 9, y = 1 }, 8, false })
	test.equal(select(3, world.find_path(1, 1, 10, 1, { within = 1 })), true)
end)

test.case("a group gets a path for each who has one", function()
	world.fill(10, 0, 10, 63, "above:tree")
	local paths = world.find_paths({ { x = 1, y = 1 }, { x = 20, y = 1 }, { x = 5, y = 3 } }, 5, 1)
	test.equal({ #paths[1], paths[2], #paths[3] }, { 5, false, 3 })
	test.equal(world.find_paths({}, 5, 1), {})
end)

test.case("a region is captured with its ground, cover and entities", function()
	world.set(1, 2, "above:sand")
	world.set(2, 1, "above:tree")
	entity.spawn("above:unit", 1.5, 2.25)
	test.equal(world.capture(1, 1, 2, 2), {
		key = { ["."] = "air", s = "above:sand", S = "above:soil", t = "above:tree" },
		rows = { "..", ".t" },
		back_rows = { "sS", "SS" },
		spawns = { { entity = "above:unit", at = { 0.5, 1.25 } } },
	})
end)

test.case("a test cannot save a structure", function()
	local _, message = pcall(function()
		world.save_structure("above/structures/a.json", 0, 0, 1, 1)
	end)
	test.equal(string.find(message, "only the console") ~= nil, true)
end)
