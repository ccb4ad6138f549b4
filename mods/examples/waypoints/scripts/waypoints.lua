-- The world's waypoints. They are in `storage`, so they are saved.
local waypoints = {}

export type Waypoint = { id: number, name: string, color: string, x: number, y: number }

local COLORS = { "#ffd166", "#ff6b81", "#5ce1e6", "#9df26b", "#c792ff", "#ff9f45" }

function waypoints.list(): { Waypoint }
	return storage.waypoints or {}
end

-- Gives the new waypoint's id. One with no name is numbered.
function waypoints.add(x: number, y: number, name: string?, color: string?): number
	local id = (storage.last_id or 0) + 1
	storage.last_id, storage.waypoints = id, waypoints.list()
	table.insert(storage.waypoints, {
		id = id,
		name = if name and string.find(name, "%S") then name else `Waypoint {id}`,
		color = color or COLORS[(id - 1) % #COLORS + 1],
		x = x,
		y = y,
	})
	return id
end

function waypoints.remove(id: number?)
	for index, waypoint in waypoints.list() do
		if waypoint.id == id then
			table.remove(storage.waypoints, index)
			return
		end
	end
end

return waypoints
