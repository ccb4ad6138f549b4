-- Walks to the nearest fresh water when it is thirsty.
local creatures = require("@island/creatures")

local Drinks = {
	settings = {
		speed = 2.5,
		below = { type = "number", default = 30, description = "The water level at which it goes to drink." },
		range = { type = "number", minimum = 0, maximum = 256, default = 20 },
		source = { type = "string", id_of = "block", default = "#island:fresh_water" },
		patience = { type = "number", default = 20, description = "Seconds until it looks again, if it finds no way." },
	},
	state = { going = false, x = 0, y = 0, looks_at = 0 },
	interval = 1,
	order = -20,
}

type State = { going: boolean, x: number, y: number, looks_at: number }

local REACH = 1.3

function Drinks:look()
	local state, settings = self.state, self.settings
	if world.tick() < state.looks_at or creatures.needs(self.id).water >= settings.below then
		return
	end
	local x, y = entity.position(self.id)
	local water_x, water_y = world.nearest_block(x, y, settings.range, settings.source)
	state.looks_at = creatures.deadline(settings.patience)
	if water_x and water_y then
		state.going, state.x, state.y = true, water_x, water_y
	end
end

function Drinks:on_tick(event: creatures.Urge)
	local state: State = self.state
	if not state.going then
		self:look()
	end
	if not state.going then
		return
	end
	event.cancelled = true
	if creatures.approach(self.id, state.x, state.y, REACH, self.settings.speed) then
		state.going = false
		world.send(state.x, state.y, "island:drink", { user = self.id })
		creatures.gesture(self.id, "eat")
	end
end

function Drinks:on_failed()
	self.state.going = false
end

return Drinks
