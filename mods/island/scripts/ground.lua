-- Digging, raising, planting and building.
local bag = require("bag")
local cells = require("@island/cells")
local drops = require("@core/drops")
local plants = require("@island/plants")

local ground = {}

local HIGHEST = 12
local SIDES = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

-- A block with no `core:drops` gives itself.
local function collect(user: number, block: string, x: number, y: number): boolean
	if not bag.give(user, drops.of("block", block) or { { item = block, count = 1 } }) then
		return false
	end
	sound.play("island:dig", x, y)
	particles.burst(x + 0.5, y + 0.5, { count = 10, item = block, speed = 3, seconds = 0.35 })
	return true
end

-- Liquid runs into a hole beside it, unless someone stands there.
local function flood(x: number, y: number)
	for _, side in SIDES do
		local from_x, from_y = x + side[1], y + side[2]
		if world.height(from_x, from_y) > world.height(x, y) and cells.is_wet(from_x, from_y) then
			if #entity.in_rect(x, y, x + 1, y + 1) == 0 then
				world.raise(x, y, world.ground(from_x, from_y))
			end
			return
		end
	end
end

-- Takes what stands on a cell into the bag.
function ground.clear(user: number, x: number, y: number): boolean
	local cover = world.cover(x, y)
	if cover == "air" then
		return false
	end
	-- A seedling is worth only itself, or planting and uprooting would make wood from nothing.
	local is_seedling = content.has_tag("block", cover, "island:plant") and plants.is_seedling(x, y)
	local taken = if is_seedling then bag.give(user, { { item = cover, count = 1 } }) else collect(user, cover, x, y)
	if taken then
		world.set(x, y, "air")
	end
	return taken
end

-- Takes the top block into the bag. The lowest one stays.
function ground.dig(user: number, x: number, y: number): boolean
	if world.height(x, y) <= 1 or cells.is_wet(x, y) or not collect(user, world.ground(x, y), x, y) then
		return false
	end
	world.lower(x, y)
	flood(x, y)
	return true
end

local function place(block: string, x: number, y: number): boolean
	local definition = content.get("block", block)
	if not definition or world.cover(x, y) ~= "air" then
		return false
	elseif definition.behaviours["island:grows"] then
		return plants.sow(block, x, y)
	elseif definition.cover then
		if cells.is_wet(x, y) or world.would_trap(x, y, block) then
			return false
		end
		world.set(x, y, block)
	elseif cells.is_wet(x, y) then
		world.set(x, y, block)
	elseif world.height(x, y) < HIGHEST then
		world.raise(x, y, block)
	else
		return false
	end
	return true
end

-- Puts an item down on a free cell: a plant is sown, other cover is built, and ground fills water or raises land.
function ground.put(block: string, x: number, y: number): boolean
	local placed = place(block, x, y)
	if placed then
		sound.play("island:place", x, y)
	end
	return placed
end

return ground
