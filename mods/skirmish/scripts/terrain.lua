-- Draws a map: each cell is a character, from the map's `rows` or else from noise, which its `key` explains.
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

local function draw(cell: any, x: number, y: number)
	for z = 0, cell.height - 1 do
		terrain.set(x, y, if z == cell.height - 1 then cell.ground else "skirmish:rock", z)
	end
	if cell.cover and terrain.random("cover", x, y) < cell.chance then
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
	for y = chunk.y1, chunk.y2 do
		for x = chunk.x1, chunk.x2 do
			draw(map.key[character_at(x, y)] or map.key["."], x, y)
		end
	end
end
