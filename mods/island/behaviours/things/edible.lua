-- An item that is eaten when used.
local creatures = require("@island/creatures")

local Edible = { settings = { food = 10, water = 0 } }

Edible["island:use"] = function(self: Self, event: { user: number, cancelled: boolean? })
	local needs, settings = creatures.needs(event.user), self.settings
	if (settings.food > 0 and needs.food < 95) or (settings.water > 0 and needs.water < 95) then
		creatures.feed(event.user, settings.food, settings.water)
		sound.play("island:eat")
		event.cancelled = true
	end
end

return Edible
