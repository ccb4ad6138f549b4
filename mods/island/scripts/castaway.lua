-- The player's arrival, and end.
local cells = require("@island/cells")

local castaway = {}

local TYPE = "island:castaway"
local MORNING = 7

local CAUSES = {
	hunger = "You starved.",
	thirst = "You died of thirst.",
	cold = "You froze in the night.",
	bite = "You were hunted down.",
}

-- The living player, if there is one.
function castaway.find(): number?
	return if entity.exists(storage.player) then storage.player else nil
end

function castaway.send(message: string, event: any)
	local player = castaway.find()
	if player then
		entity.send(player, message, event)
	end
end

-- Starts a new life in the morning, on the first dry land that is met when coming from the south.
function castaway.wash_ashore()
	local width, height = cells.size()
	local x, y = width // 2 + 0.5, 0.5
	while y < height - 1 and cells.is_wet(x, y) do
		y += 1
	end
	storage.player, storage.ending = entity.spawn(TYPE, x, y), nil
	world.set_hour(MORNING)
end

function castaway.show_ending()
	local ending = storage.ending
	ui.close("island:hud")
	ui.close("island:crafting")
	ui.open(
		"island:ending",
		{ cause = CAUSES[ending.cause] or "You died.", days = ending.days, best = storage.best or 0 }
	)
end

-- Sets up what is not saved: menus, the camera and the cursor.
function castaway.show()
	local player = castaway.find()
	if not player then
		castaway.show_ending()
		return
	end
	ui.close("island:ending")
	ui.open("island:hud", {})
	camera.follow(player, 0.15)
	local reach = content.get("entity", TYPE).behaviours["island:hands"].reach
	overlay.set("cursor", { pointer = true, cell = true, entity = player, reach = reach, color = "#ffffffa0" })
end

return castaway
