-- Makes a plant grow at once.
local player = require("player")

local Fertilises = {}

type Aim = { x: number, y: number, in_reach: boolean, cancelled: boolean?, seconds: number? }

Fertilises["sandbox:use"] = function(_self, aim: Aim)
	if aim.in_reach and world.send(aim.x, aim.y, "sandbox:grow").grew then
		player.consume()
		particles.burst(aim.x, aim.y, { color = "#b8f080", glow = true, gravity = -2, speed = 1.5 })
		aim.cancelled, aim.seconds = true, 0.3
	end
end

Fertilises["sandbox:describe"] = function(_self, event: { lines: { string } })
	table.insert(event.lines, "Makes crops and saplings grow")
end

return Fertilises
