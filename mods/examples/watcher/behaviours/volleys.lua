-- Shoots a fan of projectiles at the player. It asks for the stats `shots` and `fire_rate`.
local sandbox = require("@sandbox")
local stats = require("@core/stats")

local Volleys = {
	settings = {
		projectile = { type = "string", id_of = "entity", required = true },
		sound = { type = "string", id_of = "sound", required = true },
		shots = 1,
		speed = 10,
		seconds = 2,
		degrees_apart = 18,
	},
	state = { charge = 0 },
	interval = 0.1,
}

function Volleys:on_tick(event: { dt: number })
	local id, settings, prey = self.id, self.settings, sandbox.prey()
	self.state.charge += stats.get(id, "fire_rate", 1) * event.dt
	if not prey or self.state.charge < settings.seconds then
		return
	end
	self.state.charge = 0
	local x, y = entity.position(id)
	local to_x, to_y = entity.position(prey)
	local shots = math.round(stats.get(id, "shots", settings.shots))
	for shot = 1, shots do
		local angle = math.atan2(to_y - y, to_x - x) + math.rad(settings.degrees_apart) * (shot - (shots + 1) / 2)
		sandbox.shoot(id, settings.projectile, x + math.cos(angle), y + math.sin(angle), settings.speed)
	end
	entity.send(id, "sandbox:gesture", { animation = "attack", towards = to_x })
	sound.play(settings.sound, x, y)
end

return Volleys
