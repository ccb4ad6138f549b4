-- A liquid that hardens where another touches it.
local Quenches = {
	settings = {
		full = {
			type = "string",
			id_of = "block",
			default = "sandbox:obsidian",
			description = "What a full cell becomes.",
		},
		shallow = { type = "string", id_of = "block", default = "sandbox:cobblestone" },
	},
}

local FULL = 16

function Quenches:on_mix()
	local x, y = self.x, self.y
	world.set(x, y, if world.level(x, y) == FULL then self.settings.full else self.settings.shallow)
	particles.burst(x + 0.5, y + 1, { color = "#e8e8f0", count = 5, gravity = -5, speed = 1, size = 0.25 })
end

return Quenches
