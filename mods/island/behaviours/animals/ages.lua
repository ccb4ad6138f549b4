-- Is born small, grows up, and dies of old age.
local creatures = require("@island/creatures")

local Ages = {
	settings = {
		adult_seconds = { type = "number", minimum = 0, default = 60, description = "The age at which it is grown." },
		life_seconds = {
			type = "number",
			exclusiveMinimum = 0,
			default = 1500,
			description = "The age at which it dies.",
		},
		young_scale = { type = "number", exclusiveMinimum = 0, default = 0.7, description = "How big its young look." },
	},
	state = { age = 0, adult = true },
	interval = 10,
	order = -50,
}

-- Those that a world starts with are adults of all ages, so that they do not die together.
function Ages:on_init()
	local settings = self.settings
	self.state.age = settings.adult_seconds + math.random() * (settings.life_seconds - settings.adult_seconds) * 0.8
end

Ages["island:born"] = function(self: Self)
	self.state.age, self.state.adult = 0, false
	entity.set_look(self.id, { scale = self.settings.young_scale })
end

function Ages:on_tick(event: { dt: number })
	local state = self.state
	state.age += event.dt
	if state.age >= self.settings.life_seconds then
		creatures.harm(self.id, math.huge, "age")
	elseif not state.adult and state.age >= self.settings.adult_seconds then
		state.adult = true
		entity.set_look(self.id, { scale = false })
	end
end

return Ages
