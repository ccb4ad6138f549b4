-- Strikes everything in front of its user.
local combat = require("combat")
local stats = require("@core/stats")
local wear = require("wear")

local Sword = { settings = { damage = 4, reach = 2.4, knockback = 8, seconds = 0.38 } }

Sword["sandbox:attack"] = function(self: Self, aim: any)
	local user, settings = aim.user, self.settings
	local x, y = entity.position(user)
	local tip = x + (if aim.x < x then -settings.reach else settings.reach)
	local amount = stats.get(user, "damage", settings.damage)
	local dealt = 0
	for _, id in entity.in_rect(x, y - settings.reach * 0.6, tip, y + settings.reach * 0.8) do
		if combat.can_hurt(user, id) and combat.sees(user, id) then
			dealt += combat.hit(
				id,
				{ amount = amount, source = user, kind = "melee", knockback = settings.knockback, weapon = self.item }
			)
		end
	end
	if dealt > 0 then
		wear.held()
	end
	sound.play("sandbox:swing", x, y)
	aim.cancelled, aim.seconds = true, settings.seconds
end

Sword["sandbox:describe"] = function(self: Self, event: { lines: { string } })
	table.insert(event.lines, `{self.settings.damage} damage`)
end

return Sword
