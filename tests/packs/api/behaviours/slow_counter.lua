local SlowCounter = { state = { seconds = 0 }, interval = 0.5 }

function SlowCounter:on_tick(event)
	self.state.seconds += event.dt
end

return SlowCounter
