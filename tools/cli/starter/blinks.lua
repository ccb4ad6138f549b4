-- Turns the block into another once a second, and counts how often.
local Blinks = {
	settings = { into = { type = "string", id_of = "block", required = true } },
	state = { count = 0 },
	interval = 1,
}

function Blinks:on_tick()
	self.state.count += 1
	world.swap(self.x, self.y, self.settings.into, self.z)
end

return Blinks
