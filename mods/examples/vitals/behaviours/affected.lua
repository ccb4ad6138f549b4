-- Holds an entity's status effects. It has no tick, so it is free until one is applied.
local alarm = require("@core/alarm")
local effects = require("@vitals/effects")
local stats = require("@core/stats")

local Affected = {
	settings = { step = { type = "number", minimum = 0.1, default = 1, description = "Seconds between harms." } },
	state = { stacks = {}, alarm = 0 },
}

function Affected:drop(is_over: (effects.Stack) -> boolean)
	local stacks = self.state.stacks
	for index = #stacks, 1, -1 do
		if is_over(stacks[index]) then
			table.remove(stacks, index)
		end
	end
end

Affected["vitals:apply"] = function(self: Self, dose: effects.Dose)
	local effect = effects.get(dose.effect) or error(`no effect is called \`{dose.effect}\``)
	-- The length of a dose is a stat named after its effect, so that anything worn can shorten it.
	local seconds = stats.get(self.id, dose.effect, dose.seconds or effect.seconds)
	if seconds <= 0 or stats.health(self.id) == 0 then
		return
	end
	local fresh = { effect = dose.effect, ends = world.tick() + math.round(seconds * 60), source = dose.source }
	table.insert(self.state.stacks, fresh)
	local count, shortest = 0, fresh
	for _, stack in self.state.stacks do
		if stack.effect == dose.effect then
			count += 1
			shortest = if stack.ends < shortest.ends then stack else shortest
		end
	end
	if count > effect.stacks then
		table.remove(self.state.stacks, table.find(self.state.stacks, shortest))
	end
	dose.applied = true
	alarm.set(self, self.settings.step, "vitals:suffer")
end

Affected["vitals:cure"] = function(self: Self, cure: { effect: string })
	self:drop(function(stack: effects.Stack): boolean
		return stack.effect == cure.effect
	end)
end

Affected["core:died"] = function(self: Self)
	self.state.stacks = {}
end

Affected["core:stat"] = function(self: Self, stat: { name: string, value: number })
	for _, stack in self.state.stacks do
		local effect = stack.ends > world.tick() and effects.get(stack.effect)
		stat.value *= effect and effect.stats[stat.name] or 1
	end
end

Affected["vitals:suffer"] = function(self: Self, event: alarm.Ring)
	if not alarm.rang(self, event) then
		return
	end
	self:drop(function(stack: effects.Stack): boolean
		return stack.ends < world.tick() or not effects.get(stack.effect)
	end)
	if #self.state.stacks > 0 then
		alarm.set(self, self.settings.step, "vitals:suffer")
	end
	local x, y = entity.position(self.id)
	for _, stack in self.state.stacks do
		local effect = effects.get(stack.effect)
		if effect.color then
			particles.burst(x, y, { color = effect.color, count = 4, radius = 0.4, speed = 0.6, gravity = -2 })
		end
		if effect.damage > 0 and entity.exists(self.id) then
			local amount = effect.damage * self.settings.step
			entity.send(
				self.id,
				"core:damage",
				{ amount = amount, kind = stack.effect, source = stack.source, ongoing = true }
			)
		end
	end
end

return Affected
