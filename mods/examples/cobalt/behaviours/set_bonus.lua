-- Multiplies a stat of a wearer who has the whole set on. Give it to one piece, or it counts once for each.
local SetBonus = {
	settings = {
		tag = { type = "string", id_of = "tag", required = true, description = "What the set's pieces carry." },
		stat = { type = "string", required = true },
		factor = 1.25,
		pieces = 3,
	},
}

local WORN = { "head", "body", "legs", "charm" }

local function count_worn(wearer: number, tag: string): number
	local count = 0
	for _, name in WORN do
		count += inventory.count(wearer, `#{tag}`, name)
	end
	return count
end

SetBonus["core:stat"] = function(self: Self, stat: { name: string, value: number, wearer: number })
	local settings = self.settings
	if stat.name == settings.stat and count_worn(stat.wearer, settings.tag) >= settings.pieces then
		stat.value *= settings.factor
	end
end

SetBonus["sandbox:describe"] = function(self: Self, event: { lines: { string } })
	local percent = math.round((self.settings.factor - 1) * 100)
	table.insert(event.lines, string.format("Full set: %+d%% %s", percent, self.settings.stat))
end

return SetBonus
