-- Runs from whatever hurt it, and from a player who comes within `wary` cells.
local chance = require("@core/chance")
local clock = require("clock")
local steering = require("steering")

local Flees = {
	settings = { speed = 5.5, seconds = 5, wary = 0 },
	state = { threat = 0, calm_at = 0 },
	interval = 0.4,
}

local STRIDE = 8

function Flees:fear(threat: number?)
	self.state.threat, self.state.calm_at = threat or 0, clock.after(self.settings.seconds)
end

Flees["core:damaged"] = function(self: Self, event: { source: number? })
	self:fear(event.source)
end

function Flees:on_tick()
	local state = self.state
	local near = self.settings.wary > 0 and steering.prey_within(self.id, self.settings.wary)
	if near then
		self:fear(near)
	end
	if not clock.passed(state.calm_at) and entity.on_ground(self.id) then
		local away = if not entity.exists(state.threat)
			then chance.side()
			elseif entity.position(state.threat) > entity.position(self.id) then -1
			else 1
		steering.stroll(self.id, away * STRIDE, self.settings.speed)
	end
end

return Flees
