-- Loses warmth in the open at night, and is hurt once it has none. A fire or a shelter also keeps hunters off.
local clock = require("clock")
local creatures = require("@island/creatures")

local Chills = {
	settings = {
		cold_seconds = { type = "number", exclusiveMinimum = 0, default = 60, description = "From warm to freezing." },
		warm_seconds = { type = "number", exclusiveMinimum = 0, default = 15, description = "From freezing to warm." },
		harm = { type = "number", minimum = 0, default = 0.2, description = "Damage a second while freezing." },
		fire_range = 4,
	},
	state = { warmth = 100 },
	interval = 1,
}

function Chills:is_covered(): boolean
	local x, y = entity.position(self.id)
	return content.has_tag("block", world.get(x, y), "island:shelter")
		or world.nearest_block(x, y, self.settings.fire_range, "#island:fire") ~= nil
end

function Chills:on_tick(event: { dt: number })
	local state, settings = self.state, self.settings
	local seconds = if clock.is_night() and not self:is_covered() then -settings.cold_seconds else settings.warm_seconds
	state.warmth = math.clamp(state.warmth + 100 * event.dt / seconds, 0, 100)
	if state.warmth == 0 then
		creatures.harm(self.id, settings.harm * event.dt, "cold")
	end
end

Chills["island:notice"] = function(self: Self, event: { cancelled: boolean? })
	event.cancelled = self:is_covered()
end

return Chills
