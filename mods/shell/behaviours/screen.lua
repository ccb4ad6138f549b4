-- Moves between screens. A button that sends `go` leads to the destination that has its id.
local destinations = require("destinations")
local screens = require("screens")

local Screen = {}

function Screen:on_go(event: any)
	destinations[event.element]()
end

function Screen:on_close()
	screens.back()
end

return Screen
