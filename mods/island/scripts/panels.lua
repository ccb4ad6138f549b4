-- The panels that the player opens and closes. An action of the same id toggles each.
local castaway = require("castaway")
local chart = require("chart")
local crafting = require("crafting")

local panels = {}

local DATA: { [string]: () -> any } = {
	["island:chart"] = chart.data,
	["island:crafting"] = function()
		local player = castaway.find()
		return { recipes = if player then crafting.offers(player) else {} }
	end,
	["island:help"] = function()
		return {}
	end,
}

-- Only one is open at a time. Any other id does nothing.
function panels.toggle(id: string)
	if not DATA[id] then
		return
	end
	local was_open = ui.is_open(id)
	for other in DATA do
		ui.close(other)
	end
	if not was_open then
		ui.open(id, DATA[id]())
	end
end

function panels.refresh(id: string)
	if ui.is_open(id) then
		ui.set(id, DATA[id]())
	end
end

return panels
