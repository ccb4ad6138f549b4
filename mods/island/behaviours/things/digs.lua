-- A tool that uproots what stands on a cell, or else takes off its top block.
local ground = require("ground")

local Digs = {}

Digs["island:work"] = function(_, event: { user: number, x: number, y: number, cancelled: boolean? })
	local dig = if world.cover(event.x, event.y) == "air" then ground.dig else ground.clear
	event.cancelled = dig(event.user, event.x, event.y)
end

return Digs
