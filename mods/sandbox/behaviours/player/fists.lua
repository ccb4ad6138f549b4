-- Strikes the creature under the pointer with whatever is held that is no weapon.
local combat = require("combat")
local items = require("@core/items")
local stats = require("@core/stats")
local wear = require("wear")

local Fists = {
	settings = { damage = 1, reach = 2, knockback = 5, seconds = 0.35 },
	order = -1,
}

Fists["sandbox:attack"] = function(self: Self, aim: any)
	local settings = self.settings
	for _, id in entity.pick(aim.x, aim.y) do
		if combat.can_hurt(self.id, id) and entity.gap(self.id, id) <= settings.reach and combat.sees(self.id, id) then
			local tool = aim.stack and items.settings(aim.stack.item, "sandbox:tool")
			local amount = stats.get(self.id, "damage", if tool then tool.damage else settings.damage)
			combat.hit(id, {
				amount = amount,
				source = self.id,
				kind = "melee",
				knockback = settings.knockback,
				weapon = aim.stack and aim.stack.item,
			})
			if tool then
				wear.held()
			end
			aim.cancelled, aim.seconds = true, settings.seconds
			return
		end
	end
end

return Fists
