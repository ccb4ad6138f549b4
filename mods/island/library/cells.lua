-- Small questions about cells.
local cells = {}

local AROUND = { { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } }

-- Whether the top of the ground is liquid, whatever grows on it.
function cells.is_wet(x: number, y: number): boolean
	local ground = content.get("block", world.ground(x, y))
	return ground ~= nil and ground.shape == "liquid"
end

-- One of the eight cells around a cell, at random.
function cells.neighbour(x: number, y: number): (number, number)
	local step = AROUND[math.random(#AROUND)]
	return x + step[1], y + step[2]
end

-- The width and height of the world.
function cells.size(): (number, number)
	local width, height = world.size()
	assert(width and height, "the island needs a world that is not endless")
	return width, height
end

return cells
