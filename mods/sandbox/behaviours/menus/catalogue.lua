-- Creative mode's panel: every loaded block and item, on shelves by tag and by pack.
local cursor = require("@core/cursor")
local items = require("@core/items")
local player = require("player")
local tooltip = require("tooltip")

local Catalogue = {
	settings = {
		shelves = {
			type = "object",
			required = true,
			description = "Each lists the items that carry any of its `tags`, or all if it has none. Other packs get one each.",
			additionalProperties = {
				type = "object",
				required = { "title", "icon" },
				properties = {
					title = { type = "string" },
					icon = { type = "string", id_of = "item" },
					order = { type = "number", default = 10 },
					tags = { type = "array", items = { type = "string" } },
				},
			},
		},
	},
}

local function pack_of(id: string): string
	return string.split(id, ":")[1]
end

local function holds(shelf: any, id: string): boolean
	for _, tag in shelf.tags or {} do
		if content.has_tag("item", id, tag) then
			return true
		end
	end
	return if shelf.pack then pack_of(id) == shelf.pack else shelf.tags == nil
end

function Catalogue:shelves(): { any }
	local shelves, packs = {}, { sandbox = true }
	for _, shelf in self.settings.shelves do
		table.insert(shelves, shelf)
	end
	for _, id in content.list("item") do
		local pack = pack_of(id)
		if not packs[pack] then
			packs[pack] = true
			table.insert(shelves, { title = items.name(pack), icon = id, order = 100, pack = pack })
		end
	end
	table.sort(shelves, function(one: any, other: any): boolean
		return if one.order == other.order then one.title < other.title else one.order < other.order
	end)
	return shelves
end

function Catalogue:show(index: number, search: string)
	local shelves, stock = self:shelves(), {}
	for _, id in content.list("item") do
		local is_found = string.find(string.lower(`{items.name(id)} {id}`), string.lower(search), 1, true)
		if is_found and (search ~= "" or holds(shelves[index] or shelves[1], id)) then
			table.insert(stock, { item = id, tooltip = tooltip.of({ item = id }) })
		end
	end
	ui.set(self.menu, { shelves = shelves, shelf = index, search = search, stock = stock })
end

function Catalogue:on_opened()
	self:show(1, "")
end

function Catalogue:on_shelf(event: { index: number })
	self:show(event.index, "")
end

function Catalogue:on_search(event: { text: string })
	self:show(self.data.shelf, event.text)
end

-- A click takes a full stack, the right button one, and Shift puts it in the bag. What is carried here is discarded.
function Catalogue.on_take(_self, event: { item: { item: string }, button: string, shift: boolean })
	local id, wanted = player.id(), event.item.item
	local stack =
		{ item = wanted, count = if event.button == "right" then 1 else content.get("item", wanted).stack or 99 }
	if not player.is_creative() then
		return
	elseif event.shift then
		inventory.add(id, stack, "main")
	else
		inventory.set(id, "cursor", 1, if cursor.stack(id) then nil else stack)
	end
end

return Catalogue
