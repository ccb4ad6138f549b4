-- Shows the first goal that has not been reached, as a guide through the game.
local hud = require("hud")
local player = require("player")

local Guided = { state = { reached = {} }, interval = 0.25 }

function Guided:on_inventory_changed()
	local reached = self.state.reached
	for _, id in content.list("sandbox:goal") do
		local goal = content.get("sandbox:goal", id)
		if not reached[id] and inventory.count(self.id, goal.item, "main") >= goal.count then
			reached[id] = true
			events.emit("sandbox:goal_reached", { goal = id })
		end
	end
end

function Guided:on_tick()
	local first
	for _, id in content.list("sandbox:goal") do
		local goal = content.get("sandbox:goal", id)
		if not self.state.reached[id] and (not first or goal.order < first.order) then
			first = goal
		end
	end
	hud.show("goal", not player.is_creative() and first or false)
end

return Guided
