-- What the buttons and the minimap do.
local commands = require("player.commands")
local hud = require("player.hud")
local selection = require("player.selection")

local Buttons = {}

type MapEvent = { x: number, y: number, button: string, shift: boolean }

function Buttons.on_command(_, event: { item: commands.Command })
	sound.play("skirmish:click")
	commands.run(event.item)
	hud.refresh()
end

function Buttons.on_pick(_, event: { item: { id: number }, shift: boolean })
	if event.shift then
		selection.toggle(event.item.id)
	else
		selection.set({ event.item.id })
	end
	hud.refresh()
end

function Buttons.on_cancel(_, event: { index: number })
	local building = selection.own()[1]
	if building then
		entity.send(building, "skirmish:cancel", { index = event.index })
		hud.refresh()
	end
end

function Buttons.on_map_press(_, event: MapEvent)
	if event.button == "right" then
		commands.order_at(event.x, event.y, event.shift)
	elseif commands.is_aiming() then
		commands.aim_at(event.x, event.y, event.shift)
	else
		camera.look_at(event.x, event.y)
	end
end

function Buttons.on_map_drag(_, event: MapEvent)
	if event.button == "left" then
		camera.look_at(event.x, event.y)
	end
end

function Buttons:on_dismiss()
	ui.close(self.menu)
end

function Buttons.on_help()
	ui.open("skirmish:help")
end

return Buttons
