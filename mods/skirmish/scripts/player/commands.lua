-- Turns what the player asks for into orders for the selection.
local catalogue = require("@skirmish/catalogue")
local effects = require("effects")
local marks = require("player.marks")
local motion = require("@skirmish/motion")
local orders = require("@skirmish/orders")
local plots = require("plots")
local selection = require("player.selection")
local teams = require("teams")

local commands = {}

export type Command = { verb: string, product: string? }

local function makers_of(product: string): { number }
	local makers = {}
	for _, id in selection.own() :: { number } do
		if catalogue.makes(entity.type(id), product) then
			table.insert(makers, id)
		end
	end
	return makers
end

-- Each type is asked once what a click means, which keeps an order to hundreds quick.
local function order_all(x: number, y: number, queued: boolean, fighting: boolean)
	x, y = motion.inside(x, y)
	-- A crowd of workers must not hide their mine.
	local target = selection.at(x, y, true) or selection.at(x, y)
	local by_type: { [string]: orders.Order | false } = {}
	local given, is_hostile = false, fighting
	for _, id in selection.own() do
		local entity_type = entity.type(id)
		if by_type[entity_type] == nil then
			local order = orders.suggest(id, x, y, target)
			if fighting and not (order and order.kind == "skirmish:attack") then
				order = { kind = "skirmish:move", x = x, y = y, fighting = true }
			end
			by_type[entity_type] = order or false
		end
		local order = by_type[entity_type]
		if order then
			orders.give(id, order, queued)
			given, is_hostile = true, is_hostile or order.kind == "skirmish:attack"
		end
	end
	if given then
		marks.order(x, y, is_hostile)
		sound.play(if is_hostile then "skirmish:charge" else "skirmish:order")
	end
end

local function place(building: string, x: number, y: number, queued: boolean): boolean
	local builders = makers_of(building)
	local site = #builders > 0 and plots.found(teams.PLAYER, building, plots.snap(building, x, y))
	if not site then
		effects.notify(teams.PLAYER, "You cannot build there")
		return false
	end
	for _, id in builders do
		orders.give(id, { kind = "skirmish:build", target = site }, queued)
	end
	sound.play("skirmish:order")
	return true
end

-- Whether the next left click places a building or aims an attack.
function commands.is_aiming(): boolean
	return storage.aiming ~= nil
end

function commands.aim_at(x: number, y: number, queued: boolean)
	local building = storage.aiming.product
	if not building then
		order_all(x, y, queued, true)
	elseif not place(building, x, y, queued) then
		return
	end
	if not queued then
		storage.aiming = nil
	end
end

-- A right click, which also calls off any aiming.
function commands.order_at(x: number, y: number, queued: boolean)
	if commands.is_aiming() then
		storage.aiming = nil
	else
		order_all(x, y, queued, false)
	end
end

function commands.show_aim()
	local aiming = storage.aiming
	if not aiming then
		overlay.clear("aim/")
	elseif aiming.product then
		local building = catalogue.definition(aiming.product)
		local x, y = plots.snap(aiming.product, input.pointer())
		local color = if plots.allows(teams.PLAYER, aiming.product, x, y) then marks.GOOD else marks.BAD
		local width, height = building.body.size[1], building.body.size[2]
		overlay.set("aim/plot", { shape = "fill", x = x, y = y, width = width, height = height, color = `{color}60` })
		overlay.set("aim/ghost", { x = x, y = y + 0.5, sprite = building.sprite, color = `{color}c0`, order = 1 })
	else
		overlay.set("aim/attack", { shape = "ring", pointer = true, width = 1, height = 1, color = marks.BAD })
	end
end

function commands.is_aggressive(): boolean
	for _, id in selection.own() do
		local state = entity.state(id, "skirmish:stance")
		if state then
			return state.stance == "aggressive"
		end
	end
	return false
end

local VERBS = {}

function VERBS.attack(command: Command)
	storage.aiming = { product = command.product }
end

VERBS.build = VERBS.attack

function VERBS.stop()
	for _, id in selection.own() do
		orders.stop(id)
	end
end

function VERBS.stance()
	local stance = if commands.is_aggressive() then "timid" else "aggressive"
	for _, id in selection.own() do
		entity.send(id, "skirmish:set_stance", { stance = stance })
	end
end

function VERBS.cancel()
	for _, id in selection.own() do
		if catalogue.settings(id, "skirmish:rises") then
			entity.send(id, "skirmish:cancel")
		end
	end
end

-- The selected building with the shortest queue takes it.
function VERBS.train(command: Command)
	local best, shortest = nil, math.huge
	for _, id in makers_of(command.product :: string) do
		local trains = entity.state(id, "skirmish:trains")
		if trains and #trains.queue < shortest then
			best, shortest = id, #trains.queue
		end
	end
	local refusal = best and entity.send(best, "skirmish:train", { unit = command.product }).refusal
	if refusal then
		effects.notify(teams.PLAYER, refusal)
	end
end

function commands.run(command: Command)
	if #selection.own() > 0 then
		(VERBS :: any)[command.verb](command)
	end
end

return commands
