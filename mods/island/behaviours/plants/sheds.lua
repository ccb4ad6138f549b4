-- Now and then leaves something on free land beside it: a branch, or driftwood.
local cells = require("@island/cells")
local odds = require("@island/odds")

local Sheds = {
	settings = {
		block = { type = "string", id_of = "block", default = "island:branch" },
		seconds = { type = "number", minimum = 30, default = 200, description = "Between two tries, on average." },
	},
}

function Sheds:on_random_tick()
	if not odds.every(self.settings.seconds) then
		return
	end
	local x, y = cells.neighbour(self.x, self.y)
	if world.cover(x, y) == "air" and content.has_tag("block", world.ground(x, y), "island:land") then
		world.set(x, y, self.settings.block)
	end
end

return Sheds
