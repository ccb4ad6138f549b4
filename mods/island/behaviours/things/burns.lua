-- A fire. It burns down, takes anything that is `core:fuel`, and changes between its lit and its cold block.
local items = require("@core/items")

local Burns = {
	settings = {
		lit = { type = "string", id_of = "block", default = "island:campfire" },
		cold = { type = "string", id_of = "block", default = "island:ashes" },
		seconds = { type = "number", minimum = 0, default = 120, description = "How long a new one burns." },
		most_seconds = { type = "number", default = 300, description = "With this much fuel it takes no more." },
	},
	state = { fuel = 0 },
	interval = 0.5,
}

function Burns:on_init()
	self.state.fuel = self.settings.seconds
end

function Burns:on_tick(event: { dt: number })
	if world.cover(self.x, self.y) == self.settings.cold then
		return
	end
	self.state.fuel = math.max(0, self.state.fuel - event.dt)
	particles.burst(
		self.x + 0.5,
		self.y + 0.9,
		{ count = 2, color = "#ffc04a", speed = 0.5, vy = 1.2, gravity = 0, seconds = 0.9, glow = true }
	)
	if self.state.fuel == 0 then
		world.swap(self.x, self.y, self.settings.cold)
	end
end

Burns["island:offer"] = function(self: Self, event: { item: string, cancelled: boolean? })
	local seconds = items.fuel(event.item)
	if seconds > 0 and self.state.fuel < self.settings.most_seconds then
		self.state.fuel += seconds
		world.swap(self.x, self.y, self.settings.lit)
		sound.play("island:kindle", self.x, self.y)
		event.cancelled = true
	end
end

return Burns
