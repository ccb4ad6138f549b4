-- Takes exactly one cell's worth of a liquid, from the cell pointed at and those around it.
local pickups = require("pickups")
local player = require("player")

local Scoops = {
	settings = {
		fills = {
			type = "object",
			propertyNames = { id_of = "block" },
			additionalProperties = { type = "string", id_of = "item" },
			required = true,
			description = "The item that each liquid turns it into.",
		},
	},
}

local FULL = 16
local SPREAD = 3

Scoops["sandbox:use"] = function(self: Self, aim: any)
	local x, y = aim.x, aim.y
	local liquid = aim.in_reach and not aim.repeated and world.get(x, y)
	local filled = liquid and self.settings.fills[liquid]
	if not liquid or not filled then
		return
	end
	local cells, volume = world.find_blocks(x - SPREAD, y - 1, x + SPREAD, y, liquid), 0
	for _, cell in cells do
		volume += world.level(cell.x, cell.y)
	end
	if volume < FULL then
		return
	end
	local wanted = FULL
	for index = #cells, 1, -1 do
		local cell = cells[index]
		local level = world.level(cell.x, cell.y)
		world.set_level(cell.x, cell.y, math.max(0, level - wanted))
		wanted = math.max(0, wanted - level)
	end
	player.consume()
	pickups.give(aim.user, { item = filled })
	sound.play("sandbox:splash", x, y)
	aim.cancelled = true
end

return Scoops
