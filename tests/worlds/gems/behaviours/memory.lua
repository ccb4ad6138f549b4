-- Keeps whatever it is told, and counts its `init` messages.
local Memory = { state = { inits = 0 } }

function Memory:on_init()
	self.state.inits += 1
end

Memory["gems:remember"] = function(self, event: { value: any })
	self.state.value = event.value
end

return Memory
