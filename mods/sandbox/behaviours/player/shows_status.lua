-- Keeps the HUD's hearts, air and hotbar up to date.
local hud = require("hud")
local player = require("player")
local screen = require("screen")
local stats = require("@core/stats")

local ShowsStatus = { settings = { hearts = 10 }, order = 20 }

function ShowsStatus.on_inventory_changed()
	hud.forget("hotbar")
end

function ShowsStatus:hearts(halves: number): { string }
	local hearts = {}
	for heart = 1, self.settings.hearts do
		local name = if halves >= heart * 2
			then "heart"
			elseif halves == heart * 2 - 1 then "heart_half"
			else "heart_empty"
		hearts[heart] = `core:textures/{name}.png`
	end
	return hearts
end

function ShowsStatus:on_tick()
	local health, most = stats.health(self.id)
	local halves = if player.is_creative() then -1 else math.ceil(health / most * self.settings.hearts * 2 - 1e-6)
	hud.show("hearts", halves, function()
		return if halves < 0 then {} else self:hearts(halves)
	end)
	hud.show("hotbar", true, function()
		return table.move(inventory.slots(self.id, "main"), 1, screen.HOTBAR_SIZE, 1, {})
	end)
	local _, slot = player.held()
	hud.show("chosen", slot)
	hud.show("playing", screen.current() == nil)
	local breath = entity.state(self.id, "sandbox:breathes")
	local lungs = content.get("entity", entity.type(self.id)).behaviours["sandbox:breathes"]
	hud.show("air", if breath then 1 - breath.held / lungs.seconds else 1)
	hud.expire_notice()
end

return ShowsStatus
