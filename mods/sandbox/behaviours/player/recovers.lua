-- Heals slowly while unhurt, and at once from food.
local clock = require("clock")
local stats = require("@core/stats")

local Recovers = {
	settings = { per_second = 0.2, rest_seconds = 8 },
	state = { rested_at = 0 },
	interval = 1,
}

Recovers["core:damaged"] = function(self: Self)
	self.state.rested_at = clock.after(self.settings.rest_seconds)
end

Recovers["sandbox:eat"] = function(self: Self, meal: { nourishment: number, eaten: boolean? })
	local healed = entity.send(self.id, "core:heal", { amount = meal.nourishment }).healed or 0
	meal.eaten = meal.eaten or healed > 0
end

function Recovers:on_tick(event: { dt: number })
	if clock.passed(self.state.rested_at) and stats.health(self.id) ~= 0 then
		entity.send(
			self.id,
			"core:heal",
			{ amount = stats.get(self.id, "recovery", self.settings.per_second) * event.dt }
		)
	end
end

return Recovers
