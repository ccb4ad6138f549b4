-- Hops about, and towards the player when they are near.
local chance = require("@core/chance")
local stats = require("@core/stats")
local steering = require("steering")

local Hops = {
	settings = { speed = 4, jump = 11, range = 12, chance = 0.12 },
	state = { heading = 0 },
	interval = 0.15,
}

Hops["core:damaged"] = function(self: Self)
	self.state.heading = 0
end

function Hops:on_tick()
	local id, settings, state = self.id, self.settings, self.state
	local vx, vy = entity.velocity(id)
	if not (entity.on_ground(id) or entity.medium(id)) then
		-- A hop that met a wall goes on once it has cleared it.
		entity.set_velocity(id, if vx == 0 then state.heading else vx, vy)
	elseif math.random() < settings.chance then
		local prey = steering.prey_within(id, settings.range)
		local side = if prey then math.sign(entity.position(prey) - entity.position(id)) else chance.side()
		state.heading = side * stats.get(id, "speed", settings.speed)
		entity.set_velocity(id, state.heading, settings.jump * chance.between(0.8, 1.1))
	end
end

return Hops
