-- Puts every pack's maps, factions and strengths into the set-up menu.
local choices = require("choices")

local maps, map_ids = choices.of("skirmish:map")
local cases = {}
for name, id in map_ids do
	local map = content.get("skirmish:map", id)
	local rows: { string }? = map.rows
	local size = if rows then { #rows[1], #rows } else map.size
	cases[name] = { ["/size"] = { size[1], size[2] }, ["/generator/settings/map"] = id }
end

local factions = choices.of("skirmish:faction")
local strengths = choices.of("skirmish:strength")
content.patch({
	kind = "game",
	target = "skirmish",
	merge = {
		options = {
			map = { enum = maps, cases = cases },
			faction = { enum = factions },
			opponent_faction = { enum = factions },
			opponent = { enum = strengths },
			player = { enum = { "you", table.unpack(strengths) } },
		},
	},
})
