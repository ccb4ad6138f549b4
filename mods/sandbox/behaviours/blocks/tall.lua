-- Is placed and broken as one column of cells, whose variants count up from 0.
local Tall = { settings = { height = { type = "integer", minimum = 1, maximum = 16, default = 2 } }, order = 100 }

Tall["sandbox:break"] = function(self: Self, event: { block: string })
	local foot = self.y - world.variant(self.x, self.y, self.z)
	for part = 0, self.settings.height - 1 do
		local y = foot + part
		if y ~= self.y and world.get(self.x, y, self.z) == event.block and world.variant(self.x, y, self.z) == part then
			world.set(self.x, y, "air", self.z)
		end
	end
end

return Tall
