-- Whether walls stand between a body and what it reaches for.
local material = require("material")

local sight = {}

-- Just inside a cell's top and bottom, so that what is sunk in a floor or set in a ceiling counts as seen.
local HEIGHTS = { 0.5, 0.99, 0.01 }

local function eye(id: number): (number, number)
	local x, y = entity.position(id)
	local _, height = entity.size(id)
	return x, y + height / 4
end

function sight.reaches_point(id: number, x: number, y: number): boolean
	local from_x, from_y = eye(id)
	return world.raycast(from_x, from_y, x, y) == nil
end

-- A solid block does not hide itself, nor does one part of a door hide another.
function sight.reaches_block(id: number, x: number, y: number, z: number): boolean
	x, y = math.floor(x), math.floor(y)
	local from_x, from_y = eye(id)
	local block = world.get(x, y, z)
	local tall = material.settings(block, "sandbox:tall")
	local parts: number = if tall then tall.height else 1
	for _, height in HEIGHTS do
		local hit = world.raycast(from_x, from_y, x + 0.5, y + height)
		if not hit or (hit.cell_x == x and math.abs(hit.cell_y - y) < parts and world.get(x, hit.cell_y) == block) then
			return true
		end
	end
	return false
end

return sight
