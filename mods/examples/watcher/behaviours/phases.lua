-- Moves to the next phase as health falls. A phase works through stats, so other behaviours need not know of it.
local stats = require("@core/stats")

local Phases = {
	settings = {
		phases = {
			type = "array",
			required = true,
			minItems = 1,
			items = {
				type = "object",
				required = { "below", "title" },
				properties = {
					below = { type = "number", description = "The share of health at which it begins." },
					title = { type = "string" },
					sprite = { type = "string", id_of = "sprite" },
					stats = { type = "object", additionalProperties = { type = "number" } },
					helpers = {
						type = "object",
						propertyNames = { id_of = "entity" },
						additionalProperties = { type = "integer", minimum = 0 },
					},
				},
			},
		},
		sound = { type = "string", id_of = "sound", required = true },
		shake = 0.4,
		shake_seconds = 0.6,
	},
	state = { phase = 1 },
}

function Phases:current(): any
	-- A patch may have shortened the list since the world was saved.
	return self.settings.phases[math.min(self.state.phase, #self.settings.phases)]
end

function Phases:begin()
	local phase, settings = self:current(), self.settings
	local x, y = entity.position(self.id)
	entity.set_look(self.id, { sprite = phase.sprite })
	sound.play(settings.sound, x, y)
	camera.shake(settings.shake, settings.shake_seconds)
	local helpers: { [string]: number } = phase.helpers or {}
	for helper, count in sorted_pairs(helpers) do
		for _ = 1, count do
			entity.spawn(helper, x, y)
		end
	end
end

function Phases:on_init()
	self:begin()
end

Phases["core:damaged"] = function(self: Self, event: { killed: boolean })
	local health, most = stats.health(self.id)
	for index, phase in self.settings.phases do
		if index > self.state.phase and health / most <= phase.below and not event.killed then
			self.state.phase = index
			self:begin()
		end
	end
end

Phases["core:stat"] = function(self: Self, stat: { name: string, value: number })
	local factors = self:current().stats
	stat.value *= factors and factors[stat.name] or 1
end

Phases["watcher:show"] = function(self: Self, bar: { phase: string })
	bar.phase = self:current().title
end

return Phases
