-- Draws in the items that lie nearby, and picks them up.
local clock = require("clock")
local pickups = require("pickups")
local player = require("player")

local Collector = {
	settings = { radius = 3, pull = 13 },
	interval = 0.05,
}

function Collector:collect(pickup: number, x: number, y: number)
	local stack = inventory.get(pickup, "stack", 1)
	if not stack or inventory.room(self.id, stack, "main") == 0 then
		return
	end
	if entity.gap(self.id, pickup) > 0.6 then
		local at_x, at_y = entity.position(pickup)
		local angle, pull = math.atan2(y - at_y, x - at_x), self.settings.pull
		entity.set_velocity(pickup, math.cos(angle) * pull, math.sin(angle) * pull)
		return
	end
	local count = inventory.move(pickup, self.id, { to = "main" })
	sound.play("sandbox:pickup", x, y)
	events.emit("sandbox:picked_up", { by = self.id, item = stack.item, count = count })
end

function Collector:on_tick()
	local x, y = entity.position(self.id)
	for _, pickup in entity.find(x, y, self.settings.radius, { type = pickups.TYPE }) do
		if player.active() and clock.passed(entity.state(pickup, "sandbox:pickup").free_at) then
			self:collect(pickup, x, y)
		end
	end
end

return Collector
