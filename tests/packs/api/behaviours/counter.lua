local Counter = { settings = { step = 1 }, state = { count = 0, fresh = true } }

function Counter:on_tick()
	self.state.count += self.settings.step
	self.state.fresh = nil
	self.state.y = self.y
end

Counter["api:hit"] = function(self, event)
	event.amount *= self.settings.step
	event.trail ..= "counter"
end

return Counter
