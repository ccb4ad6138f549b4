-- Reads its position and the cell ahead, counts, and sets its velocity.
local Walk = { state = { direction = 1, ticks = 0 } }

function Walk:on_init()
	self.state.direction = math.sign((entity.velocity(self.id)))
end

function Walk:on_tick()
	local state = self.state
	local x, y = entity.position(self.id)
	if world.get(x + state.direction, y) ~= "air" then
		state.direction = -state.direction
	end
	state.ticks += 1
	entity.set_velocity(self.id, 2 * state.direction, 0)
end

return Walk
