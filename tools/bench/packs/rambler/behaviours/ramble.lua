-- Strides east, and leaves a mark in the sky at every step so that each chunk there has to be saved.
local Ramble = { settings = { stride = 4 } }

function Ramble:on_tick()
	local x = entity.position(self.id) + self.settings.stride
	entity.set_position(self.id, x, world.height(x, 0))
	world.set(x, 250, "sandbox:stone", 0)
end

return Ramble
