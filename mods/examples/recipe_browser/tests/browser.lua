local items = require("@core/items")
local testing = require("@sandbox/testing")

local MENU = "recipe_browser:browser"

local function open()
	testing.stage()
	testing.hold("sandbox:inventory")
	for index, tab in ui.data("sandbox:inventory").tabs do
		if tab.menu == MENU then
			testing.click("sandbox:inventory", "tab", { index = index })
		end
	end
end

local function search(text)
	test.type(MENU, "search", text)
	test.step()
end

local function place_of(list, field, value)
	for index, entry in ui.data(MENU)[list] do
		if entry[field] == value then
			return index
		end
	end
	return nil
end

local function choose(item, button)
	search(item)
	testing.click(MENU, "found", { index = assert(place_of("found", "item", item), item), button = button })
end

-- Run beside other packs, this covers their recipes too.
test.case("every loaded recipe is found under what it makes", function()
	open()
	for _, id in content.list("core:recipe") do
		for output in sorted_pairs(content.get("core:recipe", id).outputs) do
			choose(output)
			assert(place_of("cards", "id", id), id)
		end
	end
end)

test.case("a search takes words in any order and case, and is not a pattern", function()
	open()
	search(" PICK  iron sandbox:")
	test.equal(ui.data(MENU).found, { { item = "sandbox:iron_pickaxe" } })
	test.equal(test.text(MENU, "name"), "Iron pickaxe")
	search("[%.{name}")
	test.equal(test.text(MENU, "nothing"), "No recipe has such an item")
end)

test.case("an ingredient leads to its own recipe, with the station and the time", function()
	open()
	choose("sandbox:iron_chestplate")
	test.equal(test.text(MENU, "input", 1), "7 sandbox:iron_ingot")
	testing.click(MENU, "input", { index = 1 })
	test.equal(test.text(MENU, "place", place_of("cards", "id", "sandbox:iron_ingot")), "Furnace, 4 s")
end)

test.case("an item's uses include those of its tags", function()
	open()
	choose("sandbox:pine_log")
	local input = ui.data(MENU).cards[place_of("cards", "id", "sandbox:planks")].inputs[1]
	test.equal({ input.item, input.tooltip }, { "sandbox:pine_log", items.name("#sandbox:log") })
end)

test.case("a station's uses are what it makes", function()
	open()
	choose("sandbox:furnace", "right")
	assert(place_of("cards", "id", "sandbox:glass"), "it smelts")
	testing.click(MENU, "makes")
	assert(not place_of("cards", "id", "sandbox:glass"), "glass does not make one")
	testing.click(MENU, "station", { index = place_of("cards", "id", "sandbox:furnace") })
	test.equal(test.text(MENU, "name"), "Workbench")
end)

test.case("the search is kept while the screen is closed", function()
	open()
	search("torch")
	testing.hold("sandbox:inventory")
	open()
	test.equal(ui.data(MENU).search, "torch")
end)
