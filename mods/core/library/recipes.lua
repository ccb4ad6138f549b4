-- Finds recipes and carries them out.
local recipes = {}

export type Amount = { item: string, count: number }
export type Recipe = { id: string, inputs: { Amount }, outputs: { Amount }, station: string?, seconds: number }
export type Options = { from: string?, to: string?, dry_run: boolean? }

local known: { [string]: Recipe } = {}

local function amounts(counts: { [string]: number }): { Amount }
	local list = {}
	for item, count in counts do
		table.insert(list, { item = item, count = count })
	end
	-- Tags sort last, so that they cannot use up an item that the recipe also names.
	table.sort(list, function(one: Amount, other: Amount): boolean
		return string.gsub(one.item, "^#", "~") < string.gsub(other.item, "^#", "~")
	end)
	return list
end

-- A recipe with its inputs and outputs as lists of stacks, or nil.
function recipes.get(id: string): Recipe?
	local definition = not known[id] and content.get("core:recipe", id)
	if definition then
		known[id] = {
			id = id,
			inputs = amounts(definition.inputs),
			outputs = amounts(definition.outputs),
			station = definition.station,
			seconds = definition.seconds,
		}
	end
	return known[id]
end

-- Every pack's recipes, by id. Given a station, only those made there.
function recipes.list(station: string?): { Recipe }
	local list = {}
	for _, id in content.list("core:recipe") do
		local recipe = recipes.get(id)
		if recipe and (station == nil or recipe.station == station) then
			table.insert(list, recipe)
		end
	end
	return list
end

-- For a data script: makes one of a block's inventories accept what a station's recipes use, and so refuse the rest.
function recipes.accept_inputs(block: string, name: string, station: string)
	local accepts = {}
	for _, recipe in recipes.list(station) do
		for _, input in recipe.inputs do
			accepts[input.item] = true
		end
	end
	if next(accepts) then
		content.patch({ kind = "block", target = block, merge = { inventories = { [name] = { accepts = accepts } } } })
	end
end

-- Trades the inputs for the outputs, wholly or not at all. `from` and `to` name inventories.
function recipes.make(holder: any, recipe: Recipe, options: Options?): boolean
	local given: Options = options or {}
	return inventory.exchange(holder, {
		take = recipe.inputs,
		give = recipe.outputs,
		from = given.from,
		to = given.to,
		dry_run = given.dry_run,
	})
end

-- The first of a station's recipes that a holder has the inputs and the room for.
function recipes.find(holder: any, station: string, from: string?, to: string?): Recipe?
	for _, recipe in recipes.list(station) do
		if recipes.make(holder, recipe, { from = from, to = to, dry_run = true }) then
			return recipe
		end
	end
	return nil
end

return recipes
