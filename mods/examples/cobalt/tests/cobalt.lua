local sandbox = require("@sandbox")
local stats = require("@core/stats")
local testing = require("@sandbox/testing")

local Y = testing.Y

test.case("veins lie in the deep stone, and nowhere higher", function()
	assert(world.count_blocks(-64, 0, 63, 47, "cobalt:ore") > 0, "no cobalt was generated")
	test.equal(world.count_blocks(-64, 56, 63, 95, "cobalt:ore"), 0)
end)

test.case("the ore needs an iron pickaxe", function()
	testing.stage()
	for _, case in { { "sandbox:stone_pickaxe", 0 }, { "sandbox:iron_pickaxe", 1 } } do
		world.set(2, Y, "cobalt:ore")
		testing.wield(case[1])
		testing.dig(2, Y)
		test.step(40)
		test.equal(testing.count("cobalt:ore"), case[2])
	end
end)

test.case("ore is smelted, and the ingots make a pickaxe", function()
	local player = testing.stage()
	local furnace = { x = -2, y = Y }
	world.set(furnace.x, furnace.y, "sandbox:furnace")
	inventory.add(furnace, { item = "cobalt:ore", count = 3 }, "input")
	inventory.add(furnace, { item = "sandbox:coal", count = 3 }, "fuel")
	testing.wait(1300, function()
		return inventory.count(furnace, "cobalt:ingot") == 3
	end)
	inventory.move(furnace, player)
	sandbox.give(player, { item = "sandbox:stick", count = 2 })
	world.set(2, Y, "sandbox:workbench")
	testing.use(2, Y)
	testing.craft("cobalt:pickaxe")
	test.equal(testing.count("cobalt:pickaxe"), 1)
end)

test.case("the armour softens blows, and only the whole suit speeds mining", function()
	local player = testing.stage()
	inventory.set(player, "head", 1, "cobalt:helmet")
	inventory.set(player, "body", 1, "cobalt:chestplate")
	sandbox.give(player, { item = "cobalt:greaves", count = 1 })
	test.equal(stats.get(player, "mining", 1), 1)
	inventory.move(player, player, { item = "cobalt:greaves", from = "main", to = "legs" })
	test.equal(stats.get(player, "mining", 1), 1.5)
	test.near(sandbox.hit(player, { amount = 10, kind = "melee" }), 10 * 0.83 * 0.7 * 0.79)
end)
