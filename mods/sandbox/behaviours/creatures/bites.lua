-- Hurts the player on touch.
local clock = require("clock")
local combat = require("combat")
local player = require("player")
local stats = require("@core/stats")

local Bites = {
	settings = { damage = 3, knockback = 8, seconds = 1, reach = 0.15 },
	state = { ready_at = 0 },
	interval = 0.1,
}

function Bites:on_tick()
	local settings, prey = self.settings, player.prey()
	if prey and clock.passed(self.state.ready_at) and entity.gap(self.id, prey) <= settings.reach then
		self.state.ready_at = clock.after(settings.seconds)
		entity.send(self.id, "sandbox:gesture", { animation = "attack", towards = (entity.position(prey)) })
		local amount = stats.get(self.id, "damage", settings.damage)
		combat.hit(prey, { amount = amount, source = self.id, kind = "melee", knockback = settings.knockback })
	end
end

return Bites
