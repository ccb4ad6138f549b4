local sandbox = require("@sandbox")
local testing = require("@sandbox/testing")

local Y = testing.Y

local function garden()
	testing.stage()
	world.fill(-20, Y - 1, 20, Y - 1, "sandbox:dirt")
end

test.case("a plant drops when its support goes, and a cactus comes down whole", function()
	garden()
	world.set(8, Y, "sandbox:poppy")
	world.set(12, Y - 1, "sandbox:sand")
	world.fill(12, Y, 12, Y + 2, "sandbox:cactus")
	test.step()
	world.fill(8, Y - 1, 12, Y - 1, "air")
	test.step()
	test.equal({ testing.lying("sandbox:poppy"), testing.lying("sandbox:cactus") }, { 1, 3 })
	test.equal(sandbox.place_block(9, Y - 1, "sandbox:poppy"), false)
end)

test.case("digging a trunk fells its tree and leaves the next one whole", function()
	garden()
	for _, tree in { "oak", "great_oak", "small_oak", "birch", "pine", "tall_pine", "palm" } do
		world.fill(-20, Y, 20, Y + 30, "air")
		world.place("sandbox:oak_tree", -9, Y)
		local standing = world.count_blocks(-20, Y, 20, Y + 30, "#sandbox:leaves")
		world.place(`sandbox:{tree}_tree`, 2, Y)
		local logs = world.count_blocks(-4, Y, 20, Y + 30, "#sandbox:log") + testing.count("#sandbox:log")
		testing.dig(2, Y)
		test.step(40)
		test.equal({ tree, testing.count("#sandbox:log") }, { tree, logs })
		test.equal({ tree, world.count_blocks(-20, Y, 20, Y + 30, "#sandbox:leaves") }, { tree, standing })
	end
end)

test.case("a pillar of logs is no tree", function()
	garden()
	world.fill(2, Y, 2, Y + 3, "sandbox:oak_log")
	testing.dig(2, Y)
	test.equal(world.count_blocks(2, Y, 2, Y + 3, "sandbox:oak_log"), 3)
end)

test.case("with time, saplings and crops grow, grass spreads, and covered grass dies", function()
	garden()
	world.set(-12, Y, "sandbox:oak_sapling")
	world.set(4, Y - 1, "sandbox:farmland")
	world.set(4, Y, "sandbox:wheat_crop")
	world.set(10, Y - 1, "sandbox:grass_block")
	world.set(-3, Y - 2, "sandbox:grass_block")
	testing.wait(40000, function()
		world.set_hour(12)
		return world.get(-12, Y) == "sandbox:oak_log"
			and world.variant(4, Y) == 3
			and world.get(11, Y - 1) == "sandbox:grass_block"
			and world.get(-3, Y - 2) == "sandbox:dirt"
	end)
end)

test.case("a sapling does not grow through a roof", function()
	garden()
	world.set(3, Y, "sandbox:oak_sapling")
	world.set(4, Y + 6, "sandbox:glass")
	test.equal(world.send(3, Y, "sandbox:grow").grew, nil)
	world.set(4, Y + 6, "air")
	test.equal(world.send(3, Y, "sandbox:grow").grew, true)
end)

test.case("wheat is tilled for, sown, fed and reaped", function()
	garden()
	testing.wield("sandbox:seeds")
	testing.use(2, Y)
	test.equal(world.get(2, Y), "air")
	testing.wield("sandbox:hoe")
	testing.use(2, Y - 1)
	testing.wield("sandbox:seeds")
	testing.use(2, Y - 1)
	testing.wield("sandbox:bone", 9)
	for _ = 1, 4 do
		testing.use(2, Y)
		test.step(10)
	end
	test.equal(testing.count("sandbox:bone"), 6)
	testing.dig(2, Y)
	test.step(40)
	test.equal(testing.count("sandbox:wheat"), 1)
	assert(testing.count("sandbox:seeds") >= 1, "no seeds came back")
end)
