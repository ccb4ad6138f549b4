-- Runs down the target of an `island:chase`, bites it, and eats what it kills.
local creatures = require("@island/creatures")

local Chases = {
	settings = {
		speed = 5,
		damage = 3,
		seconds = { type = "number", minimum = 0, default = 5, description = "After this long it gives up." },
		food = { type = "number", default = 40, description = "What a kill gives." },
		water = { type = "number", default = 25, description = "What a kill gives." },
		alarm = { type = "number", minimum = 0, default = 4, description = "The radius in which prey see it coming." },
	},
	state = { target = 0, gives_up_at = 0 },
	interval = 1,
	order = -30,
}

local BITE_GAP = 0.25

function Chases:pursue()
	local target = self.state.target
	entity.go_to_entity(self.id, target, { speed = self.settings.speed, within = BITE_GAP })
	creatures.scare(self.id, self.settings.alarm, entity.type(target))
end

function Chases:has_target(): boolean
	local state = self.state
	return world.tick() < state.gives_up_at and entity.exists(state.target) and creatures.is_exposed(state.target)
end

Chases["island:chase"] = function(self: Self, event: { target: number })
	self.state.target, self.state.gives_up_at = event.target, creatures.deadline(self.settings.seconds)
	self:pursue()
end

function Chases:on_tick(event: creatures.Urge)
	if self:has_target() then
		self:pursue()
		event.cancelled = true
	elseif self.state.target ~= 0 then
		self.state.target = 0
		entity.stop(self.id)
	end
end

function Chases:on_arrived()
	local id, settings, target = self.id, self.settings, self.state.target
	if not self:has_target() or entity.gap(id, target) > 2 * BITE_GAP then
		return
	end
	creatures.gesture(id, "eat")
	if entity.send(target, "core:damage", { amount = settings.damage, source = id, kind = "bite" }).killed then
		creatures.feed(id, settings.food, settings.water)
	end
end

return Chases
