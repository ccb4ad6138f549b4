local log = require("log")

local Tray = {}

function Tray.on_put(_, event)
	log(`from {event.from.element} to {event.element}`)
end

function Tray.on_miss()
	log("missed")
end

return Tray
