-- Opens a panel when used, as a workbench opens crafting.
local screen = require("screen")

local Workplace = { settings = { menu = { type = "string", id_of = "menu", default = "sandbox:crafting" } } }

Workplace["sandbox:use"] = function(self: Self, aim: any)
	aim.cancelled = true
	screen.open(self.settings.menu)
end

return Workplace
