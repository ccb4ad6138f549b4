-- The sounds and dust of walking, landing and falling into a liquid.
local material = require("material")

local Footsteps = { interval = 0.28 }

local LOUD_SPEED = 12

function Footsteps:floor(): (string, number, number)
	local x, y = entity.position(self.id)
	local _, height = entity.size(self.id)
	return world.get(x, y - height / 2 - 0.5), x, y - height / 2
end

function Footsteps:on_tick()
	if entity.on_ground(self.id) and math.abs((entity.velocity(self.id))) > 1 then
		local block, x, y = self:floor()
		material.play(block, "step", x, y)
	end
end

function Footsteps:on_land(event: { speed: number })
	local block, x, y = self:floor()
	if event.speed > LOUD_SPEED and block ~= "air" then
		sound.play("sandbox:land", x, y)
		particles.burst(x, y + 0.1, { item = block, count = 6, speed = 3, vy = 2, radius = 0.05, seconds = 0.35 })
	end
end

function Footsteps:on_splash(event: { block: string, speed: number })
	if event.speed > LOUD_SPEED / 2 then
		local _, x, y = self:floor()
		sound.play("sandbox:splash", x, y)
		particles.burst(x, y, { item = event.block, count = 16, vy = 6 })
	end
end

return Footsteps
