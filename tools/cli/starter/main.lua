-- Puts the player into each new world.
local START_X: number, START_Y: number = 0, 0

events.on("world_created", function()
	local x, y = world.nearest_free(START_X, START_Y, "PACK:player")
	entity.spawn("PACK:player", x or START_X, y or START_Y)
end)
