-- A stack that lies in the world. It joins others like it, and burns in whatever is harmful.
local clock = require("clock")
local material = require("material")
local pickups = require("pickups")

-- In a larger heap it tries others each second, or the heap would cost the square of its size.
local MOST_TRIES = 32

local Pickup = {
	settings = { wait_seconds = 0.2, thrown_wait_seconds = 1.5, join_radius = 1 },
	state = { free_at = 0 },
	interval = 1,
}

Pickup["sandbox:dropped"] = function(self: Self, event: { thrown: boolean })
	local settings = self.settings
	self.state.free_at = clock.after(if event.thrown then settings.thrown_wait_seconds else settings.wait_seconds)
end

function Pickup:on_inventory_changed()
	if not inventory.get(self.id, "stack", 1) then
		entity.remove(self.id)
	end
end

function Pickup:on_tick()
	local x, y = entity.position(self.id)
	if material.settings(world.get(x, y), "sandbox:harmful") then
		entity.remove(self.id)
		return
	end
	local near = entity.find(x, y, self.settings.join_radius, { type = pickups.TYPE })
	local first = if #near > MOST_TRIES then world.tick() // clock.TICKS_PER_SECOND * MOST_TRIES else 0
	for try = 0, math.min(#near, MOST_TRIES) - 1 do
		local other = near[(first + try) % #near + 1]
		-- Into the newer one, which has longer left to lie.
		if other > self.id and inventory.get(other, "stack", 1) and inventory.move(self.id, other) > 0 then
			return
		end
	end
end

return Pickup
