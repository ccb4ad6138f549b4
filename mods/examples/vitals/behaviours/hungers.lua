-- Food fills the stomach instead of healing, and the stomach slowly empties.
local effects = require("@vitals/effects")
local sandbox = require("@sandbox")
local stats = require("@core/stats")

local Hungers = {
	settings = {
		capacity = {
			type = "number",
			exclusiveMinimum = 0,
			default = 20,
			description = "The nourishment that it holds.",
		},
		seconds = { type = "number", exclusiveMinimum = 0, default = 1000, description = "From full to empty." },
		hungry_at = { type = "number", default = 6, description = "With no more than this left, wounds do not heal." },
	},
	state = { hunger = 0 },
	interval = 1,
	order = -10,
}

function Hungers:digest(amount: number)
	local settings = self.settings
	self.state.hunger = math.clamp(self.state.hunger + amount, 0, settings.capacity)
	local left = if sandbox.is_creative() then math.huge else settings.capacity - self.state.hunger
	self:feel("vitals:hungry", left <= settings.hungry_at)
	self:feel("vitals:starving", left <= 0)
end

function Hungers:feel(effect: string, is_felt: boolean)
	if is_felt then
		effects.apply(self.id, effect)
	else
		effects.cure(self.id, effect)
	end
end

function Hungers:on_tick(event: { dt: number })
	local is_resting = sandbox.is_creative() or stats.health(self.id) == 0
	local rate = stats.get(self.id, "hunger", self.settings.capacity / self.settings.seconds)
	self:digest(if is_resting then 0 else rate * event.dt)
end

Hungers["vitals:digest"] = function(self: Self, event: { amount: number })
	self:digest(event.amount)
end

Hungers["sandbox:eat"] = function(self: Self, meal: { nourishment: number, eaten: boolean, cancelled: boolean? })
	meal.cancelled = true
	meal.eaten = meal.eaten or self.state.hunger >= 1
	if meal.eaten then
		self:digest(-meal.nourishment)
	end
end

Hungers["core:died"] = function(self: Self)
	self.state.hunger = 0
end

return Hungers
