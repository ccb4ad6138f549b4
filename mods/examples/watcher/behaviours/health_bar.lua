-- Shows its name and health at the top of the screen. Other behaviours add to that in `watcher:show`.
local stats = require("@core/stats")

local HealthBar = { interval = 0.1 }

local MENU = "watcher:health_bar"

-- Menus are not saved. Opening it on every tick also brings it back after a load.
function HealthBar:on_tick()
	local health, most = stats.health(self.id)
	local name = content.get("entity", entity.type(self.id)).name
	ui.open(MENU, entity.send(self.id, "watcher:show", { name = name, health = health, most = most }))
end

function HealthBar.on_remove()
	ui.close(MENU)
end

return HealthBar
