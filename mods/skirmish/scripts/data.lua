-- Puts every pack's maps, factions and strengths into the set-up menu.
local choices = require("choices")
local size_of = require("maps.size")

local maps, map_ids = choices.of("skirmish:map")
local cases = {}
for name, id in map_ids do
	cases[name] = { ["/size"] = { size_of(content.get("skirmish:map", id)) }, ["/generator/settings/map"] = id }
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
