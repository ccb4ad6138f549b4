local arena = require("testing.arena")
local plants = require("@island/plants")

-- Gives a fresh plant with some stock one random tick, many times over, and calls `look` after each.
local function trials(count, plant, stock, look)
	for _ = 1, count do
		world.set(10, 10, plant)
		plants.set_stock(10, 10, stock)
		world.send(10, 10, "random_tick", {})
		look()
	end
end

local function growths(plant, ground)
	world.set(10, 10, ground)
	local grown = 0
	trials(600, plant, 1, function()
		grown += if world.cover(10, 10) == plant then plants.stock(10, 10) - 1 else 0
	end)
	return grown
end

-- How many seedlings come up west of the plant, and east of it.
local function seedlings(count, plant, stock)
	local sides = { [9] = 0, [10] = 0, [11] = 0 }
	trials(count, plant, stock, function()
		for _, cell in world.find_blocks(8, 8, 12, 12, plant, { min_variant = plants.FULL + 1 }) do
			sides[cell.x] += 1
			world.set(cell.x, cell.y, "air")
		end
	end)
	return sides[9], sides[11]
end

test.case("a plant grows at a rate set by the block beneath", function()
	arena.clear()
	test.near(growths("island:grass", "island:soil"), 400, 40)
	test.near(growths("island:grass", "island:sand"), 4, 6)
	test.equal(growths("island:grass", "island:stone"), 0)
	test.near(growths("island:cactus", "island:sand"), 200, 35)
end)

test.case("a seedling grows to full stock as time passes", function()
	arena.clear()
	for x = 5, 30 do
		assert(plants.sow("island:grass", x, 10))
	end
	test.equal(plants.stock(5, 10), 0)
	arena.wait_for(240, "a grown plant", function()
		return world.count_blocks(5, 10, 30, 10, "island:grass", { max_variant = 0 }) > 0
	end)
end)

test.case("stock falls as it is eaten, and picks the plant's frame", function()
	local player = arena.clear()
	for _, plant in content.list("block", "island:plant") do
		test.equal(content.get("sprite", content.get("block", plant).sprite).pick, "variant")
		world.set(10, 10, plant)
		for eaten = 1, plants.FULL do
			assert(world.send(10, 10, "island:graze", { user = player }).cancelled)
			test.equal({ plants.stock(10, 10), world.variant(10, 10) }, { plants.FULL - eaten, eaten })
		end
		assert(not world.send(10, 10, "island:graze", { user = player }).cancelled, "a bare plant gives nothing")
	end
end)

test.case("every plant slows those who cross it", function()
	arena.clear()
	for _, plant in content.list("block", "island:plant") do
		world.set(10, 10, plant)
		assert(world.walk_cost(10, 10) > 1 and not world.is_solid(10, 10), plant)
	end
end)

test.case("only a grown plant seeds", function()
	arena.clear()
	test.equal({ seedlings(100, "island:grass", 2) }, { 0, 0 })
	local west, east = seedlings(100, "island:grass", plants.FULL)
	assert(west > 5 and east > 5)
end)

test.case("it seeds half as often uphill, and as often downhill", function()
	arena.clear()
	world.raise(10, 10)
	for y = 9, 11 do
		world.raise(11, y)
		world.raise(11, y)
	end
	local downhill, uphill = seedlings(2400, "island:grass", plants.FULL)
	test.near(downhill, 900, 75)
	test.near(uphill, 450, 60)
end)

test.case("it never seeds a taken cell, or water", function()
	arena.clear()
	world.fill(9, 9, 9, 11, "island:boulder")
	world.set(11, 9, "island:water")
	world.set(11, 10, "island:shallows")
	world.set(11, 11, "island:sea")
	test.equal({ seedlings(200, "island:grass", plants.FULL) }, { 0, 0 })
	test.equal(world.count_blocks(9, 9, 9, 11, "island:boulder"), 3)
end)

test.case("seaweed seeds the shallows, and never land", function()
	arena.clear()
	world.fill(10, 9, 11, 11, "island:shallows")
	local on_land, in_water = seedlings(600, "island:seaweed", plants.FULL)
	assert(on_land == 0 and in_water > 0)
end)

test.case("a seedling on poor ground mostly withers", function()
	arena.clear()
	world.fill(1, 10, 30, 10, "island:sand")
	for x = 1, 30 do
		assert(plants.sow("island:grass", x, 10))
		for _ = 1, 40 do
			world.send(x, 10, "random_tick", {})
		end
	end
	assert(world.count_blocks(1, 10, 30, 10, "island:grass") < 6)
end)

test.case("a tree sheds branches", function()
	arena.clear()
	trials(100, "island:fruit_tree", 0, function() end)
	assert(world.count_blocks(9, 9, 11, 11, "island:branch") > 0)
end)
