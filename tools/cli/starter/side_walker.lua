-- Walks and jumps as the keys say.
local Walker = { settings = { speed = 7, jump = 14 } }

function Walker:on_tick()
	local direction: number = (if input.held("PACK:right") then 1 else 0) - (if input.held("PACK:left") then 1 else 0)
	local _, rise = entity.velocity(self.id)
	if input.held("PACK:jump") and entity.on_ground(self.id) then
		rise = self.settings.jump
	end
	entity.set_velocity(self.id, direction * self.settings.speed, rise)
end

return Walker
