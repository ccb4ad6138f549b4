-- Numbers about an entity that any of its behaviours may change, such as its speed.
local stats = {}

-- Sends `core:stat` and gives the value as the handlers left it. Handlers multiply or add, so their effects stack.
function stats.get(id: number, name: string, base: number): number
	return entity.send(id, "core:stat", { name = name, value = base }).value
end

-- An entity's health and its most, or nil if it has no `core:health`.
function stats.health(id: number): (number?, number?)
	local state = entity.state(id, "core:health")
	if not state then
		return nil, nil
	end
	return state.health, content.get("entity", entity.type(id)).behaviours["core:health"].max
end

return stats
