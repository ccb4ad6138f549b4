-- The computer player. It gives the same orders as a person, pays the same, and asks only about what its team sees.
local army = require("opponent.army")
local labour = require("opponent.labour")
local scouting = require("opponent.scouting")
local spending = require("opponent.spending")
local take_census = require("opponent.census")

local mind = {}

function mind.tick()
	for team, side in ipairs(storage.teams) do
		local strength = side.strength and content.get("skirmish:strength", side.strength)
		local is_due = strength and world.tick() % math.ceil(strength.think_seconds * 60) == team
		if is_due and content.get("skirmish:faction", side.faction) then
			local census = take_census(team)
			scouting.observe(census)
			scouting.send_scout(census)
			spending.spend(census)
			labour.assign(census)
			army.command(census)
		end
	end
end

return mind
