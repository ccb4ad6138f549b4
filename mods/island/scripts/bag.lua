-- What the player carries.
local items = require("@core/items")

local bag = {}

export type Stack = { item: string, count: number }

local function say(id: number, line: number, text: string, color: string)
	overlay.set(
		`note {line}`,
		{ entity = id, y = 1.1 + 0.4 * line, text = text, height = 0.35, color = color, seconds = 1, rise = 0.6 }
	)
end

local function slot_of(id: number): number
	return entity.state(id, "island:hotbar").slot
end

-- The item in hand, if any.
function bag.held(id: number): string?
	local stack = inventory.get(id, "bag", slot_of(id))
	return stack and stack.item
end

-- Uses up one of the item in hand.
function bag.spend(id: number)
	local slot = slot_of(id)
	local stack = inventory.get(id, "bag", slot)
	if stack then
		stack.count -= 1
		inventory.set(id, "bag", slot, if stack.count > 0 then stack else nil)
	end
end

-- Adds all of the stacks or none, and says which over the player's head.
function bag.give(id: number, stacks: { Stack }): boolean
	if not inventory.exchange(id, { give = stacks }) then
		say(id, 1, "Your bag is full", "#ff9c8a")
		return false
	end
	for line, stack in stacks do
		say(id, line, `+{stack.count} {items.name(stack.item)}`, "#fff4d6")
	end
	return true
end

return bag
