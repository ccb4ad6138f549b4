-- Keeps the player in the world when they die, and brings them back at home with all that they carried.
local player = require("player")
local screen = require("screen")

local Respawns = {
	settings = { clearing = { type = "number", default = 20, description = "How far round home monsters leave." } },
	order = 100,
}

local MENU = "sandbox:death"

Respawns["core:died"] = function(self: Self, event: any)
	event.cancelled = true
	screen.close()
	entity.set_look(self.id, { hidden = true })
	sound.play("sandbox:death")
	events.emit(
		"sandbox:player_died",
		{ player = self.id, x = event.x, y = event.y, source = event.source, kind = event.kind }
	)
end

Respawns["sandbox:respawn"] = function(self: Self)
	local x, y = player.home()
	for _, monster in entity.find(x, y, self.settings.clearing, { type = "#sandbox:monster" }) do
		if entity.state(monster, "sandbox:transient") then
			entity.remove(monster)
		end
	end
	entity.set_position(self.id, x, y)
	entity.set_velocity(self.id, 0, 0)
	entity.set_look(self.id, { hidden = false })
	entity.send(self.id, "core:heal", { amount = 1e9 })
	events.emit("sandbox:player_respawned", { player = self.id })
end

function Respawns.on_tick()
	if player.active() then
		ui.close(MENU)
	elseif not ui.is_open(MENU) then
		ui.open(MENU)
	end
end

return Respawns
