-- What a computer buys: a headquarters if it has none, then workers, houses and fighters.
local catalogue = require("@skirmish/catalogue")
local plots = require("plots")
local teams = require("teams")
local types = require("opponent.census")

local spending = {}

type Census = types.Census

-- Buildings keep this far from mines, out of the workers' way.
local MINE_CLEARANCE = 5

local function found(census: Census, building: string)
	local home = census.side.home
	local x, y = plots.search(building, home.x, home.y, function(at_x: number, at_y: number)
		return plots.allows(census.team, building, at_x, at_y)
			and not entity.nearest(at_x, at_y, MINE_CLEARANCE, { type = "#skirmish:mine" })
	end)
	if x and y then
		table.insert(census.sites, plots.found(census.team, building, x, y) :: number)
	end
end

-- The building that it should have next: of the kind that it has fewest of.
local function next_building(census: Census): catalogue.Product?
	local owned, houses = {}, 0
	for _, id in census.buildings do
		owned[entity.type(id)] = (owned[entity.type(id)] or 0) + 1
		houses += if entity.type(id) == census.faction.headquarters then 0 else 1
	end
	if not owned[census.faction.headquarters] then
		return catalogue.product(census.faction.headquarters)
	end
	-- Houses come one by one, as there are workers to pay for their use.
	if houses >= math.min(census.strength.houses, #census.workers // census.strength.workers_per_house) then
		return nil
	end
	local best, fewest = nil, math.huge
	for _, product in catalogue.products(census.faction.worker) do
		if not content.has_tag("entity", product.id, "skirmish:depot") and (owned[product.id] or 0) < fewest then
			best, fewest = product, owned[product.id] or 0
		end
	end
	return best
end

local function train(census: Census, unit: string): boolean
	for _, id in census.buildings do
		local trains = catalogue.makes(entity.type(id), unit) and entity.state(id, "skirmish:trains")
		if trains and #trains.queue == 0 then
			return entity.send(id, "skirmish:train", { unit = unit }).refusal == nil
		end
	end
	return false
end

-- One of the fighters that its buildings train, the cheap ones more often.
local function choose_fighter(census: Census): string?
	local chosen, total = nil, 0
	for _, id in census.buildings do
		local trains = entity.state(id, "skirmish:trains")
		for _, product in if trains and #trains.queue == 0 then catalogue.products(entity.type(id)) else {} do
			if not catalogue.type_settings(product.id, "skirmish:gathers") then
				local weight = 1 / (1 + catalogue.total(product.cost))
				total += weight
				chosen = if math.random() * total < weight then product.id else chosen
			end
		end
	end
	return chosen
end

function spending.spend(census: Census)
	local mind = census.mind
	if #census.workers < census.strength.workers then
		train(census, census.faction.worker)
	end
	local building = #census.sites == 0 and #census.workers > 0 and next_building(census)
	if building and not teams.lacks(census.team, building.cost) then
		found(census, building.id)
	end
	-- It saves up for its choice, or it would never afford the dear ones.
	mind.fighter = mind.fighter or choose_fighter(census)
	if mind.fighter and not teams.lacks(census.team, catalogue.product(mind.fighter).cost) then
		train(census, mind.fighter)
		mind.fighter = nil
	end
end

return spending
