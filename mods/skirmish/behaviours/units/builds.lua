-- Carries out `skirmish:build`: hammers at a site or a damaged building, which decides what a stroke does.
local effects = require("effects")
local motion = require("@skirmish/motion")
local orders = require("@skirmish/orders")

local Builds = { settings = { stroke_seconds = 0.4, reach = 0.4 }, state = {}, interval = 0.1 }

local function needs_work(id: number, target: number?): boolean
	return target ~= nil
		and entity.exists(target)
		and entity.team(target) == entity.team(id)
		and entity.send(target, "skirmish:work", { seconds = 0 }).needed == true
end

Builds["skirmish:suggest"] = function(self: Self, question: orders.Question)
	if needs_work(self.id, question.target) then
		question.order = { kind = "skirmish:build", target = question.target }
	end
end

Builds["skirmish:build"] = function(self: Self, order: orders.Order)
	if needs_work(self.id, order.target) then
		self.state.job = { target = order.target }
		order.accepted = motion.approach(self.id, order.target :: number, self.settings.reach)
	end
end

Builds["skirmish:halt"] = function(self: Self)
	if self.state.job then
		self.state.job = nil
		motion.relax(self.id)
	end
end

function Builds:on_arrived()
	local job = self.state.job
	if job and entity.exists(job.target) and not entity.destination(self.id) then
		job.stroke_at = motion.deadline(self.settings.stroke_seconds)
		motion.face(self.id, entity.position(job.target))
		entity.animate(self.id, "work", true)
	end
end

function Builds:on_failed()
	if self.state.job and not entity.destination(self.id) then
		orders.finish(self.id)
	end
end

function Builds:on_tick()
	local id, job = self.id, self.state.job
	if not job then
		return
	elseif not needs_work(id, job.target) then
		orders.finish(id)
	elseif job.stroke_at and world.tick() >= job.stroke_at then
		job.stroke_at += math.round(self.settings.stroke_seconds * 60)
		local lacking = entity.send(job.target, "skirmish:work", { seconds = self.settings.stroke_seconds }).lacking
		entity.animate(id, if lacking then nil else "work")
		if not lacking then
			effects.sound("skirmish:hammer", entity.position(id))
		elseif not job.lacking then
			effects.notify(entity.team(id), effects.lacking(lacking))
		end
		job.lacking = lacking
	end
end

return Builds
