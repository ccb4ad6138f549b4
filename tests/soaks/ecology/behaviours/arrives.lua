-- Tells of every animal that enters the world, however it came to be.
local Arrives = {}

function Arrives.on_init()
	events.emit("ecology:arrived", {})
end

return Arrives
