-- The screens that the player has gone through. Only the last is open, showing what its view makes of the model.
local model = require("model")

local screens = {}

local views: { [string]: () -> any } = {}
local trail: { string } = {}

function screens.define(name: string, view: () -> any)
	views[name] = view
end

function screens.current(): string?
	return trail[#trail]
end

function screens.refresh()
	local name = screens.current()
	local game_shows_title = name == "title" and model.launch.has_title == true
	shell.show_title(game_shows_title)
	shell.pause(name ~= nil)
	if model.playing or game_shows_title then
		ui.close("shell:backdrop")
	else
		ui.open("shell:backdrop")
	end
	if name and not game_shows_title then
		ui.open(`shell:{name}`, views[name]())
	end
end

local function change(edit: () -> ())
	if screens.current() then
		ui.close(`shell:{screens.current()}`)
	end
	edit()
	screens.refresh()
end

function screens.push(name: string)
	change(function()
		table.insert(trail, name)
	end)
end

function screens.back()
	change(function()
		table.remove(trail)
	end)
end

-- Starts again from the title, or from no screen while a world is open.
function screens.reset()
	change(function()
		trail = if model.playing then {} else { "title" }
	end)
end

return screens
