-- Remembers how its last order ended.
local Traveller = { state = { outcome = "none" } }

function Traveller:on_arrived()
	self.state.outcome = "arrived"
end

function Traveller:on_failed(event: { reason: string })
	self.state.outcome = event.reason
end

return Traveller
