-- Sweeps from side to side above the player, and now and then dives to within reach of a sword.
local sandbox = require("@sandbox")
local stats = require("@core/stats")

local Circles = {
	settings = { speed = 6, agility = 3, height = 6, sweep = 8, seconds = 7, dive_seconds = 2 },
	state = { clock = 0 },
	interval = 0.05,
}

function Circles:on_tick(event: { dt: number })
	local settings, prey = self.settings, sandbox.prey()
	local x, y = entity.position(self.id)
	local to_x, to_y = x, y + settings.height
	self.state.clock = (self.state.clock + event.dt) % (settings.seconds + settings.dive_seconds)
	if prey then
		to_x, to_y = entity.position(prey)
		if self.state.clock < settings.seconds then
			to_x += math.sin(self.state.clock / settings.seconds * 2 * math.pi) * settings.sweep
			to_y += settings.height
		end
	end
	local angle = math.atan2(to_y - y, to_x - x)
	local speed = stats.get(self.id, "speed", settings.speed)
	local turn = math.min(1, settings.agility * event.dt)
	local vx, vy = entity.velocity(self.id)
	entity.set_velocity(self.id, vx + (math.cos(angle) * speed - vx) * turn, vy + (math.sin(angle) * speed - vy) * turn)
end

return Circles
