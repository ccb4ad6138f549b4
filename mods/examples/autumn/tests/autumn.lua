local stats = require("@core/stats")
local testing = require("@sandbox/testing")

test.case("monsters hit harder, and animals do not", function()
	testing.stage()
	test.equal(stats.get(entity.spawn("sandbox:zombie", 9, testing.Y + 1), "damage", 4), 5)
	test.equal(stats.get(entity.spawn("sandbox:sheep", -9, testing.Y + 1), "damage", 4), 4)
end)

test.case("a day lasts nine minutes", function()
	local before = world.hour()
	test.step(135)
	test.near(world.hour() - before, 0.1, 0.001)
end)

test.case("apples are commoner and more nourishing", function()
	test.equal(content.get("core:drop_pool", "sandbox:oak_leaves").entries.apple.weight, 12)
	test.equal(content.get("item", "sandbox:apple").behaviours["sandbox:food"].nourishment, 5)
end)

test.case("every sapling is slower, and keeps its own tree", function()
	local birch = content.get("block", "sandbox:birch_sapling").behaviours["sandbox:sapling"]
	test.equal({ birch.chance, birch.structure }, { 0.08, "sandbox:birch_tree" })
end)
