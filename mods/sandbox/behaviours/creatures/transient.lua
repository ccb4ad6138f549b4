-- Leaves the world once the player is far away.
local player = require("player")

local Transient = { settings = { distance = 60 }, interval = 0.5 }

function Transient:on_tick()
	if entity.exists(player.id()) and entity.gap(self.id, player.id()) > self.settings.distance then
		entity.remove(self.id)
	end
end

return Transient
