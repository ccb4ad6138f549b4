-- Walks wherever the keys point.
local Walker = { settings = { speed = 6 } }

local function axis(back: string, forth: string): number
	return (if input.held(forth) then 1 else 0) - (if input.held(back) then 1 else 0)
end

function Walker:on_tick()
	local x, y = axis("PACK:left", "PACK:right"), axis("PACK:down", "PACK:up")
	local speed = self.settings.speed / math.max(1, math.sqrt(x * x + y * y))
	entity.set_velocity(self.id, x * speed, y * speed)
end

return Walker
