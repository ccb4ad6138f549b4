-- Flashes, cries out and loses its stride when hurt.
local clock = require("clock")

local Flinches = {
	settings = {
		sound = { type = "string", id_of = "sound", default = "sandbox:hit" },
		stun_seconds = 0.35,
		shake = 0,
	},
	state = { steady_at = 0 },
}

Flinches["core:damaged"] = function(self: Self, event: { dealt: number, killed: boolean, ongoing: boolean? })
	local settings = self.settings
	local x, y = entity.position(self.id)
	sound.play(settings.sound, x, y)
	entity.set_look(self.id, { flash = "#ff4030b0" })
	timer.after(0.12, "sandbox:end_flash", {}, self)
	if settings.shake > 0 then
		camera.shake(settings.shake, 0.2)
	end
	local sprite = content.get("entity", entity.type(self.id)).sprite
	particles.burst(x, y, { sprite = sprite, count = if event.killed then 30 else 5, vy = 3 })
	if not event.ongoing then
		self.state.steady_at = clock.after(settings.stun_seconds)
		local text = `{math.max(1, math.round(event.dealt))}`
		overlay.set(`hurt {self.id}`, { text = text, x = x, y = y + 1, color = "#ffd166", rise = 1.5, seconds = 0.7 })
	end
end

Flinches["sandbox:end_flash"] = function(self: Self)
	entity.set_look(self.id, { flash = false })
end

Flinches["core:stat"] = function(self: Self, stat: { name: string, value: number })
	if stat.name == "speed" and not clock.passed(self.state.steady_at) then
		stat.value = 0
	end
end

return Flinches
