-- Removes an installed pack.
local question = require("question")

local Mods = {}

function Mods:on_remove(event: any)
	question.ask({ key = "ask_remove", name = event.item.name, confirm = "remove" }, function()
		shell.remove_pack(event.item.id)
	end)
end

return Mods
