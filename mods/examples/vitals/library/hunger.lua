-- `require("@vitals/hunger")`: reads and changes how fed an entity is. The stat `hunger` is how fast it empties.
local hunger = {}

-- The nourishment left and the most that it holds, or nil if the entity lacks `vitals:hungers`.
function hunger.food(id: number): (number?, number?)
	local state = entity.state(id, "vitals:hungers")
	if not state then
		return nil, nil
	end
	local capacity = content.get("entity", entity.type(id)).behaviours["vitals:hungers"].capacity
	return capacity - state.hunger, capacity
end

-- Uses up nourishment. A negative amount feeds.
function hunger.spend(id: number, amount: number)
	entity.send(id, "vitals:digest", { amount = amount })
end

return hunger
