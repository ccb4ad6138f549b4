-- A queue of orders. Each is sent to the entity as a message, and the behaviour that accepts it works on it until it
-- calls `orders.finish` or hears `skirmish:halt`.
local orders = require("@skirmish/orders")

local Orders = { settings = { longest_queue = 64 }, state = { queue = {} } }

type Request = { order: orders.Order?, queued: boolean? }

function Orders:advance()
	local state = self.state
	if state.current then
		state.current = nil
		entity.send(self.id, "skirmish:halt")
	end
	while not state.current and #state.queue > 0 do
		local order = table.remove(state.queue, 1) :: orders.Order
		state.current = if entity.send(self.id, order.kind, order).accepted then order else nil
	end
end

Orders["skirmish:order"] = function(self: Self, event: Request)
	local state = self.state
	if not (event.queued and state.current) then
		state.queue = { event.order }
		self:advance()
	elseif #state.queue < self.settings.longest_queue then
		table.insert(state.queue, event.order)
	end
end

Orders["skirmish:interrupt"] = function(self: Self, event: Request)
	local state = self.state
	if state.current and not state.current.automatic then
		table.insert(state.queue, 1, state.current)
	end
	table.insert(state.queue, 1, event.order)
	self:advance()
end

Orders["skirmish:done"] = function(self: Self, event: Request)
	if event.order then
		table.insert(self.state.queue, 1, event.order)
	end
	self:advance()
end

return Orders
