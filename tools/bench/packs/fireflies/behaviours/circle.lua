-- Flies in a circle, out of step with the others.
local Circle = { settings = { speed = 4 } }

function Circle:on_tick(event: { dt: number })
	local x, y = entity.position(self.id)
	local heading, stride = self.id + world.tick() * event.dt, self.settings.speed * event.dt
	entity.set_position(self.id, x + math.cos(heading) * stride, y + math.sin(heading) * stride)
end

return Circle
