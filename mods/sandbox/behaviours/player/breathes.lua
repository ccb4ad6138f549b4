-- Runs out of air under a liquid, and then drowns.
local Breathes = {
	settings = { seconds = 15, damage_per_second = 4 },
	state = { held = 0 },
	interval = 0.5,
}

function Breathes:on_tick(event: { dt: number })
	local state, settings = self.state, self.settings
	local _, depth = entity.medium(self.id)
	if depth < 0.95 then
		state.held = math.max(0, state.held - 5 * event.dt)
	elseif state.held < settings.seconds then
		local x, y = entity.position(self.id)
		state.held += event.dt
		particles.burst(x, y + 0.6, { color = "#d8f0ff", count = 2, speed = 0.6, gravity = -4 })
	else
		entity.send(
			self.id,
			"core:damage",
			{ amount = settings.damage_per_second * event.dt, kind = "drowning", ongoing = true }
		)
	end
end

return Breathes
