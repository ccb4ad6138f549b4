-- Moves as the player steers. The engine divides the speed by the walk cost.
local Walks = { settings = { speed = 6, stride = 0.3 }, state = { since_step = 0 } }

local function axis(less: string, more: string): number
	return (if input.held(more) then 1 else 0) - (if input.held(less) then 1 else 0)
end

function Walks:on_tick(event: { dt: number })
	local x, y = axis("island:west", "island:east"), axis("island:south", "island:north")
	local speed = self.settings.speed / math.max(1, math.sqrt(x * x + y * y))
	entity.set_velocity(self.id, x * speed, y * speed)
	if x == 0 and y == 0 then
		return
	end
	entity.set_look(self.id, { facing = math.atan2(y, x) })
	self.state.since_step += event.dt
	if self.state.since_step >= self.settings.stride then
		self.state.since_step = 0
		sound.play("island:step")
	end
end

return Walks
