-- Lists its neighbours, and paces to and fro so that their density holds.
local Watch = { state = { ticks = 0, seen = 0 } }

function Watch:on_tick()
	local state = self.state
	local x, y = entity.position(self.id)
	state.seen += #entity.near(x, y, 8)
	state.ticks += 1
	if state.ticks % 10 == 0 then
		entity.set_velocity(self.id, -entity.velocity(self.id), 0)
	end
end

return Watch
