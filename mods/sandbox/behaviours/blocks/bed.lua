-- Becomes the player's home when used, and passes the night unless monsters are near.
local hud = require("hud")

local Bed = { settings = { bedtime = 18, morning = 6, safe_distance = 10 } }

Bed["sandbox:use"] = function(self: Self, aim: any)
	local settings, hour = self.settings, world.hour()
	aim.cancelled = true
	storage.bed = { x = self.x, y = self.y }
	if hour >= settings.morning and hour < settings.bedtime then
		hud.notify("This is now your home")
	elseif entity.nearest(self.x, self.y, settings.safe_distance, { type = "#sandbox:monster" }) then
		hud.notify("You cannot sleep with monsters near")
	else
		world.set_hour(settings.morning)
		hud.notify("You sleep until dawn")
	end
end

return Bed
