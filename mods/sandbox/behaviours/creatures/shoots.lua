-- Shoots at the player while it sees them.
local clock = require("clock")
local combat = require("combat")
local steering = require("steering")

local Shoots = {
	settings = {
		projectile = { type = "string", id_of = "entity", default = "sandbox:arrow" },
		sound = { type = "string", id_of = "sound", default = "sandbox:bow" },
		speed = 20,
		range = 13,
		seconds = 2.2,
	},
	state = { ready_at = 0 },
	interval = 0.25,
}

function Shoots:on_tick()
	local id, settings = self.id, self.settings
	local prey = clock.passed(self.state.ready_at) and steering.prey_within(id, settings.range)
	if not prey or not combat.sees(id, prey) then
		return
	end
	self.state.ready_at = clock.after(settings.seconds)
	local x, y = entity.position(id)
	local to_x, to_y = entity.position(prey)
	-- It aims as far above as the shot will fall on its way.
	local gravity = content.get("game", "sandbox:game").gravity
		* content.get("entity", settings.projectile).body.gravity
	local fall = gravity * ((to_x - x) / settings.speed) ^ 2 / 2
	combat.shoot(id, settings.projectile, to_x, to_y + fall, settings.speed)
	entity.send(id, "sandbox:gesture", { animation = "attack", towards = to_x, seconds = 0.5 })
	sound.play(settings.sound, x, y)
end

return Shoots
