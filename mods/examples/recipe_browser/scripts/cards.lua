-- Turns a recipe into what the menu shows of it.
local items = require("@core/items")
local recipes = require("@core/recipes")
local sandbox = require("@sandbox")

local cards = {}

-- A `#tag` is shown as the chosen item, if that is one of its own.
local function slots(amounts: { recipes.Amount }, chosen: string): { any }
	local list = {}
	for place, amount in amounts do
		local matching = items.matching(amount.item)
		local shown = if table.find(matching, chosen) then chosen else matching[1]
		local tooltip = if shown == amount.item then sandbox.tooltip(amount) else items.name(amount.item)
		list[place] = { item = shown, count = amount.count, tooltip = tooltip }
	end
	return list
end

function cards.of(recipe: recipes.Recipe, chosen: string): any
	local place = if recipe.station then items.name(recipe.station) else "Anywhere"
	return {
		id = recipe.id,
		inputs = slots(recipe.inputs, chosen),
		outputs = slots(recipe.outputs, chosen),
		station = recipe.station or false,
		place = if recipe.seconds > 0 then `{place}, {recipe.seconds} s` else place,
	}
end

return cards
