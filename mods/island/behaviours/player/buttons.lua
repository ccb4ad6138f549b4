-- What the buttons of the game's menus do.
local castaway = require("castaway")
local crafting = require("crafting")
local panels = require("panels")

local Buttons = {}

function Buttons.on_select(_, event: { index: number })
	castaway.send("island:select", { slot = event.index })
end

function Buttons.on_craft(_, event: { item: { id: string } })
	local player = castaway.find()
	if player and crafting.make(player, event.item.id) then
		sound.play("island:craft")
	end
end

-- The button's id names the panel.
function Buttons.on_toggle(_, event: { element: string })
	panels.toggle(`island:{event.element}`)
end

function Buttons:on_dismiss()
	ui.close(self.menu)
end

function Buttons.on_again()
	castaway.wash_ashore()
	castaway.show()
end

return Buttons
