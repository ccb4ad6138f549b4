-- What the player can make by hand, and the data of the crafting panel.
local items = require("@core/items")
local player = require("player")
local recipes = require("@core/recipes")
local tooltip = require("tooltip")

local crafting = {}

local MENU = "sandbox:crafting"
local IN_BAG = { from = "main", to = "main" }
local TRIAL = { from = "main", to = "main", dry_run = true }

local function is_at_station(recipe: recipes.Recipe): boolean
	local x, y = entity.position(player.id())
	local reach = content.get("menu", MENU).behaviours["sandbox:crafting"].reach
	return recipe.station == nil or world.nearest_block(x, y, reach, recipe.station) ~= nil
end

local function can_make(recipe: recipes.Recipe): boolean
	return recipes.make(player.id(), recipe, TRIAL) and is_at_station(recipe)
end

-- Makes a recipe once, if the player can and no listener objects.
function crafting.make(id: string): boolean
	local recipe = recipes.get(id)
	return recipe ~= nil
		and recipe.seconds == 0
		and can_make(recipe)
		and not events.emit("sandbox:craft", { recipe = id, by = player.id() }).cancelled
		and recipes.make(player.id(), recipe, IN_BAG)
end

-- Stands for a `#tag` with one of its items that the player has, if any.
local function example(match: string): string?
	for _, id in items.matching(match) do
		if inventory.count(player.id(), id, "main") > 0 then
			return id
		end
	end
	return items.example(match)
end

-- Keeps the recipe last clicked where it was, so that a second click cannot make something else.
local function pin(list: { any }, pinned: { id: string, index: number })
	for index, entry in list do
		if entry.id == pinned.id then
			table.remove(list, index)
			table.insert(list, math.min(pinned.index, #list + 1), entry)
			return
		end
	end
end

local function details(recipe: recipes.Recipe): any
	local inputs = {}
	for index, input in recipe.inputs do
		local held = inventory.count(player.id(), input.item, "main")
		local color = if held >= input.count then "#e8ecf4" else "#ff9a90"
		inputs[index] = {
			item = example(input.item),
			name = items.name(input.item),
			held = held,
			count = input.count,
			color = color,
		}
	end
	local lacks_station = not is_at_station(recipe)
	return {
		name = items.name(recipe.outputs[1].item),
		inputs = inputs,
		station = if lacks_station then items.name(recipe.station :: string) else false,
		ready = can_make(recipe),
	}
end

-- Lists what can be made now, then what the player has some of the makings of, then the rest.
function crafting.refresh()
	local data = ui.data(MENU)
	if not data then
		return
	end
	local groups, search = { {}, {}, {} }, string.lower(data.search or "")
	for _, recipe in recipes.list() do
		local output = recipe.outputs[1]
		if recipe.seconds == 0 and string.find(string.lower(items.name(output.item)), search, 1, true) then
			local group = if can_make(recipe) then 1 else 3
			for _, input in recipe.inputs do
				if group == 3 and inventory.count(player.id(), input.item, "main") > 0 then
					group = 2
				end
			end
			local entry = {
				id = recipe.id,
				item = output.item,
				count = output.count,
				tooltip = tooltip.of(output),
				ready = group == 1,
			}
			table.insert(groups[group], entry)
		end
	end
	local list = {}
	for _, group in groups do
		table.move(group, 1, #group, #list + 1, list)
	end
	if data.pinned then
		pin(list, data.pinned)
	end
	local chosen = recipes.get(storage.recipe or "") or (list[1] and recipes.get(list[1].id))
	ui.set(
		MENU,
		{ recipes = list, chosen = chosen and chosen.id or false, details = chosen and details(chosen) or false }
	)
end

return crafting
