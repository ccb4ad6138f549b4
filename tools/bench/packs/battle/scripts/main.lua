local game = require("@skirmish")
local orders = require("@skirmish/orders")

local battle = {}

-- Puts soldiers and archers on the cells nearest to a point, among those from which the team can walk home.
function battle.muster(team: number, count: number, x: number, y: number): { number }
	local RADIUS = 25
	local cells: { { x: number, y: number } } = {}
	for cell_x = x - RADIUS, x + RADIUS do
		for cell_y = y - RADIUS, y + RADIUS do
			if not world.is_solid(cell_x, cell_y) and world.ground(cell_x, cell_y) ~= "skirmish:water" then
				table.insert(cells, { x = cell_x, y = cell_y })
			end
		end
	end
	table.sort(cells, function(a: { x: number, y: number }, b: { x: number, y: number })
		return (a.x - x) ^ 2 + (a.y - y) ^ 2 < (b.x - x) ^ 2 + (b.y - y) ^ 2
	end)
	local home = game.team(team).home
	local army: { number } = {}
	for index, path in world.find_paths(cells, home.x, home.y, { within = 3 }) do
		if path and #army < count then
			local unit = if index % 3 == 0 then "skirmish:archer" else "skirmish:soldier"
			table.insert(army, game.spawn(team, unit, cells[index].x + 0.5, cells[index].y + 0.5) :: number)
		end
	end
	return army
end

function battle.charge(army: { number }, x: number, y: number)
	for _, id in army do
		orders.give(id, { kind = "skirmish:move", x = x, y = y, fighting = true })
	end
end

return battle
