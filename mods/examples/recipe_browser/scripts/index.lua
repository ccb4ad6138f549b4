-- Every loaded pack's recipes, by the items that they make and use.
local items = require("@core/items")
local recipes = require("@core/recipes")

local index = {}

export type Entry = { item: string, name: string, words: string, makes: { recipes.Recipe }, uses: { recipes.Recipe } }

local by_item: { [string]: Entry } = {}
local by_name: { Entry } = {}

local function entry_of(id: string): Entry
	if not by_item[id] then
		local name = items.name(id)
		by_item[id] = { item = id, name = name, words = string.lower(`{name} {id}`), makes = {}, uses = {} }
		table.insert(by_name, by_item[id])
	end
	return by_item[id]
end

local function add_once(list: { recipes.Recipe }, recipe: recipes.Recipe)
	if list[#list] ~= recipe then
		table.insert(list, recipe)
	end
end

-- Definitions change only in a reload, which runs this again.
for _, recipe in recipes.list() do
	for _, output in recipe.outputs do
		add_once(entry_of(output.item).makes, recipe)
	end
	for _, input in recipe.inputs do
		for _, id in items.matching(input.item) do
			add_once(entry_of(id).uses, recipe)
		end
	end
	if recipe.station then
		add_once(entry_of(recipe.station).uses, recipe)
	end
end

table.sort(by_name, function(one: Entry, other: Entry): boolean
	return one.words < other.words
end)

function index.get(id: string): Entry?
	return by_item[id]
end

local function has_all(words: string, search: string): boolean
	for word in string.gmatch(search, "%S+") do
		if not string.find(words, word, 1, true) then
			return false
		end
	end
	return true
end

-- The items whose name or id holds every word of a search, by name. An id starts with its pack's, so that works too.
function index.search(search: string): { Entry }
	local found, lowered = {}, string.lower(search)
	for _, entry in by_name do
		if has_all(entry.words, lowered) then
			table.insert(found, entry)
		end
	end
	return found
end

return index
