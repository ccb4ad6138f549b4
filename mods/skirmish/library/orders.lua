-- Gives orders to units and buildings. An order's `kind` is the message that starts it.
local orders = {}

export type Order = {
	kind: string,
	target: number?,
	x: number?,
	y: number?,
	resource: string?,
	-- A move that stops for every enemy on the way.
	fighting: boolean?,
	-- The unit's own idea, which is dropped for the next one.
	automatic: boolean?,
	-- Set by the behaviour that takes it on.
	accepted: boolean?,
}

-- What a right click asks: behaviours answer with an `order`, and the last answer wins.
export type Question = { x: number, y: number, target: number?, order: Order? }

function orders.give(id: number, order: Order, queued: boolean?)
	entity.send(id, "skirmish:order", { order = order, queued = queued })
end

function orders.stop(id: number)
	entity.send(id, "skirmish:order", {})
end

-- Puts an order first. What the unit was told to do resumes afterwards.
function orders.interrupt(id: number, order: Order)
	order.automatic = true
	entity.send(id, "skirmish:interrupt", { order = order })
end

-- Ends the current order. `sequel` comes before whatever is queued.
function orders.finish(id: number, sequel: Order?)
	entity.send(id, "skirmish:done", { order = sequel })
end

function orders.current(id: number): Order?
	local state = entity.state(id, "skirmish:orders")
	return state and state.current
end

function orders.suggest(id: number, x: number, y: number, target: number?): Order?
	return entity.send(id, "skirmish:suggest", { x = x, y = y, target = target }).order
end

return orders
