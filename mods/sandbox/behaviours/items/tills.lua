-- Turns open soil into farmland.
local matching = require("matching")
local material = require("material")
local wear = require("wear")

local Tills = {
	settings = {
		soil = matching.setting("The blocks that it works on."),
		into = { type = "string", id_of = "block", default = "sandbox:farmland" },
	},
}

type Aim = { x: number, y: number, in_reach: boolean, cancelled: boolean? }

Tills["sandbox:use"] = function(self: Self, aim: Aim)
	local x, y = aim.x, aim.y
	local settings: { soil: any, into: string } = self.settings
	local block = if aim.in_reach then world.get(x, y) else nil
	if
		block
		and block ~= settings.into
		and matching.block(settings.soil or {}, block)
		and not world.is_solid(x, y + 1)
	then
		world.set(x, y, settings.into)
		material.play(block, "dig", x, y)
		wear.held()
		aim.cancelled = true
	end
end

return Tills
