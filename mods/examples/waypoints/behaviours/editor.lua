-- The large map's controls.
local waypoints = require("waypoints")

local Editor = {}

-- Only a click on the map has a point. Otherwise the mark goes in the middle, where the player is.
function Editor:on_mark(event: { x: number?, y: number?, fields: { name: string? } })
	waypoints.add(event.x or self.data.x, event.y or self.data.y, event.fields.name)
end

function Editor.on_remove(_self: Self, event: { item: { id: number } })
	waypoints.remove(event.item.id)
end

return Editor
