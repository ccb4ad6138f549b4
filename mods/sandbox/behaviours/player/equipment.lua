-- Passes messages on to what is worn, so that an item's behaviours can lessen damage or change a stat.
local wear = require("wear")

local Equipment = {
	settings = {
		inventories = {
			type = "object",
			additionalProperties = { type = "boolean" },
			default = { head = true, body = true, legs = true, charm = true },
			description = "The one-slot inventories whose items count as worn.",
		},
	},
	order = -10,
}

function Equipment:pass_on(message: string, event: any)
	for name, is_worn in sorted_pairs(self.settings.inventories) do
		local stack = is_worn and not event.cancelled and inventory.get(self.id, name, 1)
		if stack then
			event.wearer = self.id
			for field, value in item.send(stack.item, message, event) do
				event[field] = value
			end
			if message == "core:damaged" and event.absorbed then
				wear.slot(self.id, name, 1)
			end
		end
	end
end

for _, message in { "core:damage", "core:damaged", "core:stat" } do
	Equipment[message] = function(self: Self, event: any)
		self:pass_on(message, event)
	end
end

return Equipment
