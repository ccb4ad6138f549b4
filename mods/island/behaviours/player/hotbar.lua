-- Which slot of the bag is in hand.
local Hotbar = { state = { slot = 1 } }

local STEPS: { [string]: number? } = { ["island:next_slot"] = 1, ["island:previous_slot"] = -1 }

Hotbar["island:select"] = function(self: Self, event: { slot: number })
	self.state.slot = (event.slot - 1) % inventory.size(self.id, "bag") + 1
end

Hotbar["island:press"] = function(self: Self, event: { action: string })
	local step = STEPS[event.action]
	local slot = if step then self.state.slot + step else tonumber(string.match(event.action, "^island:slot_(%d)$"))
	if slot then
		entity.send(self.id, "island:select", { slot = slot })
	elseif event.action == "island:discard" then
		inventory.set(self.id, "bag", self.state.slot, nil)
	end
end

return Hotbar
