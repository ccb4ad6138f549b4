-- Keeps both maps centred on the player, and labels waypoints in the world.
local waypoints = require("waypoints")

local Navigator = {
	settings = { minimap_span = 80, map_span = 112, label_range = 40 },
	interval = 0.1,
}

local MINIMAP, MAP = "waypoints:minimap", "waypoints:map"

-- How many interface units a pin keeps from a map's edge, so that all of it shows.
local INSET = 7

-- A map's data. Waypoints beyond the map are pinned to its edge, in their direction.
function Navigator:view(menu: string, span: number): any
	local size = content.get("menu", menu).root.children[1].width
	local x, y = entity.position(self.id)
	local marks = {}
	for _, waypoint in waypoints.list() do
		local dx, dy = waypoint.x - x, waypoint.y - y
		local scale = math.min(size / span, (size / 2 - INSET) / math.max(math.abs(dx), math.abs(dy)))
		table.insert(marks, {
			id = waypoint.id,
			name = waypoint.name,
			color = waypoint.color,
			distance = math.round(math.sqrt(dx * dx + dy * dy)),
			left = math.round(size / 2 + dx * scale),
			top = math.round(size / 2 - dy * scale),
		})
	end
	return { x = x, y = y, span = span, marks = marks }
end

function Navigator:draw()
	local view = self:view(MINIMAP, self.settings.minimap_span)
	ui.set(MINIMAP, view)
	if ui.is_open(MAP) then
		ui.set(MAP, self:view(MAP, self.settings.map_span))
	end
	overlay.clear()
	for index, point in waypoints.list() do
		if view.marks[index].distance <= self.settings.label_range then
			local x, y, color = point.x, point.y, point.color
			overlay.set(`pin {point.id}`, { x = x, y = y + 1.3, sprite = "waypoints:pin", color = color })
			overlay.set(`name {point.id}`, { x = x, y = y + 2, text = point.name, color = color })
		end
	end
end

Navigator.on_tick = Navigator.draw
Navigator["waypoints:draw"] = Navigator.draw

Navigator["sandbox:action"] = function(self: Self, event: { action: string, pressed: boolean })
	if event.action ~= "waypoints:map" or not event.pressed then
		return
	elseif ui.is_open(MAP) then
		ui.close(MAP)
	else
		ui.open(MAP, self:view(MAP, self.settings.map_span))
	end
end

return Navigator
