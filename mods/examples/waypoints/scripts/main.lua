local sandbox = require("@sandbox")
local waypoints = require("waypoints")

events.on("world_loaded", function()
	ui.open("waypoints:minimap")
	-- Menus and overlays are not saved, and would be empty until the next tick.
	entity.send(sandbox.player(), "waypoints:draw")
end)

events.on("sandbox:player_died", function(event: { x: number, y: number })
	waypoints.remove(storage.grave)
	storage.grave = waypoints.add(event.x, event.y, "Last death", "#ffffff")
end)

-- Other packs mark places with `require("@waypoints").add(x, y, name)`.
return waypoints
