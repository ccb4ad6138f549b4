-- Strolls about when it has nowhere else to go.
local chance = require("@core/chance")
local steering = require("steering")

local Wanders = {
	settings = { speed = 1.8, distance = 7, chance = 0.35 },
	interval = 1,
	order = 5,
}

function Wanders:on_tick()
	local settings = self.settings
	if not entity.destination(self.id) and math.random() < settings.chance then
		steering.stroll(self.id, chance.side() * chance.between(2, settings.distance), settings.speed)
	end
end

return Wanders
