-- Flies erratically, and swoops at a player whom it sees.
local chance = require("@core/chance")
local combat = require("combat")
local stats = require("@core/stats")
local steering = require("steering")

local Flutters = {
	settings = { speed = 5, range = 10, waver = 1.1 },
	interval = 0.35,
}

function Flutters:on_tick()
	local id, settings = self.id, self.settings
	local speed = stats.get(id, "speed", settings.speed)
	if speed <= 0 then
		return
	end
	local prey = steering.prey_within(id, settings.range)
	local angle = chance.between(-math.pi, math.pi)
	if prey and combat.sees(id, prey) then
		local x, y = entity.position(id)
		local to_x, to_y = entity.position(prey)
		angle = math.atan2(to_y - y, to_x - x) + chance.between(-settings.waver, settings.waver)
	end
	entity.set_velocity(id, math.cos(angle) * speed, math.sin(angle) * speed)
end

return Flutters
