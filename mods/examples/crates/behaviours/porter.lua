-- Takes a step for each press of a key, and more while it is held.
local yard = require("yard")

local Porter = { settings = { first_repeat = 0.22, next_repeat = 0.15 }, state = { held = "", wait = 0 } }

local STEPS: { [string]: { number } } = {
	["crates:up"] = { 0, 1 },
	["crates:down"] = { 0, -1 },
	["crates:left"] = { -1, 0 },
	["crates:right"] = { 1, 0 },
}

local function act(action: string)
	local step = STEPS[action]
	if step then
		yard.step(step[1], step[2])
	elseif action == "crates:undo" then
		yard.undo()
	elseif action == "crates:restart" then
		yard.restart()
	end
end

Porter["crates:press"] = function(self: Self, event: { action: string })
	self.state.held, self.state.wait = event.action, self.settings.first_repeat
	act(event.action)
end

function Porter:on_tick(event: { dt: number })
	local state = self.state
	if state.held == "" or not input.held(state.held) then
		return
	end
	state.wait -= event.dt
	if state.wait <= 0 then
		state.wait = self.settings.next_repeat
		act(state.held)
	end
end

return Porter
