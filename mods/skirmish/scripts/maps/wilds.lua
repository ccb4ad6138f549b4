-- A map made from noise. It is the same from both starts, and winding roads join them and the mines.
local INSET, CLEARING, ROAD, VERGE = 11, 7.5, 1.1, 2.2

local function distance(x: number, y: number, to_x: number, to_y: number): number
	return math.sqrt((x - to_x) ^ 2 + (y - to_y) ^ 2)
end

return function(map: any): (number, number) -> string
	local width, height, wild = map.size[1], map.size[2], map.wilds
	local mines = { { INSET - 7, INSET + 1 }, { width - INSET - 1, INSET - 5 } }

	-- The same at a cell and at its opposite.
	local function noise(name: string, x: number, y: number, scale: number): number
		return (terrain.noise(name, x, y, scale, 2) + terrain.noise(name, width - 1 - x, height - 1 - y, scale, 2))
			* 0.7
	end

	-- How far a road strays from the straight, at a share of its length. It is infinite beyond its ends.
	local function bend(name: string, along: number): number
		local stray = terrain.noise(name, along * 100, 0, 110) * 5 * math.sin(along * 2 * math.pi)
		return if along >= 0 and along <= 1 then stray else math.huge
	end

	-- What the layout fixes in the south and east of the map. The rest is the same, turned round.
	local function laid_out(x: number, y: number): string?
		local east, north = x + 0.5 - INSET, y + 0.5 - INSET
		local across, up = width - 2 * INSET, height - 2 * INSET
		local from_home = distance(east, north, 0, 0)
		local from_road = math.min(
			math.abs(north - east / across * up - bend("middle", east / across)) * 0.7,
			math.abs(north - bend("south", east / across)),
			math.abs(east - across - bend("east", north / up))
		)
		if from_road < VERGE then
			return if from_road < ROAD then "," else "."
		elseif from_home < CLEARING or distance(x, y, width - INSET, INSET - 2) < 5.5 then
			return "."
		end
		return if from_home < CLEARING + 4 and x + y < 2 * INSET - 3 then "T" else nil
	end

	-- An entity's cell is its bottom left, so its opposite is two cells further in.
	local function is_at(x: number, y: number, at_x: number, at_y: number): boolean
		return (x == at_x and y == at_y) or (x == width - 2 - at_x and y == height - 2 - at_y)
	end

	return function(x: number, y: number): string
		if is_at(x, y, INSET - 1, INSET - 1) then
			return "S"
		end
		for _, mine in mines do
			if is_at(x, y, mine[1], mine[2]) then
				return "M"
			end
		end
		local fixed = laid_out(x, y) or laid_out(width - 1 - x, height - 1 - y)
		if fixed then
			return fixed
		end
		local land, is_wooded = noise("land", x, y, 38), noise("woods", x, y, 17) > wild.forest
		if land < wild.water then
			return "~"
		elseif land > wild.hills then
			return if is_wooded
				then "Y"
				elseif noise("ramps", x, y, 7) > 0.2 and land < wild.hills + 0.15 then "/"
				else "^"
		end
		return if is_wooded then "T" else "."
	end
end
