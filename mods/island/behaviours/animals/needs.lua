-- Hunger and thirst. Each runs down from 100, and hurts once it is at 0.
local creatures = require("@island/creatures")

local Needs = {
	settings = {
		food_seconds = { type = "number", exclusiveMinimum = 0, default = 100, description = "From full to starving." },
		water_seconds = { type = "number", exclusiveMinimum = 0, default = 200, description = "From full to parched." },
		harm = { type = "number", minimum = 0, default = 0.1, description = "Damage a second while either is at 0." },
		least_at_start = { type = "number", minimum = 0, maximum = 100, default = 50 },
	},
	state = { food = 100, water = 100 },
	interval = 2,
	order = -60,
}

function Needs:on_init()
	local least = self.settings.least_at_start
	self.state.food = least + math.random() * (100 - least)
	self.state.water = least + math.random() * (100 - least)
end

function Needs:on_tick(event: { dt: number })
	local state, settings = self.state, self.settings
	state.food = math.max(0, state.food - 100 * event.dt / settings.food_seconds)
	state.water = math.max(0, state.water - 100 * event.dt / settings.water_seconds)
	if state.food == 0 or state.water == 0 then
		creatures.harm(self.id, settings.harm * event.dt, if state.food == 0 then "hunger" else "thirst")
	end
end

Needs["island:feed"] = function(self: Self, event: creatures.Needs)
	self.state.food = math.clamp(self.state.food + event.food, 0, 100)
	self.state.water = math.clamp(self.state.water + event.water, 0, 100)
end

return Needs
