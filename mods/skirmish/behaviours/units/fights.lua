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

-- Units are lost in the fog, but buildings stay where they were seen.
local function is_known(id: number, target: number): boolean
	local team, x, y = entity.team(id), entity.position(target)
	return world.sees(team, x, y) or (catalogue.is_building(target) and world.explored(team, x, y))
end

local function is_known_enemy(id: number, target: number?): boolean
	if not (target and entity.exists(target)) then
		return false
	end
	local other = entity.team(target)
	return other ~= 0 and other ~= entity.team(id) and is_known(id, target)
end

Fights["skirmish:suggest"] = function(self: Self, question: orders.Question)
	if is_known_enemy(self.id, question.target) then
		question.order = { kind = "skirmish:attack", target = question.target }
	end
end

Fights["skirmish:attack"] = function(self: Self, order: orders.Order)
	if is_known_enemy(self.id, order.target) then
		self.state.job = { target = order.target, automatic = order.automatic }
		order.accepted = self:engage()
		if not order.accepted then
			self.state.job = nil
		end
	end
end

Fights["skirmish:halt"] = function(self: Self)
	if self.state.job then
		self.state.job = nil
		motion.relax(self.id)
	end
end

function Fights:fire()
	local weapon, job = catalogue.weapon(self.settings.weapon), self.state.job
	job.fire_at, self.state.loaded_at = nil, motion.deadline(weapon.reload)
	entity.animate(self.id, "fire", true)
	weapons.fire(weapon, self.id, job.target)
end

-- Chases the target, or aims at it. False if it is out of range for good.
function Fights:engage(): boolean
	local id, job, weapon = self.id, self.state.job, catalogue.weapon(self.settings.weapon)
	job.x, job.y = entity.position(job.target)
	if not weapons.reaches(weapon, id, job.target) then
		job.chasing = entity.destination(id) ~= nil or motion.approach(id, job.target, weapon.range * CLOSE_IN)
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

function Fights:lose_target()
	local job = self.state.job
	local walk_on = { kind = "skirmish:move", x = job.x, y = job.y, fighting = true, automatic = job.automatic }
	orders.finish(self.id, if job.chasing then walk_on else nil)
end

function Fights:on_tick()
	local job = self.state.job
	if not job then
		return
	elseif not (entity.exists(job.target) and (job.fire_at or is_known(self.id, job.target))) then
		self:lose_target()
	elseif job.fire_at then
		if world.tick() >= job.fire_at :: number then
			self:fire()
		end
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
