local sandbox = require("@sandbox")
local testing = require("@sandbox/testing")

local Y = testing.Y

test.case("a busy night is the same after every save and load", function()
	local player = testing.stage()
	world.set_hour(23)
	for index, creature in content.list("entity", "sandbox:creature") do
		entity.spawn(creature, index * 4 - 18, Y + 2)
	end
	world.set(2, Y, "sandbox:furnace")
	inventory.add({ x = 2, y = Y }, { item = "sandbox:sand", count = 9 })
	inventory.add({ x = 2, y = Y }, "sandbox:coal")
	world.set(15, Y, "sandbox:tnt")
	world.send(15, Y, "sandbox:ignite")
	sandbox.give(player, { item = "sandbox:iron_sword" })
	testing.use(2, Y)
	for _ = 1, 6 do
		test.step(47)
		local before = test.hash()
		test.reload()
		test.equal(test.hash(), before)
	end
	test.equal(inventory.count({ x = 2, y = Y }, "sandbox:glass"), 2)
end)

test.case("common blocks have no handlers to run", function()
	local is_data = { ["sandbox:material"] = true, ["sandbox:sounds"] = true, ["core:drops"] = true }
	for _, name in { "stone", "deep_stone", "dirt", "sand", "water", "coal_ore", "oak_leaves" } do
		for behaviour in content.get("block", `sandbox:{name}`).behaviours do
			assert(is_data[behaviour], `{name} has {behaviour}`)
		end
	end
end)
