-- Whether a block has what holds it up.
local matching = require("matching")
local material = require("material")

local support = {}

local SIDES = { { 0, -1 }, { -1, 0 }, { 1, 0 }, { 0, 1 } }

-- Whether there is a block beside a cell, or in its other layer, that passes a test.
local function touches(x: number, y: number, z: number, passes: (string) -> boolean): boolean
	for _, side in SIDES do
		if passes(world.get(x + side[1], y + side[2], z)) then
			return true
		end
	end
	return passes(world.get(x, y, 1 - z))
end

local function is_firm(block: string): boolean
	local shape = material.definition(block).shape
	return shape == "solid" or shape == "platform"
end

-- Whether a block would stay in a cell, by its `sandbox:supported`.
function support.holds(x: number, y: number, z: number, block: string): boolean
	local needs = material.settings(block, "sandbox:supported")
	if not needs then
		return true
	elseif needs.side == "any" then
		return touches(x, y, z, is_firm)
	end
	local base_y = if needs.side == "above" then y + 1 else y - 1
	local function bears(base: string): boolean
		return if needs.on then matching.block(needs.on, base) else is_firm(base)
	end
	-- What grows in the back layer may be rooted in the ground in front.
	return bears(world.get(x, base_y, z)) or (z == 0 and bears(world.get(x, base_y, 1)))
end

-- Whether there is anything at a cell to build from.
function support.adjoins(x: number, y: number, z: number): boolean
	return touches(x, y, z, material.is_tangible) or (z == 0 and touches(x, y, 1, is_firm))
end

return support
