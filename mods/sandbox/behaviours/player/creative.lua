-- Switches creative mode, in which nothing hurts.
local hud = require("hud")
local player = require("player")
local screen = require("screen")

local Creative = { order = -100 }

Creative["sandbox:action"] = function(_self, event: { action: string, pressed: boolean })
	if event.pressed and event.action == "sandbox:creative" then
		screen.close()
		player.set_creative(not player.is_creative())
		hud.notify(if player.is_creative() then "Creative mode" else "Survival mode")
	end
end

Creative["core:damage"] = function(_self, event: any)
	event.cancelled = player.is_creative()
end

return Creative
