-- When it is fully grown, seeds a random neighbouring cell.
local cells = require("@island/cells")
local odds = require("@island/odds")
local plants = require("@island/plants")

local Seeds = {
	settings = {
		seconds = { type = "number", minimum = 30, default = 30, description = "Between two seeds, on average." },
		uphill = {
			type = "number",
			minimum = 0,
			maximum = 1,
			default = 0.5,
			description = "The share that get uphill.",
		},
	},
}

function Seeds:on_random_tick()
	if plants.stock(self.x, self.y) < plants.FULL or not odds.every(self.settings.seconds) then
		return
	end
	local x, y = cells.neighbour(self.x, self.y)
	if world.height(x, y) <= world.height(self.x, self.y) or math.random() < self.settings.uphill then
		plants.sow(world.cover(self.x, self.y), x, y)
	end
end

return Seeds
