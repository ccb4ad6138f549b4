-- Paths know nothing of enemies that stand in the way. A unit that they hold up backs off to one side and tries again.
local orders = require("@skirmish/orders")

local Sidesteps = {
	settings = {
		distance = 3.0,
		patience = { type = "number", default = 2, description = "Seconds without getting a cell further." },
	},
	-- Where it last made headway, and how long ago.
	state = { x = 0, y = 0, seconds = 0 },
	interval = 1,
}

local IN_THE_WAY = 1.5

function Sidesteps:back_off(x: number, y: number)
	local id, distance = self.id, self.settings.distance
	local order = orders.current(id)
	local enemy = entity.nearest(x, y, IN_THE_WAY, { enemy_of = entity.team(id), type = "#skirmish:unit" })
	if order and enemy then
		local from_x, from_y = entity.position(enemy)
		local away = math.atan2(y - from_y, x - from_x) + (math.random() - 0.5) * math.pi
		orders.interrupt(id, {
			kind = "skirmish:move",
			x = x + math.cos(away) * distance,
			y = y + math.sin(away) * distance,
			fighting = order.kind == "skirmish:attack",
		})
	end
end

function Sidesteps:on_tick(event: { dt: number })
	local state = self.state
	local x, y = entity.position(self.id)
	if not entity.destination(self.id) or (x - state.x) ^ 2 + (y - state.y) ^ 2 >= 1 then
		state.x, state.y, state.seconds = x, y, 0
		return
	end
	state.seconds += event.dt
	if state.seconds >= self.settings.patience then
		state.seconds = 0
		self:back_off(x, y)
	end
end

return Sidesteps
