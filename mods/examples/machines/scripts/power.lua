-- Power is drawn, not pushed: a generator that nothing needs burns nothing.
local network = require("network")

local power = {}

export type Demand = { wanted: number }

-- Sends `machines:draw` to each source wired to a cell, which takes what it gives off `wanted`. Gives the energy drawn.
function power.draw(cell: network.Cell, energy: number): number
	local wanted = energy
	for _, source in network.reach(cell, "machines:conductor", "machines:source") do
		wanted = world.send(source.x, source.y, "machines:draw", { wanted = wanted }).wanted
		if wanted <= 0 then
			return energy
		end
	end
	return energy - wanted
end

return power
