-- What a unit does about enemies of its own accord: an aggressive one attacks them, and a timid one runs.
local catalogue = require("@skirmish/catalogue")
local motion = require("@skirmish/motion")
local orders = require("@skirmish/orders")

local Stance = {
	settings = {
		initial = { type = "string", enum = { "aggressive", "timid" }, default = "aggressive" },
		flight = { type = "number", default = 5, description = "How many cells it runs." },
		sulk = {
			type = "number",
			default = 4,
			description = "Seconds without looking after it finds no way to a target.",
		},
	},
	state = { stance = "aggressive", looks_at = 0 },
	interval = 0.25,
}

local MUCH_NEARER = 0.6

function Stance:on_init()
	self.state.stance = self.settings.initial
end

Stance["skirmish:set_stance"] = function(self: Self, event: { stance: string })
	self.state.stance = event.stance
end

function Stance:run_from(enemy: number)
	local x, y = entity.position(self.id)
	local from_x, from_y = entity.position(enemy)
	local away, flight = math.atan2(y - from_y, x - from_x), self.settings.flight
	orders.interrupt(
		self.id,
		{ kind = "skirmish:move", x = x + math.cos(away) * flight, y = y + math.sin(away) * flight }
	)
end

-- Whether it is already busy with an enemy that can hit back.
function Stance:is_duelling(order: orders.Order?): boolean
	if not (order and order.kind == "skirmish:attack" and entity.exists(order.target :: number)) then
		return false
	end
	local is_marching = not order.automatic and entity.destination(self.id) ~= nil
	return not is_marching and catalogue.settings(order.target :: number, "skirmish:fights") ~= nil
end

Stance["skirmish:attacked"] = function(self: Self, event: { source: number })
	local order = orders.current(self.id)
	if self.state.stance == "timid" then
		-- Only an order to attack overcomes its fear.
		if not (order and order.kind == "skirmish:attack" and not order.automatic) then
			self:run_from(event.source)
		end
	elseif not (self:is_duelling(order) or (order and order.target == event.source)) then
		orders.interrupt(self.id, { kind = "skirmish:attack", target = event.source })
	end
end

function Stance:is_looking(order: orders.Order?): boolean
	local is_aggressive = self.state.stance == "aggressive"
	if not order then
		return is_aggressive
	elseif order.automatic and order.kind == "skirmish:attack" then
		-- On the way to a target of its own choosing, a nearer one will do.
		return entity.destination(self.id) ~= nil
	end
	return order.fighting == true and (is_aggressive or not order.automatic)
end

-- A chase is given up only for an enemy that is much nearer, and a fight never for a building.
function Stance:prefers(enemy: number, order: orders.Order?): boolean
	local target: number? = order and order.target
	if not (target and entity.exists(target)) then
		return true
	end
	return entity.gap(self.id, enemy) < entity.gap(self.id, target) * MUCH_NEARER
		and not (catalogue.is_building(enemy) and self:is_duelling(order))
end

function Stance:on_tick()
	local id = self.id
	local order = orders.current(id)
	if world.tick() < self.state.looks_at or not self:is_looking(order) then
		return
	end
	local x, y = entity.position(id)
	local team, sight = entity.team(id), catalogue.definition(entity.type(id)).sight
	local enemy = entity.nearest(x, y, sight, { type = "#skirmish:forces", enemy_of = team, seen_by = team })
	if enemy and self:prefers(enemy, order) then
		orders.interrupt(id, { kind = "skirmish:attack", target = enemy })
	end
end

function Stance:on_failed(event: { reason: string })
	if event.reason == "unreachable" then
		self.state.looks_at = motion.deadline(self.settings.sulk)
	end
end

return Stance
