-- What the behaviours of animals and of the player share.
local creatures = {}

export type Needs = { food: number, water: number }
-- The `tick` event. A behaviour that has given the animal something to do cancels it, which silences the lesser urges.
export type Urge = { dt: number, cancelled: boolean? }

local SATED: Needs = { food = 100, water = 100 }

-- How full it is, from 0 to 100.
function creatures.needs(id: number): Needs
	return entity.state(id, "island:needs") or SATED
end

function creatures.feed(id: number, food: number, water: number)
	entity.send(id, "island:feed", { food = food, water = water })
end

-- Damage that comes from within, such as hunger.
function creatures.harm(id: number, amount: number, kind: string)
	entity.send(id, "core:damage", { amount = amount, kind = kind, ongoing = true })
end

function creatures.is_adult(id: number): boolean
	local life = entity.state(id, "island:ages")
	return life == nil or life.adult
end

-- Whether a hunter can get at it. A fire or a shelter says no by cancelling the message.
function creatures.is_exposed(id: number): boolean
	return not entity.send(id, "island:notice", {}).cancelled
end

-- Startles all of a type or `#tag` around an entity.
function creatures.scare(id: number, radius: number, match: string)
	local x, y = entity.position(id)
	for _, other in entity.find(x, y, radius, { type = match, except = id }) do
		entity.send(other, "island:scare", { x = x, y = y })
	end
end

-- Sends it to within `reach` of the middle of a cell, or tells that it is there already.
function creatures.approach(id: number, x: number, y: number, reach: number, speed: number): boolean
	local at_x, at_y = entity.position(id)
	if (x + 0.5 - at_x) ^ 2 + (y + 0.5 - at_y) ^ 2 <= reach ^ 2 then
		entity.stop(id)
		return true
	end
	entity.go_to(id, x + 0.5, y + 0.5, { speed = speed, within = reach * 0.9 })
	return false
end

-- Plays an animation for a moment, if it has `island:gestures`.
function creatures.gesture(id: number, animation: string)
	entity.send(id, "island:gesture", { animation = animation })
end

-- The tick at which some seconds will have passed.
function creatures.deadline(seconds: number): number
	return world.tick() + math.round(seconds * 60)
end

return creatures
