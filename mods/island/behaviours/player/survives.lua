-- Keeps the score: whole days survived.
local castaway = require("castaway")
local clock = require("clock")

local Survives = { state = { seconds = 0, days = 0 }, interval = 1 }

function Survives:on_tick(event: { dt: number })
	local state = self.state
	state.seconds += event.dt
	local days = math.floor(clock.days(state.seconds))
	if days > state.days then
		state.days = days
		storage.best = math.max(storage.best or 0, days)
		sound.play("island:dawn")
	end
end

Survives["core:died"] = function(self: Self, event: { kind: string? })
	storage.ending = { days = self.state.days, cause = event.kind or "unknown" }
	sound.play("island:death")
	castaway.show_ending()
end

return Survives
