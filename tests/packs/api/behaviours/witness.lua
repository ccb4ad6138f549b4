-- Writes down the engine's messages.
local log = require("log")

local Witness = { settings = { label = "" }, state = { secret = "none" } }

function Witness:on_init()
	self.state.secret = "kept"
	log(`{self.settings.label} init`)
end

function Witness:on_place()
	log(`place {self.x},{self.y},{self.z}`)
end

function Witness:on_neighbour(event)
	log(`neighbour {event.x},{event.y}`)
end

function Witness:on_remove(event)
	local x = if self.id then entity.position(self.id) else event.x
	log(`remove {self.state.secret} at {x}`)
end

return Witness
