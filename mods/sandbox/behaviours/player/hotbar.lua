-- Chooses the slot in the hand, and throws from it.
local hud = require("hud")
local items = require("@core/items")
local pickups = require("pickups")
local screen = require("screen")

local Hotbar = { state = { slot = 1 } }

local TURNS: { [string]: number? } = { ["sandbox:next_slot"] = 1, ["sandbox:previous_slot"] = -1 }

Hotbar["sandbox:select"] = function(self: Self, event: { slot: number })
	self.state.slot = (event.slot - 1) % screen.HOTBAR_SIZE + 1
	local stack = inventory.get(self.id, "main", self.state.slot)
	hud.notify(if stack then items.name(stack.item) else "")
end

function Hotbar:throw_one()
	local slot = self.state.slot
	local stack = inventory.get(self.id, "main", slot)
	if stack then
		pickups.throw(self.id, { item = stack.item, data = stack.data })
		stack.count -= 1
		inventory.set(self.id, "main", slot, if stack.count > 0 then stack else nil)
	end
end

Hotbar["sandbox:action"] = function(self: Self, event: { action: string, pressed: boolean })
	if not event.pressed then
		return
	end
	local turn = TURNS[event.action]
	local slot = if turn then self.state.slot + turn else tonumber(string.match(event.action, "^sandbox:slot_(%d+)$"))
	if slot then
		entity.send(self.id, "sandbox:select", { slot = slot })
	elseif event.action == "sandbox:throw" then
		self:throw_one()
	end
end

return Hotbar
