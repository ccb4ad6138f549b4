-- What a computer knows of its enemy, and where it looks next.
local orders = require("@skirmish/orders")
local teams = require("teams")
local types = require("opponent.census")

local scouting = {}

type Census = types.Census
export type Point = { x: number, y: number }

local SPACING = 8

-- Points all over the map, between which nothing can hide.
local function lookouts(): { Point }
	local width, height = world.size()
	local points = {}
	for y = SPACING / 2, (height :: number) - 1, SPACING do
		for x = SPACING / 2, (width :: number) - 1, SPACING do
			table.insert(points, { x = x, y = y })
		end
	end
	return points
end

function scouting.distance(a: Point, b: Point): number
	return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

-- Remembers the buildings that it sees, and forgets those that it sees to be gone.
function scouting.observe(census: Census)
	local team, mind = census.team, census.mind
	local known = {}
	for _, place in mind.known :: { Point } do
		if not world.sees(team, place.x, place.y) then
			table.insert(known, place)
		end
	end
	for _, id in teams.find({ type = "#skirmish:building", enemy_of = team, seen_by = team }) do
		local x, y = entity.position(id)
		if world.sees(team, x, y) then
			table.insert(known, { x = x, y = y })
		end
	end
	mind.known = known
	for index, point in lookouts() do
		mind.looked[index] = if world.sees(team, point.x, point.y) then world.tick() else mind.looked[index] or 0
	end
end

-- The lookout that has gone unseen longest. Of equals it takes the nearest to the far side of the map.
function scouting.next_lookout(census: Census): Point
	local width, height = world.size()
	local home, looked = census.side.home, census.mind.looked
	local opposite = { x = (width :: number) - home.x, y = (height :: number) - home.y }
	local points, best, least = lookouts(), 1, math.huge
	for index, point in points do
		local score = looked[index] * 10 + scouting.distance(point, opposite)
		if score < least then
			best, least = index, score
		end
	end
	-- It counts as seen from now, in case it cannot be reached.
	looked[best] = world.tick()
	return points[best]
end

-- One worker looks for the enemy, and goes back to work once it has found them.
function scouting.send_scout(census: Census)
	local mind = census.mind
	if not mind.scout and world.tick() >= census.strength.scout_after * 60 and #census.workers > 1 then
		mind.scout = census.workers[#census.workers]
		orders.stop(mind.scout)
	end
	local scout: number = mind.scout
	if mind.scouted or not entity.exists(scout) then
		return
	elseif #mind.known > 0 then
		mind.scouted = true
		orders.stop(scout)
	elseif not orders.current(scout) then
		local point = scouting.next_lookout(census)
		orders.give(scout, { kind = "skirmish:move", x = point.x, y = point.y })
	end
end

return scouting
