-- Items that lie in the world.
local chance = require("@core/chance")

local pickups = {}

export type Stack = { item: string, count: number?, data: any }

pickups.TYPE = "sandbox:pickup"

-- Drops a stack of any size at a point. Without a velocity it pops up a little.
function pickups.drop(stack: Stack, x: number, y: number, vx: number?, vy: number?)
	local left = stack.count or 1
	local most = content.get("item", stack.item).stack or 1
	while left > 0 do
		local id, count = entity.spawn(pickups.TYPE, x, y), math.min(left, most)
		inventory.add(id, { item = stack.item, count = count, data = stack.data })
		entity.set_look(id, { item = stack.item, scale = 0.625 })
		entity.set_velocity(id, vx or chance.between(-1.5, 1.5), vy or chance.between(3, 5))
		entity.send(id, "sandbox:dropped", { thrown = vx ~= nil })
		left -= count
	end
end

function pickups.scatter(stacks: { Stack }, x: number, y: number)
	for _, stack in stacks do
		pickups.drop(stack, x, y)
	end
end

-- Throws a stack from an entity, towards the pointer.
function pickups.throw(id: number, stack: Stack)
	local x, y = entity.position(id)
	pickups.drop(stack, x, y + 0.3, if input.pointer() < x then -7 else 7, 4)
end

-- Puts a stack in an entity's `main` inventory, and drops what does not fit at its feet.
function pickups.give(id: number, stack: Stack)
	local count = stack.count or 1
	local fitting = math.min(count, inventory.room(id, { item = stack.item, data = stack.data }, "main"))
	if fitting > 0 then
		inventory.add(id, { item = stack.item, count = fitting, data = stack.data }, "main")
	end
	pickups.drop({ item = stack.item, count = count - fitting, data = stack.data }, entity.position(id))
end

return pickups
