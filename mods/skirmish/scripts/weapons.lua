-- What a shot or a blow does.
local effects = require("effects")

local weapons = {}

export type Shot = { source: number, target: number, damage: number }

-- Positive if the attacker stands above its target, and negative if below.
local function advantage(id: number, target: number): number
	return math.sign(world.height(entity.position(id)) - world.height(entity.position(target)))
end

function weapons.reaches(weapon: any, id: number, target: number): boolean
	local gap = entity.gap(id, target)
	return gap <= weapon.range or (gap <= weapon.range * (1 + weapon.high_ground) and advantage(id, target) > 0)
end

local function damage(weapon: any, id: number, target: number): number
	local vx, vy = entity.velocity(target)
	local is_moving = vx * vx + vy * vy > 1
	if math.random() >= (if is_moving then weapon.accuracy_moving else weapon.accuracy) then
		return 0
	end
	local distance = math.min(1, entity.gap(id, target) / weapon.range)
	return math.round(
		weapon.damage * (1 - weapon.falloff * distance) * (1 + weapon.high_ground * advantage(id, target))
	)
end

-- A miss does no damage, but its target notices it.
function weapons.land(shot: Shot)
	if shot.damage > 0 and entity.exists(shot.target) then
		entity.send(shot.target, "core:damage", { amount = shot.damage, source = shot.source })
	end
	if entity.exists(shot.target) and entity.exists(shot.source) then
		entity.send(shot.target, "skirmish:attacked", { source = shot.source })
	end
end

function weapons.fire(weapon: any, id: number, target: number)
	local x, y = entity.position(id)
	local shot = { source = id, target = target, damage = damage(weapon, id, target) }
	effects.sound(weapon.sound, x, y)
	if weapon.missile then
		entity.send(entity.spawn(weapon.missile, x, y), "skirmish:launch", shot)
	else
		weapons.land(shot)
	end
end

return weapons
