-- Goes round the chests, slowly enough for their chunks to unload, and trades coins with each.
local chests = require("chests")

local Carry = { state = { chest = 1, carried = 0 } }

function Carry:on_tick()
	local state = self.state
	if world.tick() % 50 == 0 then
		state.chest = state.chest % #chests + 1
		entity.set_position(self.id, chests[state.chest].x + 2, 5)
	end
	local from, to = self, chests[state.chest]
	if math.random(2) == 1 then
		from, to = to, from
	end
	state.carried += inventory.move(from, to, { item = "vault:coin", count = math.random(9) })
end

return Carry
