-- Keeps the screen up to date.
local controls = require("player.controls")
local marks = require("player.marks")
local panel = require("player.panel")
local selection = require("player.selection")
local teams = require("teams")

local hud = {}

local MOST_PORTRAITS, NOTICE_TICKS = 14, 240

local function clock(ticks: number): string
	return string.format("%d:%02d", ticks // 3600, ticks // 60 % 60)
end

local function mark(shown: { number })
	overlay.clear("rally/")
	for _, id in shown do
		marks.flash_health(id)
		local trains = entity.state(id, "skirmish:trains")
		local rally: { x: number, y: number }? = trains and trains.rally
		if rally and entity.team(id) == teams.PLAYER then
			marks.rally(id, rally.x, rally.y)
		end
	end
end

local function message(): string
	local notice, aiming = storage.notice, storage.aiming
	if notice and world.tick() < notice.tick + NOTICE_TICKS then
		return notice.text
	elseif aiming then
		return `Left click to {if aiming.product then "build" else "attack"}, right click to cancel`
	end
	return ""
end

function hud.refresh()
	local selected, own = selection.get(), selection.own()
	local shown = table.move(selected, 1, math.min(#selected, MOST_PORTRAITS), 1, {})
	local portraits = {}
	for index, id in if #selected > 1 then shown else {} do
		portraits[index] = panel.portrait(id)
	end
	local verbs, products = panel.verbs(own), panel.products(own)
	mark(shown)
	ui.set("skirmish:hud", {
		stock = panel.amounts(teams.get(teams.PLAYER).stock),
		clock = clock(storage.ending and storage.ending.tick or world.tick()),
		message = message(),
		nothing = #selected == 0,
		one = #selected == 1 and panel.details(selected[1]),
		portraits = portraits,
		more = #selected - #shown,
		commands = #verbs + #products > 0,
		verbs = verbs,
		products = products,
	})
end

function hud.show_ending()
	local ending = storage.ending
	local has_won = ending.winner == teams.PLAYER
	local rows = {}
	for _, what in { "Gathered", "Trained", "Built", "Lost" } do
		local function figure(team: number): number
			return (teams.get(team).tally :: any)[what:lower()]
		end
		table.insert(rows, { what = what, blue = figure(1), red = figure(2) })
	end
	camera.set_team(nil)
	ui.open("skirmish:ending", {
		title = if has_won then "Victory" else "Defeat",
		ink = if has_won then "#ffd166" else "#ff7a6a",
		emblem = if has_won then "skirmish:victory" else "skirmish:defeat",
		cause = `{if has_won then "The enemy's" else "Your"} last building fell after {clock(ending.tick)}.`,
		rows = rows,
	})
end

function hud.open()
	local home = teams.get(teams.PLAYER).home
	camera.set_team(if storage.watching then nil else teams.PLAYER)
	camera.set_zoom_limits(1, 4)
	camera.set_margin(6)
	camera.scroll_at_edges(controls.SCROLL_SPEED)
	if not ui.is_open("skirmish:hud") then
		camera.look_at(home.x, home.y - 2)
		ui.open("skirmish:hud")
	end
	for _, id in selection.get() do
		marks.frame(id)
	end
	for _, id in teams.find({ type = "#skirmish:forces" }) do
		entity.send(id, "skirmish:show")
	end
	hud.refresh()
	if storage.ending then
		hud.show_ending()
	end
end

return hud
