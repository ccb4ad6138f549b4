-- Quenches whoever drinks from it.
local creatures = require("@island/creatures")

local Spring = {
	settings = {
		drink = { type = "number", default = 100, description = "The water that an animal gets." },
		sip = { type = "number", default = 20, description = "The water that the player gets from one handful." },
	},
}

Spring["island:drink"] = function(self: Self, event: { user: number })
	creatures.feed(event.user, 0, self.settings.drink)
end

Spring["island:gather"] = function(self: Self, event: { user: number, cancelled: boolean? })
	creatures.feed(event.user, 0, self.settings.sip)
	sound.play("island:drink", self.x, self.y)
	particles.burst(self.x + 0.5, self.y + 0.5, { count = 8, color = "#d8f6ff", speed = 2, seconds = 0.4 })
	event.cancelled = true
end

return Spring
