-- Keeps the player's menus and the sounds around the player up to date.
local clock = require("clock")
local crafting = require("crafting")
local creatures = require("@island/creatures")
local items = require("@core/items")

local Reports = { interval = 0.2 }

local LOW = 20
local WELCOME_SECONDS = 10

local function warning(needs: creatures.Needs, warmth: number, seconds: number): string
	return if needs.water < LOW
		then "You are thirsty. Drink at a lake."
		elseif needs.food < LOW then "You are hungry. Gather or hunt."
		elseif warmth < 80 and clock.is_night() then "You are cold. Find a fire or a shelter."
		elseif seconds < WELCOME_SECONDS then "You are washed ashore. Press H for help."
		else ""
end

local function listen(x: number, y: number)
	local fire_x, fire_y = world.nearest_block(x, y, 8, "#island:fire")
	if fire_x then
		sound.loop("fire", "island:fire", fire_x, fire_y)
	else
		sound.stop("fire")
	end
	sound.loop("ambience", if clock.is_night() then "island:crickets" else "island:surf")
end

function Reports:on_tick()
	local id = self.id
	local needs, warmth = creatures.needs(id), entity.state(id, "island:chills").warmth
	local life, slot = entity.state(id, "island:survives"), entity.state(id, "island:hotbar").slot
	local held = inventory.get(id, "bag", slot)
	ui.set("island:hud", {
		health = entity.state(id, "core:health").health,
		most_health = content.get("entity", entity.type(id)).behaviours["core:health"].max,
		food = math.ceil(needs.food),
		water = math.ceil(needs.water),
		warmth = math.ceil(warmth),
		warning = warning(needs, warmth, life.seconds),
		days = life.days,
		time = clock.text(),
		night = clock.is_night(),
		slots = inventory.slots(id, "bag"),
		chosen = slot,
		held = if held then items.name(held.item) else "",
	})
	if ui.is_open("island:crafting") then
		ui.set("island:crafting", { recipes = crafting.offers(id) })
	end
	listen(entity.position(id))
end

return Reports
