-- A well-fed adult has young if there is another adult of its kind near, and room.
local creatures = require("@island/creatures")
local odds = require("@island/odds")

local Breeds = {
	settings = {
		seconds = { type = "number", minimum = 5, default = 130, description = "Between two tries, on average." },
		food = { type = "number", default = 55, description = "How full it must be." },
		cost = { type = "number", minimum = 0, default = 25, description = "The food that a birth takes." },
		mate_range = { type = "number", minimum = 0, default = 16 },
		territory = { type = "number", minimum = 0, default = 2, description = "The radius in which it minds a crowd." },
		crowd = {
			type = "integer",
			minimum = 1,
			default = 8,
			description = "So many others there keep it from breeding.",
		},
	},
	interval = 5,
	order = -50,
}

function Breeds:has_mate_and_room(x: number, y: number): boolean
	local function kin_within(radius: number): { number }
		return entity.find(x, y, radius, { type = entity.type(self.id), except = self.id })
	end
	if #kin_within(self.settings.territory) >= self.settings.crowd then
		return false
	end
	for _, other in kin_within(self.settings.mate_range) do
		if creatures.is_adult(other) then
			return true
		end
	end
	return false
end

function Breeds:on_tick(event: { dt: number })
	local id, settings = self.id, self.settings
	if not odds.every(settings.seconds, event.dt) or creatures.needs(id).food < settings.food then
		return
	end
	local x, y = entity.position(id)
	if creatures.is_adult(id) and self:has_mate_and_room(x, y) then
		creatures.feed(id, -settings.cost, 0)
		local birth = { entity = entity.spawn(entity.type(id), x, y), parent = id }
		entity.send(birth.entity, "island:born", birth)
		events.emit("island:born", birth)
	end
end

return Breeds
