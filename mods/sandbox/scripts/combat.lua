-- Blows and shots.
local combat = {}

export type Blow = {
	amount: number,
	source: number?,
	kind: string?,
	knockback: number?,
	from_x: number?,
	weapon: (string | number)?,
}

-- Whether `source` may hurt `target`. Nothing hurts itself, and monsters spare each other.
function combat.can_hurt(source: number?, target: number): boolean
	if source == target or not entity.exists(target) then
		return false
	end
	local health = entity.state(target, "core:health")
	local function is_monster(id: number?): boolean
		return id ~= nil and entity.exists(id) and content.has_tag("entity", entity.type(id), "sandbox:monster")
	end
	return health ~= nil and health.health > 0 and not (is_monster(source) and is_monster(target))
end

-- Tells the weapon, which is an item or a projectile, and then the striker.
local function announce(target: number, blow: Blow, dealt: number)
	local strike = { target = target, source = blow.source, dealt = dealt, kind = blow.kind }
	local weapon = blow.weapon
	if type(weapon) == "string" then
		item.send(weapon, "sandbox:struck", strike)
	elseif weapon and entity.exists(weapon) then
		entity.send(weapon, "sandbox:struck", strike)
	end
	if blow.source and entity.exists(blow.source) then
		entity.send(blow.source, "sandbox:struck", strike)
	end
end

-- Deals damage and, if any lands, knocks the target away from `from_x` or the source. Gives what was dealt.
function combat.hit(target: number, blow: Blow): number
	local x = entity.position(target)
	local from_x = blow.from_x
		or (if blow.source and entity.exists(blow.source) then entity.position(blow.source) else x)
	local result = entity.send(target, "core:damage", blow)
	local dealt, knockback = result.dealt or 0, result.knockback or 0
	if dealt > 0 and knockback > 0 and entity.exists(target) then
		entity.stop(target)
		entity.set_velocity(target, math.sign(x - from_x) * knockback, knockback * 0.9)
	end
	if dealt > 0 then
		announce(target, blow, dealt)
	end
	return dealt
end

-- Launches an entity from a shooter's centre towards a point, and gives its id.
function combat.shoot(shooter: number, projectile: string, to_x: number, to_y: number, speed: number): number
	local x, y = entity.position(shooter)
	local angle = math.atan2(to_y - y, to_x - x)
	local id = entity.spawn(projectile, x, y)
	entity.set_velocity(id, math.cos(angle) * speed, math.sin(angle) * speed)
	entity.send(id, "sandbox:launch", { source = shooter })
	return id
end

-- Whether no solid cell lies between two entities' centres.
function combat.sees(id: number, other: number): boolean
	local x, y = entity.position(id)
	return world.raycast(x, y, entity.position(other)) == nil
end

return combat
