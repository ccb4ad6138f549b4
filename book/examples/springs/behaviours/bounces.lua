-- Throws whatever stands on the block into the air.
local Bounces = { settings = { speed = 20 } }

function Bounces:on_tick()
	for _, id in entity.near(self.x + 0.5, self.y + 1.5, 0.9) do
		if entity.on_ground(id) then
			local sideways = entity.velocity(id)
			entity.set_velocity(id, sideways, self.settings.speed)
		end
	end
end

return Bounces
