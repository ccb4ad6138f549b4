-- Follows the player by walking, jumping and dropping. With `keeps_away`, it stops at that distance while it sees them.
local combat = require("combat")
local steering = require("steering")

local Hunts = {
	settings = {
		speed = 3.2,
		range = 26,
		jump = { type = "integer", minimum = 0, maximum = 16, default = 2 },
		keeps_away = 0,
	},
	state = { chasing = false },
	interval = 0.4,
}

function Hunts:on_tick()
	local id, settings = self.id, self.settings
	local prey = steering.prey_within(id, settings.range)
	local is_close_enough = prey ~= nil and entity.gap(id, prey) < settings.keeps_away and combat.sees(id, prey)
	if prey and not is_close_enough then
		steering.chase(id, prey, settings.speed, settings.jump)
		self.state.chasing = true
	elseif self.state.chasing then
		self.state.chasing = false
		entity.stop(id)
	end
end

return Hunts
