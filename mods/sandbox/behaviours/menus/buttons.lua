-- The buttons of the HUD and of the death notice.
local player = require("player")

local Buttons = {}

function Buttons.on_select(_self, event: { index: number })
	entity.send(player.id(), "sandbox:select", { slot = event.index })
end

function Buttons.on_respawn()
	if not player.active() then
		entity.send(player.id(), "sandbox:respawn")
	end
end

return Buttons
