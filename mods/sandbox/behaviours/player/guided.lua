-- Shows the next goal, as a guide through the game. One that the player has gone well past is left out.
local hud = require("hud")
local player = require("player")

local Guided = {
	settings = { skip_after = { type = "integer", minimum = 1, default = 2, description = "How many later goals." } },
	state = { reached = {} },
	interval = 0.5,
}

local function goal_of(id: string): any
	return content.get("sandbox:goal", id)
end

local function last_first(): { string }
	local ids = content.list("sandbox:goal")
	table.sort(ids, function(one: string, other: string): boolean
		local order, other_order = goal_of(one).order, goal_of(other).order
		return if order == other_order then one > other else order > other_order
	end)
	return ids
end

function Guided:on_inventory_changed()
	local reached = self.state.reached
	for _, id in content.list("sandbox:goal") do
		if not reached[id] and inventory.count(self.id, goal_of(id).item, "main") >= goal_of(id).count then
			reached[id] = true
			events.emit("sandbox:goal_reached", { goal = id })
		end
	end
end

function Guided:on_tick()
	local upcoming, passed = nil, 0
	for _, id in last_first() do
		if self.state.reached[id] then
			passed += 1
		elseif passed < self.settings.skip_after then
			upcoming = goal_of(id)
		end
	end
	hud.show("goal", not player.is_creative() and upcoming or false)
end

return Guided
