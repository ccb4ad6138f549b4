local Chilled = { state = { stacks = 0 } }

Chilled["sandbox_mod:chill"] = function(self)
	self.state.stacks += 1
end

Chilled["core:stat"] = function(self, stat: { name: string, value: number })
	if stat.name == "speed" then
		stat.value *= 0.5 ^ self.state.stacks
	end
end

return Chilled
