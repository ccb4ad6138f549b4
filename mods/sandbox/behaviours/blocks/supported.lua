-- Can be placed only where something holds it, and drops when that goes.
local blocks = require("blocks")
local matching = require("matching")
local material = require("material")
local pickups = require("pickups")
local support = require("support")

local Supported = {
	settings = {
		side = { enum = { "below", "above", "any" }, default = "below", description = "`any` includes the back wall." },
		on = matching.setting("What holds it from below or above. By default, any solid block or platform."),
	},
}

function Supported:on_neighbour()
	if not support.holds(self.x, self.y, self.z, world.get(self.x, self.y, self.z)) then
		blocks.destroy(self.x, self.y, { z = self.z, cause = "support" })
	end
end

-- Liquids and falling blocks take the place of a fragile block without breaking it.
function Supported:on_remove(event: { block: string })
	local successor = material.definition(world.get(self.x, self.y, self.z))
	if material.definition(event.block).fragile and (successor.shape == "liquid" or successor.falls) then
		pickups.scatter(blocks.drops(event.block), self.x + 0.5, self.y + 0.5)
	end
end

return Supported
