-- Makes any pack's `core:recipe` from the bag.
local items = require("@core/items")
local recipes = require("@core/recipes")

local crafting = {}

local STATION_RANGE = 3

local function make(player: number, recipe: recipes.Recipe, dry_run: boolean): boolean
	local x, y = entity.position(player)
	if recipe.station and not world.nearest_block(x, y, STATION_RANGE, recipe.station) then
		return false
	end
	return recipes.make(player, recipe, { dry_run = dry_run })
end

function crafting.make(player: number, id: string): boolean
	local recipe = recipes.get(id)
	return recipe ~= nil and make(player, recipe, false)
end

-- The rows of the crafting menu.
function crafting.offers(player: number): { any }
	local offers = {}
	for _, recipe in recipes.list() do
		local inputs = {}
		for _, amount in recipe.inputs do
			local name = items.name(amount.item)
			table.insert(inputs, { item = items.example(amount.item), count = amount.count, name = name })
		end
		table.insert(offers, {
			id = recipe.id,
			item = recipe.outputs[1].item,
			name = items.name(recipe.outputs[1].item),
			station = recipe.station and items.name(recipe.station),
			inputs = inputs,
			possible = make(player, recipe, true),
		})
	end
	return offers
end

return crafting
