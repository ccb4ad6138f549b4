-- Runs from whatever startles or hurts it.
local cells = require("@island/cells")
local creatures = require("@island/creatures")

local Flees = {
	settings = { speed = 4.2, distance = 4, seconds = 2 },
	state = { calm_at = 0 },
	interval = 1,
	order = -40,
}

-- Straight away if it can, and to one side if water is in the way.
local TURNS = { 0, 0.8, -0.8, 1.6, -1.6 }

function Flees:run_from(from_x: number, from_y: number)
	local id, settings = self.id, self.settings
	local x, y = entity.position(id)
	local away = math.atan2(y - from_y, x - from_x)
	for _, turn in TURNS do
		local to_x, to_y = x + math.cos(away + turn) * settings.distance, y + math.sin(away + turn) * settings.distance
		if world.contains(to_x, to_y) and cells.is_wet(to_x, to_y) == cells.is_wet(x, y) then
			self.state.calm_at = creatures.deadline(settings.seconds)
			entity.go_to(id, to_x, to_y, { speed = settings.speed })
			return
		end
	end
end

Flees["island:scare"] = function(self: Self, event: { x: number, y: number })
	self:run_from(event.x, event.y)
end

Flees["core:damaged"] = function(self: Self, event: { source: number? })
	if event.source and entity.exists(event.source) then
		self:run_from(entity.position(event.source))
	end
end

function Flees:on_tick(event: creatures.Urge)
	if world.tick() < self.state.calm_at then
		event.cancelled = true
	end
end

return Flees
