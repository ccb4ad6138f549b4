-- How units walk and pose while they carry out orders.
local catalogue = require("@skirmish/catalogue")

local motion = {}

-- The tick that is some seconds from now.
function motion.deadline(seconds: number): number
	return world.tick() + math.round(seconds * 60)
end

function motion.relax(id: number)
	entity.animate(id, nil)
	entity.set_look(id, { facing = false })
end

function motion.face(id: number, x: number, y: number)
	local from_x, from_y = entity.position(id)
	entity.set_look(id, { facing = math.atan2(y - from_y, x - from_x) })
end

function motion.walk(id: number, x: number, y: number, within: number?)
	local speed = catalogue.settings(id, "skirmish:walks").speed
	entity.go_to(id, x, y, { speed = speed, within = within, closest = true })
end

-- False if it cannot walk, as a tower cannot.
function motion.approach(id: number, target: number, within: number): boolean
	local walks = catalogue.settings(id, "skirmish:walks")
	if walks then
		motion.relax(id)
		entity.go_to_entity(id, target, { speed = walks.speed, within = within, closest = true })
	end
	return walks ~= nil
end

-- The nearest point to x, y that is inside the world's walls.
function motion.inside(x: number, y: number): (number, number)
	local width, height = world.size()
	return math.clamp(x, 0.5, (width :: number) - 0.5), math.clamp(y, 0.5, (height :: number) - 0.5)
end

return motion
