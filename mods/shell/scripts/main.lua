local destinations = require("destinations")
local draft = require("draft")
local model = require("model")
local notices = require("notices")
local problems = require("problems")
local question = require("question")
local screens = require("screens")
local tools = require("tools")

for _, name in { "title", "pause", "worlds", "setup", "mods", "settings", "controls" } do
	screens.define(name, require(`views.{name}`))
end

local regenerating = false

local anywhere: { [string]: () -> () } = {
	["shell:problems"] = problems.fold,
	["shell:fullscreen"] = function()
		shell.change_settings({ fullscreen = not model.settings.fullscreen })
	end,
	["shell:mute"] = function()
		shell.change_settings({ mute = not model.settings.mute })
		notices.show({ key = if model.settings.mute then "sound_on" else "sound_off" })
	end,
}

local in_world: { [string]: () -> () } = {
	["shell:pause"] = destinations.pause,
	["shell:report"] = shell.report,
	["shell:zoom_in"] = function()
		shell.zoom(1)
	end,
	["shell:zoom_out"] = function()
		shell.zoom(-1)
	end,
	["shell:regenerate"] = function()
		if regenerating then
			shell.regenerate(false)
		else
			question.ask({ key = "ask_regenerate", confirm = "switch_on" }, function()
				shell.regenerate(true)
			end)
		end
	end,
}

for _, name in { "console", "inspector", "profiler" } do
	in_world[`shell:{name}`] = function()
		tools.toggle(name :: any)
	end
end

events.on("action", function(event: { action: string, pressed: boolean })
	local act = anywhere[event.action] or (model.playing and in_world[event.action])
	if act and event.pressed then
		act()
	end
end)

events.on("shell:launched", function(event)
	model.launch = event
	screens.reset()
end)

events.on("shell:library", function(event)
	model.library, model.packs, model.worlds = event, event.packs, event.worlds
	if screens.current() == "setup" then
		draft.ask_for_review()
	end
	screens.refresh()
end)

events.on("shell:settings", function(event)
	model.settings, model.actions, model.languages = event.settings, event.actions, event.languages
	model.awaiting_key = event.awaiting_key
	screens.refresh()
end)

events.on("shell:reviewed", function(event)
	draft.review = event
	screens.refresh()
end)

events.on("shell:world", function(event)
	model.playing, regenerating = event.open, false
	tools.close_all()
	screens.reset()
end)

events.on("shell:regenerating", function(event)
	regenerating = event.on
	notices.show({ key = if event.on then "regenerating" else "not_regenerating" })
end)

events.on("shell:asked", function(event: { screen: string })
	local go: (() -> ())? = destinations[event.screen]
	local fits = event.screen ~= "new_world" and event.screen ~= "continue" and event.screen ~= "worlds"
	if go and (fits or not model.playing) then
		go()
	end
end)

events.on("shell:installed", function()
	if screens.current() == "title" then
		screens.push("mods")
	end
end)

events.on("shell:progress", function(event: { key: string? })
	if event.key then
		ui.open("shell:progress", event)
	else
		ui.close("shell:progress")
	end
end)

events.on("shell:failed", function(event)
	question.ask(event)
end)

events.on("shell:unsaved", function(event)
	question.ask({ key = "ask_abandon", detail = event.detail, confirm = "abandon" }, shell.abandon)
end)
