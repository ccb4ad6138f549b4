local log = require("log")

events.on("world_created", function()
	storage.created = (storage.created or 0) + 1
end)

events.on("action", function(event)
	log(`{event.action} {event.pressed}`)
end)

events.on("api:ping", function(event)
	log(`ping {event.number} at {world.tick()}`)
	event.number += 1
end)

return {
	take_log = function(): { string }
		local lines = storage.log or {}
		storage.log = nil
		return lines
	end,
	roll = function(): number
		return math.random(1000000)
	end,
	keep = function(value: any)
		storage.kept = value
	end,
}
