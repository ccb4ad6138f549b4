-- On a weapon or a creature, gives an effect to what it hurts. On a food, to whoever eats it.
local effects = require("@vitals/effects")

local Inflicts = {
	settings = {
		effect = { type = "string", id_of = "vitals:effect", required = true },
		seconds = { type = "number", exclusiveMinimum = 0, description = "In place of the effect's own." },
	},
}

Inflicts["sandbox:struck"] = function(self: Self, strike: { target: number, source: number? })
	effects.apply(strike.target, self.settings.effect, { seconds = self.settings.seconds, source = strike.source })
end

Inflicts["sandbox:eaten"] = function(self: Self, meal: { user: number })
	effects.apply(meal.user, self.settings.effect, { seconds = self.settings.seconds })
end

Inflicts["sandbox:describe"] = function(self: Self, event: { lines: { string } })
	local effect = effects.get(self.settings.effect)
	table.insert(event.lines, `{effect.name} for {self.settings.seconds or effect.seconds} s`)
end

return Inflicts
