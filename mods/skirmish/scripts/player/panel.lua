-- What the command panel says about the selection.
local catalogue = require("@skirmish/catalogue")
local commands = require("player.commands")
local stats = require("@core/stats")
local teams = require("teams")

local panel = {}

local ACTIVITIES = {
	["skirmish:move"] = "Marching",
	["skirmish:attack"] = "Attacking",
	["skirmish:gather"] = "Gathering",
	["skirmish:build"] = "Building",
}

function panel.amounts(amounts: catalogue.Amounts): { any }
	local list = {}
	for id, amount in sorted_pairs(amounts) do
		local resource = content.get("skirmish:resource", id)
		if resource then
			table.insert(list, { icon = resource.icon, label = resource.name, amount = amount })
		end
	end
	return list
end

function panel.portrait(id: number): any
	local health, most = 0, 0
	if entity.state(id, "core:health") then
		health, most = stats.health(id)
	end
	return { id = id, sprite = catalogue.definition(entity.type(id)).sprite, health = math.ceil(health), most = most }
end

function panel.details(id: number): any
	local details = panel.portrait(id)
	details.name = catalogue.definition(entity.type(id)).name
	local fights, deposit = catalogue.settings(id, "skirmish:fights"), catalogue.settings(id, "skirmish:deposit")
	if fights then
		local weapon = catalogue.weapon(fights.weapon)
		details.note = `{weapon.name}: {weapon.damage} damage{if weapon.missile then `, range {weapon.range}` else ""}`
	elseif deposit then
		local left = deposit.amount - entity.state(id, "skirmish:deposit").taken
		details.note = `{content.get("skirmish:resource", deposit.resource).name} left: {left}`
	end
	if entity.team(id) ~= teams.PLAYER then
		return details
	end
	local site, trains = entity.state(id, "skirmish:rises"), entity.state(id, "skirmish:trains")
	if site then
		details.name = catalogue.product(site.building).name
		details.note, details.progress = `Being built: {math.floor(site.progress * 100)}%`, site.progress
	elseif trains and trains.queue[1] then
		details.queue = {}
		for index, unit in trains.queue do
			details.queue[index] = { sprite = catalogue.product(unit).sprite }
		end
		details.progress = trains.seconds / catalogue.product(trains.queue[1]).seconds
	elseif fights then
		local order = entity.state(id, "skirmish:orders").current
		details.activity = if order then ACTIVITIES[order.kind] or "Busy" else "Idle"
	end
	return details
end

local function types_of(ids: { number }): { string }
	local types = {}
	for _, id in ids do
		local entity_type = entity.type(id)
		if not table.find(types, entity_type) then
			table.insert(types, entity_type)
		end
	end
	return types
end

function panel.verbs(own: { number }): { any }
	for _, entity_type in types_of(own) do
		if catalogue.type_settings(entity_type, "skirmish:stance") then
			local stance = if commands.is_aggressive()
				then { verb = "stance", icon = "skirmish:aggressive", tip = "Aggressive: attacks on sight (T)" }
				else { verb = "stance", icon = "skirmish:timid", tip = "Timid: runs when attacked (T)" }
			return {
				{ verb = "attack", icon = "skirmish:attack", tip = "Attack-move (A)" },
				{ verb = "stop", icon = "skirmish:stop", tip = "Stop (S)" },
				stance,
			}
		elseif catalogue.type_settings(entity_type, "skirmish:rises") then
			return { { verb = "cancel", icon = "skirmish:cancel", tip = "Give up, and get back what was spent" } }
		end
	end
	return {}
end

function panel.products(own: { number }): { any }
	local buttons, listed = {}, {}
	for _, entity_type in types_of(own) do
		for _, product in catalogue.products(entity_type) do
			if not listed[product.id] then
				listed[product.id] = true
				table.insert(buttons, {
					verb = if product.is_building then "build" else "train",
					product = product.id,
					icon = product.sprite,
					tip = `{if product.is_building then "Build" else "Train"}: {product.name}`,
					cost = panel.amounts(product.cost),
					ink = if teams.lacks(teams.PLAYER, product.cost) then "#ff9a8a" else "#ffffff",
				})
			end
		end
	end
	return buttons
end

return panel
