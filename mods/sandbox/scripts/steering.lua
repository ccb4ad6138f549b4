-- Sends creatures along the engine's paths.
local player = require("player")
local stats = require("@core/stats")

local steering = {}

-- How far, in cells, a creature looks for a way.
local RANGE = 32

-- The player, if they are within some cells of a creature.
function steering.prey_within(id: number, distance: number): number?
	local prey = player.prey()
	return if prey and entity.gap(id, prey) <= distance then prey else nil
end

-- Walks towards the ground some cells to the right, or to the left if negative.
function steering.stroll(id: number, cells: number, base_speed: number)
	local speed = stats.get(id, "speed", base_speed)
	local x, y = entity.position(id)
	local to_y = world.height(x + cells, y + 3)
	if speed > 0 and world.level(x + cells, to_y) == 0 then
		entity.go_to(id, x + cells, to_y + 0.5, { speed = speed, within = 0.6, closest = true, range = 16, drop = 3 })
	end
end

function steering.chase(id: number, prey: number, base_speed: number, jump: number)
	local speed = stats.get(id, "speed", base_speed)
	if speed > 0 then
		entity.go_to_entity(
			id,
			prey,
			{ speed = speed, closest = true, range = RANGE, climb = jump, drop = 8, leap = 2 }
		)
	elseif entity.destination(id) then
		entity.stop(id)
	end
end

return steering
