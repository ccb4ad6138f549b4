-- Takes items from the blocks that it touches, and sends them down its pipes to the nearest block with room.
-- It names no inventory at either end, so it works with any pack's.
local alarm = require("@core/alarm")
local network = require("network")

local Pumps = {
	settings = {
		count = { type = "integer", minimum = 1, default = 4, description = "The most items in one stroke." },
		seconds = { type = "number", minimum = 0.05, default = 1, description = "The time between strokes." },
	},
	state = { alarm = 0 },
}

function Pumps:on_init()
	alarm.set(self, self.settings.seconds, "machines:pump")
end

-- The blocks that it takes from, and those that it delivers to.
function Pumps:ends(): ({ network.Cell }, { network.Cell })
	local sources, targets = {}, {}
	for _, cell in network.reach(self, "machines:pipe", "machines:holder") do
		local touches = math.abs(cell.x - self.x) + math.abs(cell.y - self.y) == 1
		if not world.state(cell.x, cell.y, "machines:pumps") then
			table.insert(if touches then sources else targets, cell)
		end
	end
	return sources, targets
end

-- Gives how many items it moved.
function Pumps:stroke(): number
	local sample = inventory.get(self, "filter", 1)
	local sources, targets = self:ends()
	local left = self.settings.count
	for _, source in sources do
		for _, target in targets do
			left -= inventory.move(source, target, { item = sample and sample.item, count = left })
			if left == 0 then
				return self.settings.count
			end
		end
	end
	return self.settings.count - left
end

Pumps["machines:pump"] = function(self: Self, event: alarm.Ring)
	if alarm.rang(self, event) then
		alarm.set(self, self.settings.seconds, "machines:pump")
		world.set_variant(self.x, self.y, math.min(1, self:stroke()), self.z)
	end
end

Pumps["sandbox:show"] = function(self: Self, event: { data: any })
	local sources, targets = self:ends()
	event.data.sources, event.data.targets = #sources, #targets
end

return Pumps
