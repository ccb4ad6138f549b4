-- Shoots towards the pointer, using up ammunition.
local combat = require("combat")
local hud = require("hud")
local items = require("@core/items")
local player = require("player")
local wear = require("wear")

local Bow = {
	settings = {
		ammunition = { type = "string", id_of = "item", default = "sandbox:arrow" },
		projectile = { type = "string", id_of = "entity", default = "sandbox:arrow" },
		speed = 32,
		seconds = 0.55,
	},
}

Bow["sandbox:attack"] = function(self: Self, aim: any)
	local settings = self.settings
	aim.cancelled, aim.seconds, aim.gesture = true, settings.seconds, "aim"
	if player.is_creative() or inventory.take(aim.user, { item = settings.ammunition, count = 1 }, "main") then
		combat.shoot(aim.user, settings.projectile, aim.x, aim.y, settings.speed)
		sound.play("sandbox:bow", entity.position(aim.user))
		wear.held()
	else
		hud.notify(`Nothing to shoot: it needs {string.lower(items.name(settings.ammunition))}s`)
	end
end

return Bow
