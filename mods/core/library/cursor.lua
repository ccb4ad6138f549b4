-- Moves stacks between slots and the pointer. The carrier is an entity with a one-slot inventory called `cursor`.
local cursor = {}

export type Slot = { holder: any, inventory: string, slot: number }

function cursor.stack(carrier: number): any
	return inventory.get(carrier, "cursor", 1)
end

-- Picks up a slot's stack, or the larger half of it.
function cursor.lift(carrier: number, from: Slot, half: boolean?)
	local stack = inventory.get(from.holder, from.inventory, from.slot)
	if stack then
		local count = if half then math.ceil(stack.count / 2) else stack.count
		inventory.move(
			from.holder,
			carrier,
			{ from = from.inventory, from_slot = from.slot, to = "cursor", count = count }
		)
	end
end

-- Puts down one of what is carried, if it fits.
function cursor.put_one(carrier: number, to: Slot)
	inventory.move(carrier, to.holder, { from = "cursor", to = to.inventory, to_slot = to.slot, count = 1 })
end

-- Puts down what is carried, or trades it for what is there.
function cursor.put(carrier: number, to: Slot)
	if inventory.move(carrier, to.holder, { from = "cursor", to = to.inventory, to_slot = to.slot }) == 0 then
		inventory.swap(carrier, "cursor", 1, to.holder, to.inventory, to.slot)
	end
end

return cursor
