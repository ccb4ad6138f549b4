-- Shows wounds, raises the alarm, and leaves remains.
local effects = require("effects")
local marks = require("player.marks")
local motion = require("@skirmish/motion")
local teams = require("teams")

local Suffers = {
	settings = {
		chips = "#c83030",
		remains = { type = "string", id_of = "entity" },
		death_sound = { type = "string", id_of = "sound" },
		alarm_seconds = { type = "number", default = 20, description = "The calm after which a hit is announced." },
	},
}

Suffers["core:damaged"] = function(self: Self)
	local x, y = entity.position(self.id)
	particles.burst(x, y + 0.3, { color = self.settings.chips, count = 4, speed = 2, gravity = 8, seconds = 0.35 })
	marks.flash_health(self.id)
	if entity.team(self.id) == teams.PLAYER then
		if world.tick() >= (storage.alarm and storage.alarm.calm_at or 0) then
			effects.notify(teams.PLAYER, "We are under attack! Space shows where.", "skirmish:alarm")
		end
		storage.alarm = { x = x, y = y, calm_at = motion.deadline(self.settings.alarm_seconds) }
	end
end

Suffers["core:died"] = function(self: Self, event: { x: number, y: number })
	teams.count(entity.team(self.id), "lost")
	effects.sound(self.settings.death_sound, event.x, event.y)
	particles.burst(event.x, event.y, { color = self.settings.chips, count = 14, radius = entity.size(self.id) / 2 })
	if self.settings.remains then
		local remains = entity.spawn(self.settings.remains, event.x, event.y)
		entity.set_look(remains, { team_color = teams.COLORS[entity.team(self.id)] })
	end
end

return Suffers
