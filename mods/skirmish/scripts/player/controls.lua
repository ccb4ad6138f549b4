-- The mouse and the keys.
local commands = require("player.commands")
local selection = require("player.selection")
local teams = require("teams")

local controls = { SCROLL_SPEED = 28 }

-- A press and a release nearer than this, in cells, are a click.
local CLICK = 0.35

local function is_adding(): boolean
	return input.held("skirmish:add")
end

local function axis(less: string, more: string): number
	return (if input.held(more) then 1 else 0) - (if input.held(less) then 1 else 0)
end

local PRESSES: { [string]: () -> () } = {
	["skirmish:select"] = function()
		local x, y = input.pointer()
		if commands.is_aiming() then
			commands.aim_at(x, y, is_adding())
		else
			storage.drag = { x = x, y = y }
			overlay.set(
				"box",
				{ shape = "frame", x = x, y = y, to = { pointer = true }, color = "#70f070", thickness = 0.0625 }
			)
		end
	end,
	["skirmish:order"] = function()
		local x, y = input.pointer()
		commands.order_at(x, y, is_adding())
	end,
	["skirmish:attack"] = function()
		commands.run({ verb = "attack" })
	end,
	["skirmish:stop"] = function()
		commands.run({ verb = "stop" })
	end,
	["skirmish:stance"] = function()
		commands.run({ verb = "stance" })
	end,
	["skirmish:home"] = function()
		local alarm = storage.alarm
		local place = if alarm and world.tick() < alarm.calm_at then alarm else teams.get(teams.PLAYER).home
		camera.look_at(place.x, place.y)
	end,
	["skirmish:zoom_in"] = function()
		camera.step_zoom(1)
	end,
	["skirmish:zoom_out"] = function()
		camera.step_zoom(-1)
	end,
}

local function end_drag(from: { x: number, y: number })
	local x, y = input.pointer()
	local is_click = math.abs(x - from.x) < CLICK and math.abs(y - from.y) < CLICK
	local ids = if is_click then { selection.at(x, y) :: number } else selection.in_box(from.x, from.y, x, y)
	if not is_adding() then
		selection.set(ids)
	elseif is_click and ids[1] then
		selection.toggle(ids[1])
	else
		selection.add(ids)
	end
	if ids[1] then
		sound.play("skirmish:click")
	end
end

function controls.press(action: string)
	if PRESSES[action] then
		PRESSES[action]()
	elseif content.has_tag("action", action, "skirmish:group") then
		if input.held("skirmish:assign") then
			selection.store_group(action)
		else
			selection.recall_group(action, is_adding())
		end
	end
end

function controls.release(action: string)
	local from = storage.drag
	if action == "skirmish:select" and from then
		storage.drag = nil
		overlay.remove("box")
		end_drag(from)
	end
end

function controls.tick(dt: number)
	local dx, dy = axis("skirmish:west", "skirmish:east"), axis("skirmish:south", "skirmish:north")
	if dx ~= 0 or dy ~= 0 then
		camera.move(dx * controls.SCROLL_SPEED * dt, dy * controls.SCROLL_SPEED * dt)
	end
	commands.show_aim()
end

return controls
