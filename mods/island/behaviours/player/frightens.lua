-- Startles animals while it moves, so a hunter does better to stand and wait.
local creatures = require("@island/creatures")

local Frightens = {
	settings = { radius = 2.5, animals = { type = "string", id_of = "entity", default = "#island:herbivore" } },
	interval = 0.5,
}

function Frightens:on_tick()
	local vx, vy = entity.velocity(self.id)
	if vx ~= 0 or vy ~= 0 then
		creatures.scare(self.id, self.settings.radius, self.settings.animals)
	end
end

return Frightens
