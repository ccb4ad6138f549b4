-- Eats from the nearest plant that has stock, when it is hungry or has found nothing to drink.
local creatures = require("@island/creatures")
local plants = require("@island/plants")

local Grazes = {
	settings = {
		speed = 2.5,
		plants = { type = "string", id_of = "block", default = "#island:fodder" },
		below = { type = "number", default = 80, description = "The food level at which it eats." },
		parched = { type = "number", default = 15, description = "The water level at which it eats for the moisture." },
		range = { type = "number", minimum = 0, maximum = 256, default = 8 },
		patience = { type = "number", default = 3, description = "Seconds that it waits after finding no way." },
	},
	state = { looks_at = 0 },
	interval = 1,
	order = -10,
}

-- Far enough to reach seaweed from the shore.
local REACH = 1.1

function Grazes:on_tick(event: creatures.Urge)
	local id, settings = self.id, self.settings
	local needs = creatures.needs(id)
	if (needs.food >= settings.below and needs.water >= settings.parched) or world.tick() < self.state.looks_at then
		return
	end
	local x, y = entity.position(id)
	local plant_x, plant_y = plants.nearest(x, y, settings.range, settings.plants)
	if not plant_x or not plant_y then
		return
	end
	event.cancelled = true
	if creatures.approach(id, plant_x, plant_y, REACH, settings.speed) then
		world.send(plant_x, plant_y, "island:graze", { user = id })
		creatures.gesture(id, "eat")
	end
end

-- It wanders meanwhile, so another plant may then be the nearest.
function Grazes:on_failed()
	self.state.looks_at = creatures.deadline(self.settings.patience)
end

return Grazes
