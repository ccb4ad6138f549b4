-- Mends while it has had enough to eat and drink.
local creatures = require("@island/creatures")

local Heals = {
	settings = {
		rate = { type = "number", minimum = 0, default = 0.05, description = "Health a second." },
		above = { type = "number", default = 40, description = "The food and water that it needs to mend." },
	},
	interval = 10,
	order = -50,
}

function Heals:on_tick(event: { dt: number })
	local needs = creatures.needs(self.id)
	if math.min(needs.food, needs.water) > self.settings.above then
		entity.send(self.id, "core:heal", { amount = self.settings.rate * event.dt })
	end
end

return Heals
