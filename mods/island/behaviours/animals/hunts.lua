-- Picks prey for `island:chases`. The chance grows with the number of pairs in sight, so herds are thinned and
-- stragglers are left alone. That is what keeps predators from eating themselves out of food.
local creatures = require("@island/creatures")

local Hunts = {
	settings = {
		prey = { type = "string", id_of = "entity", default = "#island:herbivore" },
		sight = { type = "number", minimum = 0, default = 6 },
		herd = {
			type = "number",
			exclusiveMinimum = 0,
			default = 34,
			description = "About so many in sight set it off.",
		},
		below = { type = "number", default = 99, description = "The food level at which it may hunt." },
		starving = {
			type = "number",
			default = 15,
			description = "The food or water level at which it chases any prey.",
		},
	},
	interval = 1,
	order = -10,
}

function Hunts:on_tick(event: creatures.Urge)
	local id, settings = self.id, self.settings
	local needs = creatures.needs(id)
	if needs.food >= settings.below then
		return
	end
	local x, y = entity.position(id)
	local prey = entity.find(x, y, settings.sight, { type = settings.prey, except = id })
	local is_starving = math.min(needs.food, needs.water) < settings.starving
	if #prey > 0 and (is_starving or math.random() < #prey * (#prey - 1) / settings.herd ^ 2) then
		entity.send(id, "island:chase", { target = prey[1] })
		event.cancelled = true
	end
end

return Hunts
