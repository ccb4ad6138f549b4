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

type Shelf = { title: string, icon: string, order: number, tags: { string }?, pack: string? }

local function pack_of(id: string): string
	return string.split(id, ":")[1]
end

local function holds(shelf: Shelf, id: string): boolean
	for _, tag in shelf.tags or {} do
		if content.has_tag("item", id, tag) then
			return true
		end
	end
	return if shelf.pack then pack_of(id) == shelf.pack else shelf.tags == nil
end

-- Leaves out what is only a state of another block, as a lit furnace is.
local function listed(): { string }
	local ids = {}
	for _, id in content.list("item") do
		if not content.has_tag("item", id, "sandbox:unlisted") then
			table.insert(ids, id)
		end
	end
	return ids
end

function Catalogue:shelves(): { Shelf }
	local shelves: { Shelf }, packs: { [string]: boolean } = {}, { sandbox = true }
	local declared: { [string]: Shelf } = self.settings.shelves
	for _, shelf in declared do
		table.insert(shelves, shelf)
	end
	for _, id in listed() do
		local pack = pack_of(id)
		if not packs[pack] then
			packs[pack] = true
			local shelf: Shelf = { title = items.name(pack), icon = id, order = 100, pack = pack }
			table.insert(shelves, shelf)
		end
	end
	table.sort(shelves, function(one: Shelf, other: Shelf): boolean
		return if one.order == other.order then one.title < other.title else one.order < other.order
	end)
	return shelves
end

function Catalogue:show(index: number, search: string)
	local shelves, stock = self:shelves(), {}
	for _, id in listed() do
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
	local full: number? = content.get("item", wanted).stack
	local count = if event.button == "right" then 1 else full or 99
	if not player.is_creative() then
		return
	elseif event.shift then
		inventory.add(id, { item = wanted, count = count }, "main")
	else
		inventory.set(id, "cursor", 1, if cursor.stack(id) then nil else { item = wanted, count = count })
	end
end

return Catalogue
