-- Multiplies stats of the entity that has it, or that wears it.
local Boosts = {
	settings = {
		stats = {
			type = "object",
			additionalProperties = { type = "number", minimum = 0 },
			required = true,
			description = "A factor for each stat, such as `speed`.",
		},
	},
}

Boosts["core:stat"] = function(self: Self, stat: { name: string, value: number })
	stat.value *= self.settings.stats[stat.name] or 1
end

Boosts["sandbox:describe"] = function(self: Self, event: { lines: { string } })
	local factors: { [string]: number } = self.settings.stats
	for name, factor in sorted_pairs(factors) do
		table.insert(event.lines, string.format("%+d%% %s", math.round((factor - 1) * 100), name))
	end
end

return Boosts
