-- Shortens an effect on the entity that has it, or that wears it.
local effects = require("@vitals/effects")

local Resists = {
	settings = {
		effect = { type = "string", id_of = "vitals:effect", required = true },
		share = { type = "number", minimum = 0, maximum = 1, default = 1, description = "At 1 it is immune." },
	},
}

Resists["core:stat"] = function(self: Self, stat: { name: string, value: number })
	if stat.name == self.settings.effect then
		stat.value *= 1 - self.settings.share
	end
end

Resists["sandbox:describe"] = function(self: Self, event: { lines: { string } })
	local name = effects.get(self.settings.effect).name
	table.insert(event.lines, `{name} lasts {math.round(self.settings.share * 100)}% less`)
end

return Resists
