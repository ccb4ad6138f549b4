-- When it is dug, the tree above it comes down. Logs with no leaves on them are a building, and stay.
local blocks = require("blocks")

local Trunk = { settings = { most_cells = 200, crown_radius = 12 }, order = 100 }

type Cell = { x: number, y: number }

local function distance_to(cells: { Cell }, from: Cell): number
	local least = math.huge
	for _, cell in cells do
		least = math.min(least, math.sqrt((cell.x - from.x) ^ 2 + (cell.y - from.y) ^ 2))
	end
	return least
end

-- The cells of an id or a `#tag` that pass a test and are joined to `roots`, by sides or corners.
function Trunk:joined(roots: { Cell }, match: string, passes: (Cell) -> boolean): { Cell }
	local queue, found, seen = table.clone(roots), {}, {}
	while #queue > 0 and #found < self.settings.most_cells do
		local from = table.remove(queue) :: Cell
		for _, cell in world.find_blocks(from.x - 1, from.y - 1, from.x + 1, from.y + 1, match) do
			local key = `{cell.x},{cell.y}`
			if not seen[key] and passes(cell) then
				table.insert(queue, cell)
				table.insert(found, cell)
			end
			seen[key] = true
		end
	end
	return found
end

-- The leaves that are nearer to these logs than to any other tree's.
function Trunk:crown(logs: { Cell }): { Cell }
	local x, y, radius = self.x, self.y, self.settings.crown_radius
	local others = {}
	for _, log in world.find_blocks(x - 2 * radius, y - radius, x + 2 * radius, y + 3 * radius, "#sandbox:log") do
		if distance_to(logs, log) > 0 and log.x ~= x then
			table.insert(others, log)
		end
	end
	return self:joined(logs, "#sandbox:leaves", function(leaf: Cell): boolean
		return distance_to(logs, leaf) < math.min(radius, distance_to(others, leaf))
	end)
end

Trunk["sandbox:break"] = function(self: Self, event: any)
	if event.cause ~= "dig" or self.z == 0 then
		return
	end
	local cut = { x = self.x, y = self.y }
	local above = self:joined({ cut }, event.block, function(log: Cell): boolean
		return log.y > cut.y
	end)
	local crown = self:crown({ cut, table.unpack(above) })
	if #crown == 0 then
		return
	end
	-- All that the tree gives lands by the stump.
	for _, cell in table.move(crown, 1, #crown, #above + 1, above) do
		local block = world.get(cell.x, cell.y)
		local left = blocks.remove(cell.x, cell.y, { by = event.by, cause = "fell", quiet = true }) or {}
		table.move(left, 1, #left, #event.drops + 1, event.drops)
		particles.burst(
			cell.x + 0.5,
			cell.y + 0.5,
			{ item = block, count = 8, radius = 0.5, gravity = 8, seconds = 1.2 }
		)
	end
end

return Trunk
