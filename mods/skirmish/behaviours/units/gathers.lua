-- Carries out `skirmish:gather`: loads at a source, carries the load to the nearest depot, and returns.
local effects = require("effects")
local motion = require("@skirmish/motion")
local orders = require("@skirmish/orders")
local sources = require("sources")
local teams = require("teams")

local Gathers = {
	settings = {
		load = 10,
		strokes = 8,
		stroke_seconds = 0.4,
		search = { type = "number", default = 12, description = "How far it looks for the next source." },
		attempts = { type = "integer", default = 4, description = "How many dead ends in a row make it give up." },
	},
	-- `job` has the `source` and a `phase`: fetch, work or carry. `load` has a `resource` and an `amount`.
	state = {},
	interval = 0.1,
}

local ENTITY_REACH, CELL_REACH, CROWN, ANYWHERE = 0.4, 1.5, 0.7, 2000

Gathers["skirmish:suggest"] = function(self: Self, question: orders.Question)
	local team = entity.team(self.id)
	-- A tree's crown is drawn over the cell to its north.
	local source = sources.at(question.x, question.y, question.target)
		or sources.at(question.x, question.y - CROWN, question.target)
	if source and world.explored(team, source.x, source.y) then
		question.order =
			{ kind = "skirmish:gather", resource = source.resource, x = source.x, y = source.y, target = source.target }
	end
end

Gathers["skirmish:gather"] = function(self: Self, order: any)
	local source = { resource = order.resource, x = order.x, y = order.y, target = order.target }
	self.state.job = { source = source, shunned = {}, failures = 0 }
	order.accepted = self:proceed()
	if not order.accepted then
		self.state.job = nil
	end
end

Gathers["skirmish:halt"] = function(self: Self)
	if self.state.job then
		self.state.job = nil
		motion.relax(self.id)
	end
end

Gathers["skirmish:show"] = function(self: Self)
	local load, name = self.state.load, `load/{self.id}`
	local resource = load and content.get("skirmish:resource", load.resource)
	if resource then
		overlay.set(name, { entity = self.id, y = 0.95, sprite = resource.carried })
	else
		overlay.remove(name)
	end
end

function Gathers:hold(load: { resource: string, amount: number }?)
	self.state.load = load
	entity.send(self.id, "skirmish:show")
end

function Gathers:carry(): boolean
	local x, y = entity.position(self.id)
	local depot = entity.nearest(x, y, ANYWHERE, { type = "#skirmish:depot", team = entity.team(self.id) })
	self.state.job.phase = "carry"
	return depot ~= nil and motion.approach(self.id, depot, ENTITY_REACH)
end

function Gathers:fetch(): boolean
	local id, job = self.id, self.state.job
	local source: sources.Source? = job.source
	if job.shunned[sources.key(job.source)] or not sources.is_workable(job.source) then
		local last = job.source
		source = sources.nearest(entity.team(id), last.resource, last.x, last.y, self.settings.search, job.shunned)
	end
	if not source then
		return false
	end
	job.source, job.phase = source, "fetch"
	if source.target then
		return motion.approach(id, source.target, ENTITY_REACH)
	end
	motion.relax(id)
	motion.walk(id, source.x, source.y, CELL_REACH)
	return true
end

-- Sets off on the next leg. False if there is nowhere to go.
function Gathers:proceed(): boolean
	return if self.state.load then self:carry() else self:fetch()
end

function Gathers:proceed_or_finish()
	if self.state.job.failures >= self.settings.attempts or not self:proceed() then
		orders.finish(self.id)
	end
end

function Gathers:on_arrived()
	local id, job, load = self.id, self.state.job, self.state.load
	if not job or job.phase == "work" or entity.destination(id) then
		return
	end
	job.failures = 0
	if load then
		teams.earn(entity.team(id), { [load.resource] = load.amount })
		teams.count(entity.team(id), "gathered", load.amount)
		self:hold(nil)
		self:proceed_or_finish()
	else
		job.phase, job.strokes, job.stroke_at = "work", 0, motion.deadline(self.settings.stroke_seconds)
		motion.face(id, job.source.x, job.source.y)
		entity.animate(id, "work", true)
	end
end

function Gathers:on_failed(event: { reason: string })
	local job = self.state.job
	if job and not entity.destination(self.id) then
		job.failures += 1
		if job.phase == "fetch" and event.reason == "unreachable" then
			job.shunned[sources.key(job.source)] = true
		end
		self:proceed_or_finish()
	end
end

function Gathers:on_tick()
	local job, settings = self.state.job, self.settings
	if not (job and job.phase == "work" and world.tick() >= job.stroke_at) then
		return
	end
	local source = job.source
	if not sources.is_workable(source) then
		return self:proceed_or_finish()
	end
	job.strokes += 1
	job.stroke_at += math.round(settings.stroke_seconds * 60)
	effects.sound(content.get("skirmish:resource", source.resource).sound, source.x, source.y)
	if job.strokes >= settings.strokes then
		self:hold({ resource = source.resource, amount = sources.take(source, settings.load) })
		self:proceed_or_finish()
	end
end

return Gathers
