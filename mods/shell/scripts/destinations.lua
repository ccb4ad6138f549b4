-- What the buttons lead to that several screens share. A game's own menus ask for these by name.
local draft = require("draft")
local model = require("model")
local screens = require("screens")

local destinations: { [string]: () -> () } = {}

for _, name in { "worlds", "mods", "settings", "controls" } do
	destinations[name] = function()
		shell.refresh(name == "mods" or name == "controls")
		screens.push(name)
	end
end

function destinations.new_world()
	draft.of_new_world()
	screens.push("setup")
end

destinations["continue"] = function()
	local world = model.latest_world()
	if world then
		draft.play(world)
	else
		destinations.new_world()
	end
end

function destinations.pause()
	if model.playing and not screens.current() then
		screens.push("pause")
	end
end

destinations.report = shell.report
destinations.leave = shell.leave
destinations.quit = shell.quit

return destinations
