local yard = require("yard")

local ZOOM = 4

events.on("world_created", function()
	storage.yard, storage.moves = 0, {}
	storage.porter = entity.spawn("crates:porter", 0.5, 0.5)
	yard.next()
end)

events.on("world_loaded", function()
	camera.set_zoom(ZOOM)
	camera.set_zoom_limits(ZOOM, ZOOM)
	yard.show()
end)

events.on("action", function(event: { action: string, pressed: boolean })
	if event.pressed then
		entity.send(storage.porter, "crates:press", event)
	end
end)
