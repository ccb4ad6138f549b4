-- The inventory screen's tabs, and the ways out of it.
local cursor = require("@core/cursor")
local pickups = require("pickups")
local player = require("player")
local screen = require("screen")

local Screen = {}

function Screen.on_open_tab(_self, event: { item: { menu: string } })
	sound.play("sandbox:click")
	screen.open(event.item.menu)
end

function Screen.on_throw()
	local id = player.id()
	local stack = cursor.stack(id)
	if stack then
		pickups.throw(id, stack)
		inventory.set(id, "cursor", 1, nil)
	end
end

function Screen.on_close()
	screen.close()
end

return Screen
