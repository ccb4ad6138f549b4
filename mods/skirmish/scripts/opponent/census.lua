-- What a computer has, sorted by use.
local catalogue = require("@skirmish/catalogue")
local teams = require("teams")

export type Census = {
	team: number,
	side: teams.Team,
	faction: any,
	strength: any,
	mind: any,
	workers: { number },
	fighters: { number },
	buildings: { number },
	sites: { number },
}

return function(team: number): Census
	local side = teams.get(team)
	side.mind = side.mind or { known = {}, looked = {}, raiders = {}, waves = 0, marched_at = 0 }
	local census: Census = {
		team = team,
		side = side,
		faction = content.get("skirmish:faction", side.faction),
		strength = content.get("skirmish:strength", side.strength :: string),
		mind = side.mind,
		workers = {},
		fighters = {},
		buildings = {},
		sites = {},
	}
	for _, id in teams.find({ type = "#skirmish:forces", team = team }) :: { number } do
		if catalogue.is_building(id) then
			table.insert(if catalogue.settings(id, "skirmish:rises") then census.sites else census.buildings, id)
		else
			table.insert(if catalogue.settings(id, "skirmish:gathers") then census.workers else census.fighters, id)
		end
	end
	return census
end
