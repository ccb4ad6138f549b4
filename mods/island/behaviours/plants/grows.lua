-- Gains stock at a rate set by the ground beneath.
local odds = require("@island/odds")
local plants = require("@island/plants")

local Grows = {
	settings = {
		ground = {
			type = "string",
			id_of = "tag",
			default = "island:land",
			description = "The ground that it roots in.",
		},
		nutrient = { type = "number", exclusiveMinimum = 0, default = 100, description = "Wanted for full speed." },
		water = { type = "number", exclusiveMinimum = 0, default = 100, description = "Wanted for full speed." },
		seconds = { type = "number", minimum = 30, default = 45, description = "For one portion, at full speed." },
	},
}

function Grows:on_random_tick()
	local x, y = self.x, self.y
	if plants.stock(x, y) == plants.FULL or not odds.every(self.settings.seconds) then
		return
	end
	if math.random() < plants.vigour(world.cover(x, y), x, y) then
		plants.grow(x, y)
	end
end

return Grows
