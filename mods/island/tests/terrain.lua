local cells = require("@island/cells")

-- The patch in a column and row of the grid, counted from the north-west.
local function patch(column, row)
	local x, y = 3 + 10 * (column - 1), 33 - 10 * row
	return x, y, x + 9, y + 9
end

local function highest(x1, y1, x2, y2)
	local most = 0
	for x = x1, x2 do
		for y = y1, y2 do
			most = math.max(most, world.height(x, y))
		end
	end
	return most
end

test.case("the island is 36 by 36, round, on stone and ringed by sea", function()
	test.equal({ world.size() }, { 36, 36 })
	for along = 0, 35 do
		for _, cell in { { along, 0 }, { along, 35 }, { 0, along }, { 35, along } } do
			assert(cells.is_wet(cell[1], cell[2]))
		end
	end
	assert(cells.is_wet(4, 4) and cells.is_wet(31, 31), "the coast trims the corners")
	assert(not cells.is_wet(18, 5) and not cells.is_wet(5, 18))
	test.equal(world.get(18, 8, 0), "island:stone")
end)

test.case("its nine biomes lie north row first", function()
	local rows = {
		{ "pasture", "east_west_hills", "pasture" },
		{ "north_south_hills", "lake", "pasture" },
		{ "desert", "pasture", "mountain" },
	}
	for row, names in rows do
		for column, name in names do
			local x1, y1, x2, y2 = patch(column, row)
			test.equal({ world.biome(x1, y1), world.biome(x2, y2) }, { `island:{name}`, `island:{name}` })
		end
	end
end)

test.case("hills, lake and mountain reshape the ground", function()
	test.equal(highest(patch(3, 2)), 2)
	test.equal({ highest(patch(2, 1)), highest(patch(1, 2)) }, { 4, 4 })
	assert(highest(patch(3, 3)) >= 5)
	test.equal(world.ground(18, 18), "island:water")
	test.equal(world.ground(10, 10), "island:sand")
end)

test.case("a pasture starts with 50 grass on low soil, five herbivores and four predators", function()
	-- Each reaches from its patch to the edge of the world.
	for _, area in { { 0, 23, 12, 35 }, { 23, 23, 35, 35 }, { 23, 13, 35, 22 }, { 13, 0, 22, 12 } } do
		local x1, y1, x2, y2 = table.unpack(area)
		local grass = world.find_blocks(x1, y1, x2, y2, "island:grass")
		test.equal(#grass, 50)
		for _, cell in grass do
			assert(world.ground(cell.x, cell.y) == "island:soil" and world.height(cell.x, cell.y) <= 2)
		end
		test.equal(#entity.in_rect(x1, y1, x2 + 1, y2 + 1, { type = "#island:herbivore" }), 5)
		test.equal(#entity.in_rect(x1, y1, x2 + 1, y2 + 1, { type = "#island:predator" }), 4)
	end
	local count = require("@island").count
	test.equal({ count("entity", "island:rabbit"), count("entity", "island:wolf") }, { 20, 16 })
end)

test.case("the mountain starts with two fruit trees no higher than 5", function()
	local trees = world.find_blocks(0, 0, 35, 35, "island:fruit_tree")
	test.equal(#trees, 2)
	for _, cell in trees do
		assert(world.biome(cell.x, cell.y) == "island:mountain" and world.height(cell.x, cell.y) <= 5)
	end
end)

test.case("cactus grows on sand, and seaweed along the shore", function()
	for plant, ground in { ["island:cactus"] = "island:sand", ["island:seaweed"] = "island:shallows" } do
		local found = world.find_blocks(0, 0, 35, 35, plant)
		assert(#found >= 6, plant)
		for _, cell in found do
			test.equal(world.ground(cell.x, cell.y), ground)
		end
	end
end)

test.case("soil and sand have their colours, gifts and costs", function()
	local function facts(id)
		local block = content.get("block", id)
		local gives = block.behaviours["island:fertile"]
		return { string.upper(block.color), gives.nutrient, gives.water, block.walk_cost }
	end
	test.equal(facts("island:soil"), { "#856D4D", 100, 100, 1 })
	test.equal(facts("island:sand"), { "#FFFFA5", 3, 1, 3 })
end)
