-- Gives up its stock a portion at a time, to an animal that grazes or a player who gathers.
local bag = require("bag")
local creatures = require("@island/creatures")
local plants = require("@island/plants")

local Forage = {
	settings = {
		food = { type = "number", default = 10, description = "What a portion gives to whoever grazes it." },
		water = { type = "number", default = 2, description = "What a portion gives to whoever grazes it." },
		item = { type = "string", id_of = "item", description = "A gathered portion. Without one, the player grazes." },
	},
}

type Visit = { user: number, cancelled: boolean? }

function Forage:graze(event: Visit)
	local stock = plants.stock(self.x, self.y)
	if stock > 0 then
		plants.set_stock(self.x, self.y, stock - 1)
		creatures.feed(event.user, self.settings.food, self.settings.water)
		event.cancelled = true
	end
end

Forage["island:graze"] = Forage.graze

Forage["island:gather"] = function(self: Self, event: Visit)
	local stock, gathered = plants.stock(self.x, self.y), self.settings.item
	if not gathered then
		self:graze(event)
	elseif stock > 0 and bag.give(event.user, { { item = gathered, count = 1 } }) then
		plants.set_stock(self.x, self.y, stock - 1)
		sound.play("island:rustle", self.x, self.y)
		event.cancelled = true
	end
end

return Forage
