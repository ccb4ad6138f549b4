-- Where buildings may stand.
local catalogue = require("@skirmish/catalogue")
local teams = require("teams")

local plots = {}

local function halves(building: string): (number, number)
	local size = catalogue.definition(building).body.size
	return size[1] / 2, size[2] / 2
end

-- The centre nearest to a point at which a building covers whole cells.
function plots.snap(building: string, x: number, y: number): (number, number)
	local across, up = halves(building)
	return math.round(x - across) + across, math.round(y - up) + up
end

-- Whether the cells under a building, and `margin` more all round, are dry, level and free of obstacles.
function plots.is_open(building: string, x: number, y: number, margin: number): boolean
	local across, up = halves(building)
	for cell_x = x - across - margin, x + across + margin - 1 do
		for cell_y = y - up - margin, y + up + margin - 1 do
			if world.is_solid(cell_x, cell_y) or world.height(cell_x, cell_y) ~= world.height(x, y) then
				return false
			elseif content.get("block", world.ground(cell_x, cell_y)).shape == "liquid" then
				return false
			end
		end
	end
	return true
end

function plots.allows(team: number, building: string, x: number, y: number): boolean
	local across, up = halves(building)
	for cell_x = x - across, x + across - 1 do
		for cell_y = y - up, y + up - 1 do
			if not (world.contains(cell_x, cell_y) and world.sees(team, cell_x, cell_y)) then
				return false
			end
		end
	end
	local in_the_way = entity.in_rect(x - across, y - up, x + across, y + up, { type = "#skirmish:unit" })
	return #in_the_way == 0 and plots.is_open(building, x, y, 0)
end

-- Marks out a building, and gives its site, or nil if it may not stand there.
function plots.found(team: number, building: string, x: number, y: number): number?
	if not plots.allows(team, building, x, y) then
		return nil
	end
	local site = teams.spawn(team, catalogue.type_settings(building, "skirmish:product").site, x, y)
	entity.send(site, "skirmish:plan", { building = building })
	return site
end

-- The first place that suits, in widening rings round a point, with room to walk all round it.
function plots.search(building: string, x: number, y: number, suits: (number, number) -> boolean): (number?, number?)
	local SPOKES, NEAREST, FURTHEST = 16, 4, 14
	local turn = math.random(SPOKES)
	for radius = NEAREST, FURTHEST do
		for spoke = 1, SPOKES do
			local angle = (spoke + turn) / SPOKES * 2 * math.pi
			local at_x, at_y = plots.snap(building, x + math.cos(angle) * radius, y + math.sin(angle) * radius)
			if plots.is_open(building, at_x, at_y, 1) and suits(at_x, at_y) then
				return at_x, at_y
			end
		end
	end
	return nil, nil
end

return plots
