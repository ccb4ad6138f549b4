-- Plays the animation of an `island:gesture` for a moment, and shows that it has been hit.
local Gestures = {
	settings = {
		seconds = 0.7,
		hurt_sound = { type = "string", id_of = "sound", default = "island:hit" },
	},
}

Gestures["island:gesture"] = function(self: Self, event: { animation: string })
	entity.animate(self.id, event.animation, true)
	timer.after(self.settings.seconds, "island:rest", {}, self)
end

Gestures["core:damaged"] = function(self: Self, event: { ongoing: boolean? })
	if event.ongoing then
		return
	end
	local x, y = entity.position(self.id)
	sound.play(self.settings.hurt_sound, x, y)
	particles.burst(x, y + 0.2, { count = 8, color = "#c9423a", speed = 3, seconds = 0.35 })
	entity.set_look(self.id, { flash = "#ffffffb0" })
	timer.after(0.12, "island:recover", {}, self)
end

Gestures["island:rest"] = function(self: Self)
	entity.animate(self.id, nil)
end

Gestures["island:recover"] = function(self: Self)
	entity.set_look(self.id, { flash = false })
end

return Gestures
