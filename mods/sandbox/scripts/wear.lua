-- Wear is kept in a stack's `data.wear`, from 0 to 1, which slots show as a bar.
local items = require("@core/items")
local player = require("player")

local wear = {}

-- So that rounding cannot give an extra use.
local WORN_OUT = 1 - 1e-9

-- Counts one use of what is in a slot, if it has `sandbox:durable`.
function wear.slot(id: number, name: string, slot: number)
	local stack = inventory.get(id, name, slot)
	local durable = stack and items.settings(stack.item, "sandbox:durable")
	if not stack or not durable or player.is_creative() then
		return
	end
	stack.data = if type(stack.data) == "table" then stack.data else {}
	stack.data.wear = (stack.data.wear or 0) + 1 / durable.uses
	if stack.data.wear < WORN_OUT then
		inventory.set(id, name, slot, stack)
		return
	end
	local x, y = entity.position(id)
	inventory.set(id, name, slot, nil)
	sound.play("sandbox:break_glass", x, y)
	particles.burst(x, y, { item = stack.item })
end

function wear.held()
	local _, slot = player.held()
	wear.slot(player.id(), "main", slot)
end

return wear
