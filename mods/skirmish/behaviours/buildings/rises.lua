-- A building site. Each stroke of work draws its part of the cost, and the last puts the building in its place.
local catalogue = require("@skirmish/catalogue")
local effects = require("effects")
local stats = require("@core/stats")
local teams = require("teams")

local Rises = {
	settings = { stages = { type = "integer", minimum = 1, default = 3, description = "Its sprite's frames." } },
	-- `building` is the type that it becomes.
	state = { progress = 0 },
}

Rises["skirmish:plan"] = function(self: Self, event: { building: string })
	self.state.building = event.building
	entity.set_look(self.id, { frame = 0 })
end

function Rises:complete()
	local site, team = self.id, entity.team(self.id)
	local x, y = entity.position(site)
	local health, most = stats.health(site)
	entity.remove(site)
	local building = teams.spawn(team, self.state.building, x, y)
	if health < most then
		entity.send(
			building,
			"core:damage",
			{ amount = catalogue.settings(building, "core:health").max * (1 - health / most) }
		)
	end
	teams.count(team, "built")
	effects.notify(team, `{catalogue.product(self.state.building).name} is ready`, "skirmish:ready")
	events.emit("skirmish:built", { site = site, entity = building })
end

Rises["skirmish:work"] = function(self: Self, work: { seconds: number, needed: boolean?, lacking: string? })
	local state = self.state
	local product = catalogue.product(state.building)
	local progress = math.min(1, state.progress + work.seconds / product.seconds)
	work.needed = true
	work.lacking = teams.pay_part(entity.team(self.id), product.cost, state.progress, progress)
	if work.lacking or progress == state.progress then
		return
	end
	state.progress = progress
	if progress == 1 then
		self:complete()
	else
		entity.set_look(self.id, { frame = math.floor(progress * self.settings.stages) })
	end
end

Rises["skirmish:cancel"] = function(self: Self)
	for resource, amount in catalogue.product(self.state.building).cost do
		teams.earn(entity.team(self.id), { [resource] = math.ceil(amount * self.state.progress) })
	end
	entity.remove(self.id)
end

return Rises
