-- Opens the inventory screen, and keeps it up to date.
local pickups = require("pickups")
local screen = require("screen")

local Bag = {
	settings = { reach = 8 },
	interval = 0.1,
}

Bag["sandbox:action"] = function(_self, event: { action: string, pressed: boolean })
	if not event.pressed or event.action ~= "sandbox:inventory" then
		return
	elseif screen.current() then
		screen.close()
	else
		screen.open_first_tab()
	end
end

Bag["sandbox:screen_closed"] = function(self: Self)
	inventory.move(self.id, self.id, { from = "cursor", to = "main" })
	local left = inventory.get(self.id, "cursor", 1)
	if left then
		pickups.throw(self.id, left)
		inventory.set(self.id, "cursor", 1, nil)
	end
end

function Bag.on_inventory_changed()
	screen.refresh()
end

function Bag:on_tick()
	screen.close_if_beyond(self.settings.reach)
	screen.refresh_panel()
end

return Bag
