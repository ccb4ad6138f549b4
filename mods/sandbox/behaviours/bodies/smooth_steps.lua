-- A body goes up a step in one tick. This lets its picture catch up over a few.
local SmoothSteps = {
	settings = { cells_per_second = 10 },
	state = { y = 0, lag = 0 },
	order = 10,
}

function SmoothSteps:on_tick(event: { dt: number })
	local state = self.state
	local _, y = entity.position(self.id)
	local rise = y - state.y
	local stepped = if entity.on_ground(self.id) and rise > 0.5 and rise < 1.1 then rise else 0
	local lag = math.clamp(state.lag + stepped - self.settings.cells_per_second * event.dt, 0, 1)
	if lag ~= state.lag then
		entity.set_look(self.id, { offset = { y = -lag } })
	end
	state.y, state.lag = y, lag
end

return SmoothSteps
