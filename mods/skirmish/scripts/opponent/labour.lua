-- Keeps a computer's workers busy: on its sites, on repairs, and on what it is shortest of.
local catalogue = require("@skirmish/catalogue")
local orders = require("@skirmish/orders")
local sources = require("sources")
local stats = require("@core/stats")
local types = require("opponent.census")

local labour = {}

type Census = types.Census

local FURTHEST_SOURCE, REPAIR_BELOW = 128, 0.7
-- A stock of this much halves the wish for more.
local PLENTY = 150

-- How much of each resource all that the faction can make would cost, less so for what is in stock.
local function wishes(census: Census): catalogue.Amounts
	local wished = {}
	local function add(product: catalogue.Product)
		for resource, amount in sorted_pairs(product.cost) do
			wished[resource] = (wished[resource] or 0) + amount / (PLENTY + (census.side.stock[resource] or 0))
		end
	end
	for _, building in catalogue.products(census.faction.worker) do
		add(building)
		for _, unit in catalogue.products(building.id) do
			add(unit)
		end
	end
	return wished
end

local function staff(census: Census, building: number, wanted: number)
	local free = {}
	for _, id in census.workers :: { number } do
		local order = orders.current(id)
		if order and order.target == building then
			wanted -= 1
		elseif not order or order.kind == "skirmish:gather" then
			table.insert(free, id)
		end
	end
	-- One worker stays behind, to earn what the work costs.
	for index = 1, math.min(wanted, math.max(#free - 1, if #census.workers == 1 then #free else 0)) do
		orders.give(free[index], { kind = "skirmish:build", target = building })
	end
end

local function gather(census: Census)
	local crews: { [string]: { number } } = {}
	local wished, idle, home = wishes(census), {}, census.side.home
	for resource in wished do
		crews[resource] = {}
	end
	for _, id in census.workers :: { number } do
		local order = orders.current(id)
		if not order then
			table.insert(idle, id)
		elseif order.resource and crews[order.resource] then
			table.insert(crews[order.resource], id)
		end
	end

	local function neediest(): (string?, number)
		local best, most = nil, 0
		for resource, wish in sorted_pairs(wished) do
			if wish / (#crews[resource] + 1) > most then
				best, most = resource, wish / (#crews[resource] + 1)
			end
		end
		return best, most
	end

	local _, need = neediest()
	for resource, crew in sorted_pairs(crews) do
		if #idle == 0 and #crew > 0 and wished[resource] / #crew < need / 2 then
			table.insert(idle, table.remove(crew) :: number)
		end
	end
	while #idle > 0 do
		local resource = neediest()
		if not resource then
			return
		end
		local source = sources.nearest(census.team, resource, home.x, home.y, FURTHEST_SOURCE)
		if source then
			local id = table.remove(idle) :: number
			orders.give(
				id,
				{ kind = "skirmish:gather", resource = resource, x = source.x, y = source.y, target = source.target }
			)
			table.insert(crews[resource], id)
		else
			wished[resource] = nil
		end
	end
end

function labour.assign(census: Census)
	for _, site in census.sites do
		staff(census, site, census.strength.builders)
	end
	for _, building in census.buildings do
		local health, most = stats.health(building)
		if health < most * REPAIR_BELOW then
			staff(census, building, 1)
		end
	end
	gather(census)
end

return labour
