-- Draws a map: each cell is a character, from the map's `rows` or else from noise, which its `key` explains.
local size_of = require("maps.size")
local wilds = require("maps.wilds")

local function reader(map: any): (number, number) -> string
	local rows: { string }? = map.rows
	if not rows then
		return wilds(map)
	end
	return function(x: number, y: number): string
		return (rows[#rows - y] or ""):sub(x + 1, x + 1)
	end
end

local function is_above_cliff(cell_at: (number, number) -> any, x: number, y: number): boolean
	local height: number = cell_at(x, y).height
	for _, side in { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
		if height - cell_at(x + side[1], y + side[2]).height > 1 then
			return true
		end
	end
	return false
end

local function draw(cell_at: (number, number) -> any, x: number, y: number)
	local cell = cell_at(x, y)
	local is_rim = cell.rim ~= nil and is_above_cliff(cell_at, x, y)
	local ground = if is_rim then cell.rim else cell.ground
	for z = 0, cell.height - 1 do
		terrain.set(x, y, if z == cell.height - 1 then ground else "skirmish:rock", z)
	end
	if cell.cover and not is_rim and terrain.random("cover", x, y) < cell.chance then
		terrain.set(x, y, cell.cover, cell.height)
	end
	if cell.entity then
		local body = content.get("entity", cell.entity).body
		local size = if body then body.size else { 2, 2 }
		terrain.spawn(cell.entity, x + size[1] / 2, y + size[2] / 2)
	end
end

return function(chunk: { x1: number, y1: number, x2: number, y2: number, settings: { map: string } })
	local map = content.get("skirmish:map", chunk.settings.map)
	local character_at = reader(map)
	local width, height = size_of(map)
	local function cell_at(x: number, y: number): any
		return map.key[character_at(math.clamp(x, 0, width - 1), math.clamp(y, 0, height - 1))] or map.key["."]
	end
	for y = chunk.y1, chunk.y2 do
		for x = chunk.x1, chunk.x2 do
			draw(cell_at, x, y)
		end
	end
end
