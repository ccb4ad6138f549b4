-- How a match starts and ends.
local choices = require("choices")
local plots = require("plots")
local teams = require("teams")

local match = {}

local function settle(team: number, faction_id: string, x: number, y: number)
	local faction = content.get("skirmish:faction", faction_id)
	x, y = plots.snap(faction.headquarters, x, y)
	storage.teams[team] = {
		faction = faction_id,
		stock = table.clone(faction.stock),
		home = { x = x, y = y },
		tally = { gathered = 0, trained = 0, built = 0, lost = 0 },
	}
	teams.spawn(team, faction.headquarters, x, y)
	for _, landmark in faction.landmarks do
		local at_x, at_y = plots.search(landmark, x, y, function()
			return true
		end)
		if at_x and at_y then
			entity.spawn(landmark, at_x, at_y)
		end
	end
	for _ = 1, faction.workers do
		local at_x, at_y = world.nearest_free(x, y - 0.9, faction.worker)
		teams.spawn(team, faction.worker, at_x or x, at_y or y)
	end
end

-- Hands a team to the computer at a strength, or with nil takes it away.
function match.set_strength(team: number, strength: string?)
	teams.get(team).strength = strength
	storage.watching = teams.get(teams.PLAYER).strength ~= nil
end

-- A chunk brings its entities only once it has been read.
local function load_map()
	local width, height = world.size()
	world.count_blocks(0, 0, width :: number - 1, height :: number - 1, "air")
end

function match.start()
	load_map()
	storage.teams, storage.selection, storage.groups = {}, {}, {}
	local starts = teams.find({ type = "skirmish:start" })
	assert(#starts >= 2, `the map {content.option("map")} needs two starts, but has {#starts}`)
	for team, prefix in { "", "opponent_" } do
		local start = table.remove(starts, math.random(#starts)) :: number
		settle(team, choices.chosen("skirmish:faction", `{prefix}faction`) :: string, entity.position(start))
	end
	for _, start in teams.find({ type = "skirmish:start" }) do
		entity.remove(start)
	end
	match.set_strength(1, choices.chosen("skirmish:strength", "player"))
	match.set_strength(2, choices.chosen("skirmish:strength", "opponent"))
end

-- A team with no finished building has lost.
function match.judge()
	for team = 1, #storage.teams do
		local buildings = teams.find({ type = "#skirmish:building", team = team })
		if #buildings == #teams.find({ type = "#skirmish:site", team = team }) then
			storage.ending = { winner = 3 - team, tick = world.tick() }
			events.emit("skirmish:ended", { winner = 3 - team })
			return
		end
	end
end

return match
