-- Answers the buttons beside each world.
local draft = require("draft")
local question = require("question")
local screens = require("screens")

local Worlds = {}

function Worlds:on_play(event: any)
	draft.play(event.item.world)
end

function Worlds:on_edit(event: any)
	draft.of_world(event.item.world)
	screens.push("setup")
end

function Worlds:on_rename(event: any)
	local world = event.item.world
	question.ask({ key = "ask_rename", name = world.name, answer = world.name, confirm = "rename" }, function(name)
		shell.rename_world(world.file, name)
	end)
end

function Worlds:on_copy(event: any)
	local world = event.item.world
	question.ask({ key = "ask_copy", name = world.name, answer = `{world.name} (2)`, confirm = "copy" }, function(name)
		shell.copy_world(world.file, name)
	end)
end

function Worlds:on_delete(event: any)
	local world = event.item.world
	question.ask({ key = "ask_delete", name = world.name, confirm = "delete" }, function()
		shell.delete_world(world.file)
	end)
end

return Worlds
