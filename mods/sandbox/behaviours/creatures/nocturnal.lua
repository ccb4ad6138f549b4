-- Burns in full daylight.
local sky = require("sky")

local Nocturnal = { settings = { damage_per_second = 3, from_hour = 7, to_hour = 17 }, interval = 1 }

function Nocturnal:on_tick(event: { dt: number })
	local settings, hour = self.settings, world.hour()
	local x, y = entity.position(self.id)
	if hour >= settings.from_hour and hour < settings.to_hour and sky.surface(x) <= y then
		particles.burst(x, y, { color = "#ff9c40", glow = true, gravity = -6, speed = 1.5, radius = 0.6 })
		entity.send(
			self.id,
			"core:damage",
			{ amount = settings.damage_per_second * event.dt, kind = "sun", ongoing = true }
		)
	end
end

return Nocturnal
