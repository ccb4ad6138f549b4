-- The sides of a match: what each owns, and what it has in stock.
local catalogue = require("@skirmish/catalogue")

local teams = { PLAYER = 1, COLORS = { "#3868d8", "#d83c34" } }

type Amounts = catalogue.Amounts
export type Team = {
	faction: string,
	stock: Amounts,
	home: { x: number, y: number },
	tally: { gathered: number, trained: number, built: number, lost: number },
	-- Only a computer has these.
	strength: string?,
	mind: any,
}

function teams.get(team: number): Team
	return storage.teams[team]
end

function teams.count(team: number, what: string, amount: number?)
	if not storage.ending then
		local tally: any = teams.get(team).tally
		tally[what] += amount or 1
	end
end

-- A resource of which the team has less than a cost asks, or nil.
function teams.lacks(team: number, cost: Amounts): string?
	local stock = teams.get(team).stock
	for resource, amount in sorted_pairs(cost) do
		if (stock[resource] or 0) < amount then
			return resource
		end
	end
	return nil
end

function teams.earn(team: number, amounts: Amounts)
	local stock = teams.get(team).stock
	for resource, amount in amounts do
		stock[resource] = (stock[resource] or 0) + amount
	end
end

-- Pays all of a cost, or none of it and gives what is lacking.
function teams.pay(team: number, cost: Amounts): string?
	local lacking = teams.lacks(team, cost)
	if not lacking then
		local stock = teams.get(team).stock
		for resource, amount in cost do
			stock[resource] = (stock[resource] or 0) - amount
		end
	end
	return lacking
end

-- Pays for the stretch of a job between two shares of it, in whole units that add up to its cost.
function teams.pay_part(team: number, cost: Amounts, from: number, to: number): string?
	local due = {}
	for resource, amount in cost do
		due[resource] = math.ceil(amount * to) - math.ceil(amount * from)
	end
	return teams.pay(team, due)
end

function teams.spawn(team: number, entity_type: string, x: number, y: number): number
	local id = entity.spawn(entity_type, x, y)
	entity.set_team(id, team)
	entity.set_look(id, { team_color = teams.COLORS[team] })
	return id
end

-- Every entity of the world that passes a filter.
function teams.find(filter: any): { number }
	local width, height = world.size()
	return entity.in_rect(0, 0, width :: number, height :: number, filter)
end

return teams
