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

Tills["sandbox:use"] = function(self, aim: any)
	local x, y, settings = aim.x, aim.y, self.settings
	local block = aim.in_reach and world.get(x, y)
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
