-- Fills an inventory from the drop pool that a structure names in its `state`.
local drops = require("@core/drops")

local Loot = { state = { pool = "" } }

function Loot:on_init()
	if self.state.pool ~= "" then
		for _, stack in drops.roll(self.state.pool) do
			inventory.add(self, stack)
		end
		self.state.pool = ""
	end
end

return Loot
