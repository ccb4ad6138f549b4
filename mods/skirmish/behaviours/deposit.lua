-- A block or an entity that holds a resource, and is gone when that runs out.
local Deposit = {
	settings = {
		resource = { type = "string", id_of = "skirmish:resource", required = true },
		amount = { type = "integer", minimum = 1, default = 30 },
		leaves = { type = "string", id_of = "block", description = "What takes a block's place." },
	},
	state = { taken = 0 },
}

Deposit["skirmish:take"] = function(self: Self, event: { amount: number, taken: number? })
	local taken = math.clamp(self.settings.amount - self.state.taken, 0, event.amount)
	self.state.taken += taken
	event.taken = taken
	if self.state.taken < self.settings.amount then
		return
	elseif self.id then
		entity.remove(self.id)
	else
		particles.burst(
			self.x + 0.5,
			self.y + 1,
			{ item = world.get(self.x, self.y), count = 16, gravity = 6, speed = 2 }
		)
		world.set(self.x, self.y, self.settings.leaves or "air")
	end
end

return Deposit
