local castaway = require("castaway")
local census = require("census")
local panels = require("panels")
local settlers = require("settlers")

events.on("world_created", function()
	timer.after(0, "island:census", {})
end)

events.on("world_loaded", function()
	settlers.bring_new()
	-- With no ending to show, the world is new or a damaged chunk took the player with it.
	if not castaway.find() and not storage.ending then
		castaway.wash_ashore()
	end
	camera.set_zoom(3)
	camera.set_margin(6)
	castaway.show()
end)

events.on("island:census", function()
	timer.after(census.SECONDS, "island:census", {})
	census.take()
	panels.refresh("island:chart")
end)

events.on("action", function(event: { action: string, pressed: boolean })
	if event.pressed then
		panels.toggle(event.action)
		castaway.send("island:press", { action = event.action })
	end
end)

return { player = castaway.find, count = census.count }
