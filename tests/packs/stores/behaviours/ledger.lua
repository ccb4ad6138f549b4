-- Counts the changes to its holder's inventories, and notes what was left in them.
local Ledger = { state = { changes = 0, total = 0 } }

function Ledger:on_inventory_changed()
	self.state.changes += 1
	self.state.total = inventory.count(self)
end

function Ledger.on_remove(_, event)
	storage.left = event.items
end

return Ledger
