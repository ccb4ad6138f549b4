-- Answers `machines:draw` from a store of energy, which it refills by burning what is in `fuel`.
local alarm = require("@core/alarm")
local items = require("@core/items")
local power = require("power")

local Generates = {
	settings = {
		yield = { type = "number", exclusiveMinimum = 0, default = 2, description = "Energy from a second of fuel." },
		glow_seconds = 0.6,
	},
	state = { energy = 0, full = 1, drawn_at = 0, alarm = 0 },
}

function Generates:burn(): boolean
	local fuel = inventory.get(self, "fuel", 1)
	if not fuel or not inventory.take(self, { item = fuel.item, count = 1 }, "fuel") then
		return false
	end
	self.state.energy += items.fuel(fuel.item) * self.settings.yield
	self.state.full = math.max(1, self.state.energy)
	return true
end

Generates["machines:draw"] = function(self: Self, demand: power.Demand)
	local state = self.state
	while state.energy < demand.wanted do
		if not self:burn() then
			break
		end
	end
	local given = math.min(state.energy, demand.wanted)
	state.energy -= given
	demand.wanted -= given
	if given > 0 then
		state.drawn_at = world.tick()
		world.set_variant(self.x, self.y, world.variant(self.x, self.y, self.z) % 3 + 1, self.z)
		alarm.set(self, self.settings.glow_seconds, "machines:cool")
	end
end

Generates["machines:cool"] = function(self: Self, event: alarm.Ring)
	if not alarm.rang(self, event) then
		return
	elseif world.tick() - self.state.drawn_at < self.settings.glow_seconds * 60 then
		alarm.set(self, self.settings.glow_seconds, "machines:cool")
	else
		world.set_variant(self.x, self.y, 0, self.z)
	end
end

Generates["sandbox:show"] = function(self: Self, event: { data: any })
	event.data.energy, event.data.full = self.state.energy, self.state.full
end

return Generates
