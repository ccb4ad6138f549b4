-- Works in every tick, and turns an ore into dust once a second.
local Grind = { settings = { ticks = 60 }, state = { progress = 0 } }

local RECIPE = { take = { "works:ore" }, give = { "works:dust" } }

function Grind:on_init()
	self.state.progress = (self.x + self.y * 7) % self.settings.ticks
	inventory.add(self, { item = "works:ore", count = 1000 })
end

function Grind:on_tick()
	local state = self.state
	state.progress += 1
	if state.progress == self.settings.ticks then
		state.progress = 0
		inventory.exchange(self, RECIPE)
	end
end

return Grind
