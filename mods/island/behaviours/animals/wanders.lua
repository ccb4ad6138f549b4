-- Strolls about when it has nothing better to do.
local odds = require("@island/odds")

local Wanders = {
	settings = {
		speed = 1.8,
		range = 5,
		seconds = { type = "number", minimum = 1, default = 4, description = "How long it rests, on average." },
	},
	interval = 1,
}

function Wanders:on_tick(event: { dt: number })
	local id, settings = self.id, self.settings
	if not odds.every(settings.seconds, event.dt) or entity.destination(id) then
		return
	end
	local x, y = entity.position(id)
	x += (2 * math.random() - 1) * settings.range
	y += (2 * math.random() - 1) * settings.range
	if world.contains(x, y) then
		entity.go_to(id, x, y, { speed = settings.speed })
	end
end

return Wanders
