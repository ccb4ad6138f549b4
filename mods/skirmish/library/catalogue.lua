-- Answers questions about the definitions of every loaded pack.
local catalogue = {}

export type Amounts = { [string]: number }
export type Product = { id: string, name: string, sprite: string, cost: Amounts, seconds: number, is_building: boolean }

local function cached<T>(compute: (string) -> T): (string) -> T
	local known: { [string]: T } = {}
	return function(key: string): T
		if known[key] == nil then
			known[key] = compute(key)
		end
		return known[key]
	end
end

-- What a removed pack defined stays inert: it has no behaviours, and is never finished.
local MISSING = { behaviours = {} }
local UNFINISHABLE = { cost = {}, seconds = math.huge }

catalogue.definition = cached(function(entity_type: string): any
	return content.get("entity", entity_type) or MISSING
end)

-- A type's settings for a behaviour, or nil if it lacks that behaviour.
function catalogue.type_settings(entity_type: string, behaviour: string): any
	return catalogue.definition(entity_type).behaviours[behaviour]
end

function catalogue.settings(id: number, behaviour: string): any
	return catalogue.type_settings(entity.type(id), behaviour)
end

local is_building_type = cached(function(entity_type: string): boolean
	return content.has_tag("entity", entity_type, "skirmish:building")
end)

function catalogue.is_building(id: number): boolean
	return is_building_type(entity.type(id))
end

catalogue.weapon = cached(function(weapon: string): any
	return content.get("skirmish:weapon", weapon)
end)

catalogue.product = cached(function(entity_type: string): Product
	local definition = catalogue.definition(entity_type)
	local settings = definition.behaviours["skirmish:product"] or UNFINISHABLE
	return {
		id = entity_type,
		name = definition.name or entity_type,
		sprite = definition.sprite,
		cost = settings.cost,
		seconds = settings.seconds,
		is_building = is_building_type(entity_type),
	}
end)

function catalogue.total(amounts: Amounts): number
	local total = 0
	for _, amount in amounts do
		total += amount
	end
	return total
end

function catalogue.makes(maker: string, entity_type: string): boolean
	local settings = catalogue.type_settings(entity_type, "skirmish:product")
	local made_by: string = settings and settings.made_by or ""
	return made_by == maker or (made_by:sub(1, 1) == "#" and content.has_tag("entity", maker, made_by:sub(2)))
end

-- What a type trains or builds, the cheapest first.
catalogue.products = cached(function(maker: string): { Product }
	local products = {}
	for _, id in content.list("entity") do
		if catalogue.makes(maker, id) then
			table.insert(products, catalogue.product(id))
		end
	end
	table.sort(products, function(a: Product, b: Product)
		local difference = catalogue.total(a.cost) - catalogue.total(b.cost)
		return difference < 0 or (difference == 0 and a.id > b.id)
	end)
	return products
end)

-- The types of block and of entity that yield a resource.
catalogue.deposits = cached(function(resource: string): { [string]: { string } }
	local found: { [string]: { string } } = { block = {}, entity = {} }
	for kind, ids in found do
		for _, id in content.list(kind) do
			local deposit = content.get(kind, id).behaviours["skirmish:deposit"]
			if deposit and deposit.resource == resource then
				table.insert(ids, id)
			end
		end
	end
	return found
end)

return catalogue
