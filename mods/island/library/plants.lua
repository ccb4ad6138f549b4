-- A plant's stock and where it can grow.
--
-- The stock is kept in the block's variant, as the number of portions that are missing. So a new block is a grown plant,
-- its sprite shows the stock with `"pick": "variant"`, and `world.nearest_block` finds food without running any Lua.
local plants = {}

local FULL = 4
local SEEDLING = FULL + 1

plants.FULL = FULL

-- From 0 to `FULL` portions.
function plants.stock(x: number, y: number): number
	return math.max(0, FULL - world.variant(x, y))
end

function plants.set_stock(x: number, y: number, stock: number)
	world.set_variant(x, y, FULL - math.clamp(stock, 0, FULL))
end

function plants.is_seedling(x: number, y: number): boolean
	return world.variant(x, y) >= SEEDLING
end

-- A seedling becomes a bare plant, and any other gains a portion.
function plants.grow(x: number, y: number)
	world.set_variant(x, y, math.clamp(world.variant(x, y) - 1, 0, FULL))
end

-- The cell of the nearest plant with some stock. `match` is an id or a `#tag`.
function plants.nearest(x: number, y: number, radius: number, match: string): (number?, number?)
	return world.nearest_block(x, y, radius, match, { max_variant = FULL - 1 })
end

-- How fast a plant grows on a cell's ground, from 0 to 1. Whichever it has less of, nutrient or water, sets the pace.
function plants.vigour(plant: string, x: number, y: number): number
	local wants = content.get("block", plant).behaviours["island:grows"]
	local ground = world.ground(x, y)
	if not wants or not content.has_tag("block", ground, wants.ground) then
		return 0
	end
	local gives = content.get("block", ground).behaviours["island:fertile"]
	return if gives then math.min(1, gives.nutrient / wants.nutrient, gives.water / wants.water) else 0
end

-- Puts a seedling in a cell, unless it is taken or the plant cannot grow there.
function plants.sow(plant: string, x: number, y: number): boolean
	if world.cover(x, y) ~= "air" or plants.vigour(plant, x, y) == 0 then
		return false
	end
	world.set(x, y, plant)
	world.set_variant(x, y, SEEDLING)
	return true
end

return plants
