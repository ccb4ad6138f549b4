-- A computer's fighters wait at home, defend it, and leave in ever larger waves.
local orders = require("@skirmish/orders")
local scouting = require("opponent.scouting")
local types = require("opponent.census")

local army = {}

type Census = types.Census
type Point = scouting.Point

local GUARDED, MUSTER, MUSTER_ROOM = 12, 6, 5

local function place_of(id: number): Point
	local x, y = entity.position(id)
	return { x = x, y = y }
end

local function march(id: number, to: Point)
	orders.give(id, { kind = "skirmish:move", x = to.x, y = to.y, fighting = true })
end

local function intruder(census: Census): Point?
	for _, building in census.buildings do
		local x, y = entity.position(building)
		local enemy =
			entity.nearest(x, y, GUARDED, { type = "#skirmish:unit", enemy_of = census.team, seen_by = census.team })
		if enemy then
			return place_of(enemy)
		end
	end
	return nil
end

-- A little way from home, towards the middle of the map.
local function muster_point(home: Point): Point
	local width, height = world.size()
	local angle = math.atan2((height :: number) / 2 - home.y, (width :: number) / 2 - home.x)
	return { x = home.x + math.cos(angle) * MUSTER, y = home.y + math.sin(angle) * MUSTER }
end

local function objective(census: Census, from: Point): Point
	local best, least = nil, math.huge
	for _, place in census.mind.known do
		if scouting.distance(from, place) < least then
			best, least = place, scouting.distance(from, place)
		end
	end
	return best or scouting.next_lookout(census)
end

local function is_time_to_attack(census: Census, guards: number): boolean
	local mind, strength = census.mind, census.strength
	if world.tick() < strength.peace * 60 then
		return false
	end
	mind.wave = mind.wave or math.ceil((strength.wave + strength.wave_growth * mind.waves) * (1 + math.random() / 2))
	return guards >= mind.wave or (guards > 0 and world.tick() > mind.marched_at + strength.patience * 60)
end

function army.command(census: Census)
	local mind = census.mind
	local guards, raiders = {}, {}
	for _, id in census.fighters :: { number } do
		table.insert(if table.find(mind.raiders, id) then raiders else guards, id)
	end
	local threat, muster = intruder(census), muster_point(census.side.home)
	if not threat and is_time_to_attack(census, #guards) then
		mind.waves, mind.wave, mind.marched_at = mind.waves + 1, nil, world.tick()
		for _, id in guards do
			orders.stop(id)
			table.insert(raiders, id)
		end
		guards = {}
	end
	mind.raiders = raiders

	for _, id in guards do
		if not orders.current(id) and (threat or scouting.distance(place_of(id), muster) > MUSTER_ROOM) then
			march(id, threat or muster)
		end
	end
	local goal: Point? = nil
	for _, id in raiders do
		if not orders.current(id) then
			goal = goal or objective(census, place_of(id))
			march(id, goal :: Point)
		end
	end
end

return army
