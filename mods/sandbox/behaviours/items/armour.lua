-- While worn, takes a share off blows. Falls, drowning and the like go through it.
local Armour = {
	settings = { protection = { type = "number", minimum = 0, maximum = 1, default = 0.1, description = "The share." } },
}

Armour["core:damage"] = function(self: Self, event: any)
	if not event.ongoing and event.kind ~= "fall" then
		event.amount *= 1 - self.settings.protection
		event.absorbed = true
	end
end

Armour["sandbox:describe"] = function(self: Self, event: { lines: { string } })
	table.insert(event.lines, `Stops {math.round(self.settings.protection * 100)}% of damage`)
end

return Armour
