-- At night, sets `island:chases` on a player who has neither fire nor shelter.
local clock = require("clock")
local creatures = require("@island/creatures")
local odds = require("@island/odds")

local Prowls = {
	settings = {
		prey = { type = "string", id_of = "entity", default = "island:castaway" },
		sight = { type = "number", minimum = 0, default = 5 },
		seconds = { type = "number", minimum = 1, default = 8, description = "How long it hesitates, on average." },
		sound = { type = "string", id_of = "sound", default = "island:growl" },
	},
	interval = 1,
	order = -10,
}

function Prowls:on_tick(event: creatures.Urge)
	local settings = self.settings
	if not odds.every(settings.seconds, event.dt) or not clock.is_night() or not creatures.is_adult(self.id) then
		return
	end
	local x, y = entity.position(self.id)
	local target = entity.nearest(x, y, settings.sight, { type = settings.prey })
	if target and creatures.is_exposed(target) then
		sound.play(settings.sound, x, y)
		entity.send(self.id, "island:chase", { target = target })
		event.cancelled = true
	end
end

return Prowls
