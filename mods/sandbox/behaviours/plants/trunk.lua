-- When it is dug, the tree above it comes down. Logs with no leaves on them are a building, and stay.
local blocks = require("blocks")

local Trunk = { settings = { most_logs = 48, crown_radius = 5 }, order = 100 }

type Cell = { x: number, y: number }

-- The logs that are joined to this one and no lower, itself first.
function Trunk:logs(block: string): { Cell }
	local logs, seen = { { x = self.x, y = self.y } }, { [`{self.x},{self.y}`] = true }
	local index = 1
	while logs[index] and #logs < self.settings.most_logs do
		local log = logs[index]
		for _, cell in world.find_blocks(log.x - 1, math.max(log.y, self.y + 1), log.x + 1, log.y + 1, block) do
			if not seen[`{cell.x},{cell.y}`] then
				seen[`{cell.x},{cell.y}`] = true
				table.insert(logs, cell)
			end
		end
		index += 1
	end
	return logs
end

local function distance_to(cells: { Cell }, x: number, y: number): number
	local least = math.huge
	for _, cell in cells do
		least = math.min(least, math.sqrt((cell.x - x) ^ 2 + (cell.y - y) ^ 2))
	end
	return least
end

Trunk["sandbox:break"] = function(self, event: any)
	if event.cause ~= "dig" or self.z == 0 then
		return
	end
	local logs, radius = self:logs(event.block), self.settings.crown_radius
	local top = logs[#logs]
	if world.count_blocks(top.x - 1, top.y, top.x + 1, top.y + 1, "#sandbox:leaves") == 0 then
		return
	end
	for index = 2, #logs do
		local left = blocks.remove(logs[index].x, logs[index].y, { by = event.by, cause = "fell" }) or {}
		table.move(left, 1, #left, #event.drops + 1, event.drops)
	end

	local left, right, ceiling = self.x - 2 * radius, self.x + 2 * radius, top.y + radius
	local standing = {}
	for _, log in world.find_blocks(left - radius, self.y, right + radius, ceiling, "#sandbox:log") do
		if log.x ~= self.x or log.y ~= self.y then
			table.insert(standing, log)
		end
	end
	for _, leaf in world.find_blocks(left, self.y - radius, right, ceiling, "#sandbox:leaves") do
		local distance = distance_to(logs, leaf.x, leaf.y)
		if distance <= radius and distance < distance_to(standing, leaf.x, leaf.y) then
			particles.burst(
				leaf.x + 0.5,
				leaf.y + 0.5,
				{ item = world.get(leaf.x, leaf.y), count = 5, gravity = 6, seconds = 1.2 }
			)
			blocks.destroy(leaf.x, leaf.y, { by = event.by, cause = "fell", quiet = true })
		end
	end
end

return Trunk
