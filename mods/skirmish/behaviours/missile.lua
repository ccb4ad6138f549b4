-- Carries a shot to its target. Whether it hits was settled when it was loosed.
local weapons = require("weapons")

local Missile = { settings = { speed = 14, miss_by = 0.8 } }

Missile["skirmish:launch"] = function(self: Self, shot: weapons.Shot)
	local x, y = entity.position(self.id)
	local to_x, to_y = entity.position(shot.target)
	local seconds = math.max(0.05, math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2) / self.settings.speed)
	local lead_x, lead_y = entity.velocity(shot.target)
	local vx, vy = (to_x - x) / seconds + lead_x, (to_y - y) / seconds + lead_y
	if shot.damage == 0 then
		local angle, stray = math.random() * 2 * math.pi, self.settings.miss_by / seconds
		vx, vy = vx + math.cos(angle) * stray, vy + math.sin(angle) * stray
	end
	entity.set_velocity(self.id, vx, vy)
	entity.set_look(self.id, { rotation = math.atan2(vy, vx) })
	timer.after(seconds, "skirmish:impact", shot, self.id)
end

Missile["skirmish:impact"] = function(self: Self, shot: weapons.Shot)
	entity.remove(self.id)
	weapons.land(shot)
end

return Missile
