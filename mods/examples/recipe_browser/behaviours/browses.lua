-- The browser's panel: items on the left, and the recipes of the chosen one on the right.
local cards = require("cards")
local index = require("index")

local Browses = {
	settings = {
		most = { type = "integer", minimum = 1, default = 400, description = "The most items or recipes in a list." },
	},
}

-- `side` is "makes" or "uses". Without one, it is whichever has recipes.
function Browses:choose(id: string?, side: string?)
	local entry = if id then index.get(id) else nil
	if not entry then
		ui.set(self.menu, { chosen = false, name = "", cards = {} })
		return
	end
	local shown = side or (if #entry.makes > 0 then "makes" else "uses")
	local recipes, list = if shown == "makes" then entry.makes else entry.uses, {}
	for place = 1, math.min(#recipes, self.settings.most) do
		list[place] = cards.of(recipes[place], entry.item)
	end
	ui.set(self.menu, {
		chosen = entry.item,
		name = entry.name,
		side = shown,
		cards = list,
		makes = #entry.makes,
		uses = #entry.uses,
	})
end

function Browses:search(text: string)
	local found, list = index.search(text), {}
	for place = 1, math.min(#found, self.settings.most) do
		list[place] = { item = found[place].item }
	end
	storage.search = text
	ui.set(self.menu, { search = text, found = list, more = #found - #list })
	self:choose(if found[1] then found[1].item else nil)
end

function Browses:on_opened()
	self:search(storage.search or "")
end

function Browses:on_search(event: { text: string })
	self:search(event.text)
end

function Browses:on_choose(event: { item: { item: string? }, button: string })
	self:choose(event.item.item, if event.button == "right" then "uses" else nil)
end

function Browses:on_choose_station(event: { item: { station: string } })
	self:choose(event.item.station)
end

function Browses:on_side(event: { element: string })
	self:choose(self.data.chosen, event.element)
end

return Browses
