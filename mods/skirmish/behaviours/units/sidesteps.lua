-- Paths know nothing of enemies that stand in the way. A unit that they hold up backs off to one side and tries again.
local motion = require("@skirmish/motion")
local orders = require("@skirmish/orders")

local Sidesteps = {
	settings = {
		distance = 3.0,
		attempts = { type = "integer", default = 3, description = "After so many in a row, its order fails." },
		forget = { type = "number", default = 20, description = "Seconds after which it starts counting anew." },
	},
	state = { tries = 0, forgets_at = 0 },
	order = -20,
}

function Sidesteps:on_failed(event: { reason: string, cancelled: boolean? })
	local id, state, settings = self.id, self.state, self.settings
	if event.reason ~= "blocked" or entity.destination(id) or not orders.current(id) then
		return
	end
	state.tries = if world.tick() < state.forgets_at then state.tries + 1 else 1
	state.forgets_at = motion.deadline(settings.forget)
	local x, y = entity.position(id)
	local enemy = entity.nearest(x, y, settings.distance, { enemy_of = entity.team(id), type = "#skirmish:unit" })
	if state.tries > settings.attempts or not enemy then
		return
	end
	local from_x, from_y = entity.position(enemy)
	local away = math.atan2(y - from_y, x - from_x) + (math.random() - 0.5) * math.pi
	event.cancelled = true
	orders.interrupt(id, {
		kind = "skirmish:move",
		x = x + math.cos(away) * settings.distance,
		y = y + math.sin(away) * settings.distance,
		fighting = orders.current(id).kind == "skirmish:attack",
	})
end

return Sidesteps
