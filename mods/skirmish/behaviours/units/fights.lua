-- Carries out `skirmish:attack`: closes in, aims, fires and reloads.
local catalogue = require("@skirmish/catalogue")
local motion = require("@skirmish/motion")
local orders = require("@skirmish/orders")
local weapons = require("weapons")

local Fights = {
	settings = { weapon = { type = "string", id_of = "skirmish:weapon", required = true } },
	-- `job` has the target, where it was last seen, whether it is being chased, and the tick of the next shot.
	state = { loaded_at = 0 },
	interval = 0.1,
}

-- It stops a little inside its range, so that a step of the target does not start a new chase.
local CLOSE_IN = 0.8

local function is_known_enemy(id: number, target: number?): boolean
	if not (target and entity.exists(target)) then
		return false
	end
	local team, other = entity.team(id), entity.team(target)
	local x, y = entity.position(target)
	local knows = if catalogue.is_building(target) then world.explored else world.sees
	return other ~= 0 and other ~= team and knows(team, x, y)
end

Fights["skirmish:suggest"] = function(self, question: orders.Question)
	if is_known_enemy(self.id, question.target) then
		question.order = { kind = "skirmish:attack", target = question.target }
	end
end

Fights["skirmish:attack"] = function(self, order: orders.Order)
	if is_known_enemy(self.id, order.target) then
		self.state.job = { target = order.target, automatic = order.automatic }
		order.accepted = self:engage()
		if not order.accepted then
			self.state.job = nil
		end
	end
end

Fights["skirmish:halt"] = function(self)
	self.state.job = nil
end

-- False if the target is out of range for good.
function Fights:engage(): boolean
	local id, job = self.id, self.state.job
	local weapon = content.get("skirmish:weapon", self.settings.weapon)
	job.x, job.y = entity.position(job.target)
	if job.fire_at then
		if world.tick() >= job.fire_at then
			job.fire_at, self.state.loaded_at = nil, motion.deadline(weapon.reload)
			entity.animate(id, "fire", true)
			weapons.fire(weapon, id, job.target)
		end
		return true
	end
	local range = weapons.range(weapon, id, job.target)
	if entity.gap(id, job.target) > range then
		job.chasing = entity.destination(id) ~= nil or motion.approach(id, job.target, range * CLOSE_IN)
		return job.chasing
	end
	if job.chasing then
		job.chasing = false
		entity.stop(id)
	end
	if world.tick() >= self.state.loaded_at then
		job.fire_at = motion.deadline(weapon.aim)
		motion.face(id, job.x, job.y)
		entity.animate(id, "aim", true)
	end
	return true
end

function Fights:on_tick()
	local job = self.state.job
	if not job then
		return
	elseif not is_known_enemy(self.id, job.target) then
		local walk_on = { kind = "skirmish:move", x = job.x, y = job.y, fighting = true, automatic = job.automatic }
		orders.finish(self.id, if job.chasing then walk_on else nil)
	elseif not self:engage() then
		orders.finish(self.id)
	end
end

function Fights:on_failed(event: { reason: string })
	if self.state.job and event.reason == "unreachable" then
		orders.finish(self.id)
	end
end

return Fights
