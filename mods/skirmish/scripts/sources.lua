-- Where resources come from: a cell, such as a tree, or an entity, such as a mine.
local catalogue = require("@skirmish/catalogue")

local sources = {}

export type Source = { resource: string, x: number, y: number, target: number? }

local FIRST_RADIUS = 4

local function has_open_side(x: number, y: number): boolean
	local solid = world.is_solid
	return not (solid(x - 1, y) and solid(x + 1, y) and solid(x, y - 1) and solid(x, y + 1))
end

function sources.key(source: Source): string
	return `{source.x},{source.y}`
end

-- What there is to gather in an entity, or else in a cell.
function sources.at(x: number, y: number, target: number?): Source?
	local deposit
	if target then
		deposit = entity.exists(target) and catalogue.settings(target, "skirmish:deposit")
		if deposit then
			x, y = entity.position(target)
		end
	elseif world.is_solid(x, y) and world.get(x, y) ~= "air" then
		deposit = content.get("block", world.get(x, y)).behaviours["skirmish:deposit"]
		x, y = math.floor(x) + 0.5, math.floor(y) + 0.5
	end
	return if deposit then { resource = deposit.resource, x = x, y = y, target = target } else nil
end

function sources.is_workable(source: Source): boolean
	return sources.at(source.x, source.y, source.target) ~= nil
		and (source.target ~= nil or has_open_side(source.x, source.y))
end

local function around(resource: string, x: number, y: number, radius: number): { Source }
	local found: { Source } = {}
	local deposits = catalogue.deposits(resource)
	for _, entity_type in deposits.entity do
		for _, id in entity.find(x, y, radius, { type = entity_type }) do
			table.insert(found, sources.at(x, y, id) :: Source)
		end
	end
	for _, block in deposits.block do
		for _, cell in world.find_blocks(x - radius, y - radius, x + radius, y + radius, block) do
			if has_open_side(cell.x, cell.y) then
				table.insert(found, { resource = resource, x = cell.x + 0.5, y = cell.y + 0.5 } :: Source)
			end
		end
	end
	return found
end

-- The nearest source that a team has explored, leaving out those whose key is in `shunned`.
function sources.nearest(
	team: number,
	resource: string,
	x: number,
	y: number,
	furthest: number,
	shunned: { [string]: boolean }?
): Source?
	local radius = FIRST_RADIUS
	while radius < furthest * 2 do
		local best, least = nil, math.huge
		for _, source in around(resource, x, y, math.min(radius, furthest)) do
			local distance = (source.x - x) ^ 2 + (source.y - y) ^ 2
			local allowed = not (shunned and shunned[sources.key(source)])
			if distance < least and allowed and world.explored(team, source.x, source.y) then
				best, least = source, distance
			end
		end
		if best then
			return best
		end
		radius *= 2
	end
	return nil
end

function sources.take(source: Source, amount: number): number
	local event = { amount = amount }
	local answer = if source.target
		then entity.send(source.target, "skirmish:take", event)
		else world.send(source.x, source.y, "skirmish:take", event)
	return answer.taken or 0
end

return sources
