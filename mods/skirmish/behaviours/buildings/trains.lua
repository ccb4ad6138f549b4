-- Trains units from a queue, each paid for when it joins, and sends them to the rally point.
local catalogue = require("@skirmish/catalogue")
local effects = require("effects")
local orders = require("@skirmish/orders")
local teams = require("teams")

local Trains = { settings = { longest_queue = 5 }, state = { queue = {}, seconds = 0 }, interval = 0.25 }

Trains["skirmish:train"] = function(self: Self, event: { unit: string, refusal: string? })
	if not catalogue.makes(entity.type(self.id), event.unit) then
		event.refusal = "That is not trained here"
	elseif #self.state.queue >= self.settings.longest_queue then
		event.refusal = "The queue is full"
	else
		local lacking = teams.pay(entity.team(self.id), catalogue.product(event.unit).cost)
		if lacking then
			event.refusal = effects.lacking(lacking)
		else
			table.insert(self.state.queue, event.unit)
		end
	end
end

Trains["skirmish:cancel"] = function(self: Self, event: { index: number })
	local unit = table.remove(self.state.queue, event.index)
	if unit then
		teams.earn(entity.team(self.id), catalogue.product(unit).cost)
	end
	if event.index == 1 then
		self.state.seconds = 0
	end
end

Trains["skirmish:suggest"] = function(_self: Self, question: orders.Question)
	question.order = { kind = "skirmish:rally", x = question.x, y = question.y, target = question.target }
end

-- It is done at once, so it is never accepted as the current order.
Trains["skirmish:rally"] = function(self: Self, order: orders.Order)
	self.state.rally = { x = order.x, y = order.y, target = order.target }
end

-- False while there is no room outside.
function Trains:release(unit: string): boolean
	local x, y = entity.position(self.id)
	local rally, team = self.state.rally, entity.team(self.id)
	local side = if rally then math.atan2(rally.y - y, rally.x - x) else -math.pi / 2
	local door_x, door_y = world.nearest_free(x + math.cos(side) * 0.9, y + math.sin(side) * 0.9, unit)
	if not (door_x and door_y) then
		return false
	end
	local id = teams.spawn(team, unit, door_x, door_y)
	local order = rally and orders.suggest(id, rally.x, rally.y, rally.target)
	if order then
		orders.give(id, order)
	end
	teams.count(team, "trained")
	effects.notify(team, `{catalogue.product(unit).name} is ready`, "skirmish:ready")
	events.emit("skirmish:trained", { entity = id, building = self.id })
	return true
end

function Trains:on_tick(event: { dt: number })
	local state = self.state
	local unit = state.queue[1]
	if unit then
		state.seconds += event.dt
		if state.seconds >= catalogue.product(unit).seconds and self:release(unit) then
			table.remove(state.queue, 1)
			state.seconds = 0
		end
	end
end

return Trains
