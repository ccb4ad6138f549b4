local sandbox = require("@sandbox")

-- The game has just opened its HUD afresh, with nothing of this pack's in it.
events.on("world_loaded", function()
	entity.send(sandbox.player(), "vitals:show")
end)
