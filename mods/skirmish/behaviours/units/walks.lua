-- Carries out `skirmish:move`, which is what a right click means when nothing else applies.
local motion = require("@skirmish/motion")
local orders = require("@skirmish/orders")

local Walks = { settings = { speed = 3.0 }, state = { moving = false }, order = -10 }

Walks["skirmish:suggest"] = function(_self: Self, question: orders.Question)
	question.order = { kind = "skirmish:move", x = question.x, y = question.y }
end

Walks["skirmish:move"] = function(self: Self, order: { x: number, y: number, accepted: boolean? })
	self.state.moving, order.accepted = true, true
	local x, y = motion.inside(order.x, order.y)
	entity.go_to(self.id, x, y, { speed = self.settings.speed, closest = true })
end

Walks["skirmish:halt"] = function(self: Self)
	self.state.moving = false
	entity.stop(self.id)
end

function Walks:on_arrived()
	-- A new order may have come between the arrival and its message.
	if self.state.moving and not entity.destination(self.id) then
		orders.finish(self.id)
	end
end

Walks.on_failed = Walks.on_arrived

return Walks
