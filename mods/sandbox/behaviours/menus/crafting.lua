-- The crafting panel.
local crafting = require("crafting")

local Crafting = {
	settings = {
		reach = {
			type = "number",
			minimum = 0,
			maximum = 256,
			default = 6,
			description = "How near a station must be.",
		},
		batch = { type = "integer", minimum = 1, default = 10, description = "How many a click with Shift makes." },
	},
}

function Crafting:make(id: string, many: boolean)
	local made = 0
	while made < (if many then self.settings.batch else 1) and crafting.make(id) do
		made += 1
	end
	if made > 0 then
		sound.play("sandbox:craft")
	end
end

function Crafting:on_choose(event: { item: { id: string }, index: number, button: string, shift: boolean })
	storage.recipe = event.item.id
	ui.set(self.menu, { pinned = { id = event.item.id, index = event.index } })
	if event.button == "right" or event.shift then
		self:make(event.item.id, event.shift)
	end
	crafting.refresh()
end

function Crafting:on_craft(event: { shift: boolean })
	if self.data.chosen then
		storage.recipe = self.data.chosen
		self:make(self.data.chosen, event.shift)
	end
end

function Crafting:on_search(event: { text: string })
	ui.set(self.menu, { search = event.text, pinned = false })
	crafting.refresh()
end

return Crafting
