local sandbox = require("@sandbox")
local testing = require("@sandbox/testing")

local Y = testing.Y

test.case("digging takes a time that depends on block and tool", function()
	testing.stage()
	for _, trial in
		{
			{ "sandbox:dirt", nil, 30 },
			{ "sandbox:dirt", "sandbox:wooden_pickaxe", 30 },
			{ "sandbox:dirt", "sandbox:wooden_shovel", 15 },
			{ "sandbox:stone", nil, 240 },
			{ "sandbox:stone", "sandbox:wooden_pickaxe", 48 },
			{ "sandbox:stone", "sandbox:diamond_pickaxe", 12 },
		}
	do
		world.set(2, Y, trial[1])
		testing.wield(trial[2])
		test.equal(testing.dig(2, Y), trial[3])
	end
end)

test.case("digging shows cracks and chips, sounds like the block, and starts again after a pause", function()
	testing.stage()
	world.set(2, Y, "sandbox:planks")
	test.point(2.5, Y + 0.5)
	test.sounds()
	testing.hold("sandbox:attack", 50)
	test.equal(test.overlays()["sandbox:cracks"].frame, 3)
	assert(test.particles() > 0, "no chips flew")
	test.equal(test.sounds()[1].sound, "sandbox:dig_wood")
	test.step(5)
	test.equal(testing.dig(2, Y), 72)
end)

test.case("steps sound like the floor", function()
	testing.stage()
	world.fill(-5, Y - 1, 9, Y - 1, "sandbox:snow")
	test.sounds()
	testing.hold("sandbox:right", 40)
	test.equal(test.sounds()[1].sound, "sandbox:step_snow")
end)

test.case("ore drops only to a tool of its tier, and the drop is picked up", function()
	testing.stage()
	for _, trial in { { "sandbox:wooden_pickaxe", 0 }, { "sandbox:stone_pickaxe", 1 } } do
		world.set(2, Y, "sandbox:iron_ore")
		testing.wield(trial[1])
		testing.dig(2, Y)
		test.step(40)
		test.equal(testing.count("sandbox:iron_ore"), trial[2])
	end
end)

test.case("bedrock and what is out of reach stay", function()
	testing.stage()
	world.set(2, Y, "sandbox:bedrock")
	world.set(7, Y, "sandbox:dirt")
	for _, x in { 2, 7 } do
		test.point(x + 0.5, Y + 0.5)
		testing.hold("sandbox:attack", 120)
		assert(world.is_solid(x, Y), "it was dug")
	end
end)

test.case("a tool wears out after exactly its uses", function()
	local player = testing.stage()
	inventory.set(player, "main", 1, { item = "sandbox:wooden_shovel", data = { wear = 88 / 90 } })
	world.fill(2, Y, 3, Y, "sandbox:dirt")
	testing.dig(2, Y)
	test.near(sandbox.held().data.wear, 89 / 90)
	testing.dig(3, Y)
	test.equal(testing.count("sandbox:wooden_shovel"), 0)
end)

test.case("placing needs reach and something to build on, and never traps a body", function()
	testing.stage()
	testing.wield("sandbox:bricks", 5)
	entity.spawn("sandbox:lit_tnt", -2.5, Y + 0.5)
	for _, cell in { { 7, Y }, { 2, Y + 3 }, { 0, Y }, { -3, Y } } do
		testing.use(cell[1], cell[2])
		test.equal(world.get(cell[1], cell[2]), "air")
	end
	testing.use(2, Y)
	test.equal({ world.get(2, Y), testing.count("sandbox:bricks") }, { "sandbox:bricks", 4 })
end)

test.case("with Shift, the back wall is built and dug", function()
	testing.stage()
	testing.wield("sandbox:planks")
	test.press("sandbox:back_wall")
	testing.use(0, Y)
	test.equal({ world.get(0, Y, 0), world.get(0, Y) }, { "sandbox:planks", "air" })
	testing.dig(0, Y, 0)
	test.step(30)
	test.equal(testing.count("sandbox:planks"), 1)
end)

test.case("listeners can refuse a change, and alter drops", function()
	testing.stage()
	events.on("sandbox:place", function(event)
		event.cancelled = true
	end)
	events.on("sandbox:break", function(event)
		event.cancelled = event.x == 9
		event.drops = { { item = "sandbox:diamond", count = 150 } }
	end)
	test.equal(sandbox.place_block(2, Y, "sandbox:dirt"), false)
	test.equal({ sandbox.break_block(9, Y - 1), sandbox.break_block(10, Y - 1) }, { false, true })
	test.equal(testing.lying("sandbox:diamond"), 150)
end)

test.case("a torch gives light, and drops with its wall", function()
	testing.stage()
	world.set_hour(0)
	world.set(4, Y + 2, "sandbox:planks", 0)
	testing.wield("sandbox:torch")
	testing.use(4, Y + 2)
	test.equal(world.light(4, Y + 2), 15)
	world.set(4, Y + 2, "air", 0)
	test.step()
	test.equal(testing.lying("sandbox:torch"), 1)
end)

test.case("a door is two cells that open, shut and break as one", function()
	testing.stage()
	testing.wield("sandbox:door")
	testing.use(2, Y)
	assert(world.is_solid(2, Y) and world.is_solid(2, Y + 1), "the door is not shut")
	testing.use(2, Y + 1)
	assert(not world.is_solid(2, Y) and not world.is_solid(2, Y + 1), "the door did not open")
	testing.stand(2.5, Y)
	testing.use(2, Y)
	test.equal(world.get(2, Y), "sandbox:open_door")
	testing.dig(2, Y + 1)
	test.step(40)
	test.equal({ world.get(2, Y), testing.count("sandbox:door") }, { "air", 1 })
end)

test.case("a bucket moves exactly one cell of water, which hardens lava", function()
	testing.stage()
	world.fill(2, Y - 1, 3, Y - 1, "sandbox:water")
	world.set(-2, Y - 1, "sandbox:lava")
	testing.wield("sandbox:bucket")
	testing.use(2, Y - 1)
	test.equal(world.level(2, Y - 1) + world.level(3, Y - 1), 16)
	test.equal(sandbox.held().item, "sandbox:water_bucket")
	testing.use(-2, Y)
	test.step(30)
	test.equal({ world.get(-2, Y - 1), sandbox.held().item }, { "sandbox:obsidian", "sandbox:bucket" })
end)

test.case("TNT is lit by use, hurts, and sets off other TNT", function()
	testing.stage()
	world.set(4, Y, "sandbox:tnt")
	world.set(9, Y, "sandbox:tnt")
	testing.use(4, Y)
	test.step(150)
	test.equal(world.get(4, Y - 1), "sandbox:stone")
	test.step(100)
	test.equal({ world.get(4, Y - 1), world.get(10, Y - 1) }, { "air", "air" })
	assert(testing.health() < 15, "the blast did not hurt")
end)

test.case("each block resists a blast in its own measure, and obsidian shields what is behind it", function()
	testing.stage()
	local craters = {}
	for index, block in { "sandbox:dirt", "sandbox:stone", "sandbox:bricks", "sandbox:obsidian" } do
		local x = index * 30
		world.fill(x - 8, Y - 8, x + 8, Y + 8, block)
		world.set(x, Y, "air")
		sandbox.explode(x + 0.5, Y + 0.5, 7)
		craters[index] = 17 * 17 - 1 - world.count_blocks(x - 8, Y - 8, x + 8, Y + 8, block)
	end
	assert(
		craters[1] > craters[2] and craters[2] > craters[3] and craters[3] > 0 and craters[4] == 0,
		"the craters are out of order"
	)

	world.fill(2, Y, 2, Y + 9, "sandbox:obsidian")
	world.set(1, Y, "sandbox:glass")
	sandbox.explode(3.5, Y + 0.5, 7)
	test.equal({ world.get(1, Y), testing.health() }, { "sandbox:glass", 20 })
end)

test.case("creative mode flies, digs at once, builds for free and takes no harm", function()
	local player = testing.stage()
	testing.hold("sandbox:creative")
	testing.wield("sandbox:obsidian")
	testing.use(2, Y)
	test.equal(testing.count("sandbox:obsidian"), 1)
	test.equal(testing.dig(2, Y), 1)
	entity.send(player, "core:damage", { amount = 5 })
	test.equal(testing.health(), 20)
	testing.hold("sandbox:fly")
	testing.hold("sandbox:up", 30)
	test.step(90)
	assert(select(2, testing.feet()) > Y + 6, "the player came down")
end)

test.case("creative mode lists every loaded block, and any can be placed, dug and picked up", function()
	testing.stage()
	sandbox.set_creative(true)
	testing.hold("sandbox:inventory")
	local places = {}
	for index, entry in ui.data("sandbox:creative").stock do
		places[entry.item] = index
	end
	for _, block in content.list("block") do
		test.equal(places[block] == nil, content.has_tag("block", block, "sandbox:unlisted"))
	end
	assert(places["sandbox:furnace"] and places["sandbox:door"], "furniture is missing")
	assert(not places["sandbox:lit_furnace"] and not places["sandbox:open_door"], "a block's other state is listed")
	test.type("sandbox:creative", "search", "BLUE t")
	test.step()
	testing.click("sandbox:creative", "stock", { index = 1, button = "right" })
	testing.hold("sandbox:inventory")
	sandbox.set_creative(false)
	testing.use(2, Y)
	test.equal(world.get(2, Y), "sandbox:blue_tiles")
	testing.wield("sandbox:iron_pickaxe")
	testing.dig(2, Y)
	test.step(40)
	test.equal(testing.count("sandbox:blue_tiles"), 1)
end)

test.case("a torch that water or sand displaces drops", function()
	testing.stage()
	world.set(9, Y, "sandbox:torch")
	world.set(-9, Y, "sandbox:torch")
	world.set(9, Y + 2, "sandbox:water")
	world.set(-9, Y + 2, "sandbox:sand")
	test.step(60)
	test.equal({ world.get(-9, Y), testing.lying("sandbox:torch") }, { "sandbox:sand", 2 })
end)
