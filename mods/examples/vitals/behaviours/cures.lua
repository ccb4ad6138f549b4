-- On a food, ends an effect on whoever eats it.
local effects = require("@vitals/effects")

local Cures = { settings = { effect = { type = "string", id_of = "vitals:effect", required = true } } }

Cures["sandbox:eaten"] = function(self: Self, meal: { user: number })
	effects.cure(meal.user, self.settings.effect)
end

Cures["sandbox:describe"] = function(self: Self, event: { lines: { string } })
	table.insert(event.lines, `Cures {effects.get(self.settings.effect).name}`)
end

return Cures
