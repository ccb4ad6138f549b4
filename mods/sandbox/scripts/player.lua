-- Who the player is, and what they hold.
local sky = require("sky")
local stats = require("@core/stats")

local player = {}

local TYPE = "sandbox:player"
local START_SEARCH = 512

function player.id(): number
	return storage.player
end

-- The player's id, unless they are dead.
function player.active(): number?
	local id = storage.player
	return if entity.exists(id) and stats.health(id) ~= 0 then id else nil
end

-- The player's id, if creatures should take notice of them.
function player.prey(): number?
	return if player.is_creative() then nil else player.active()
end

function player.is_creative(): boolean
	local chosen: boolean? = storage.creative
	return if chosen == nil then content.option("sandbox:mode") == "creative" else chosen
end

function player.set_creative(creative: boolean)
	storage.creative = creative
	events.emit("sandbox:mode_changed", { creative = creative })
end

-- The stack in the hand, or nil, and its slot of `main`.
function player.held(): (any, number)
	local slot = entity.state(storage.player, "sandbox:hotbar").slot
	return inventory.get(storage.player, "main", slot), slot
end

-- Uses up one of the stack in the hand.
function player.consume()
	local stack, slot = player.held()
	if stack and not player.is_creative() then
		stack.count -= 1
		inventory.set(storage.player, "main", slot, if stack.count > 0 then stack else nil)
	end
end

-- The dry, open ground nearest to x = 0.
local function first_ground(): (number, number)
	for step = 0, START_SEARCH do
		local x = if step % 2 == 0 then step // 2 else -(step + 1) // 2
		local y = sky.surface(x)
		if
			world.contains(x, y)
			and world.level(x, y) == 0
			and world.count_blocks(x, y, x, y + 1, "#sandbox:log") == 0
		then
			return x, y
		end
	end
	return 0, sky.surface(0)
end

-- Where the player's centre is when they start or come back to life.
function player.home(): (number, number)
	local bed = storage.bed
	local x, y
	if bed and world.state(bed.x, bed.y, "sandbox:bed") then
		x, y = bed.x, bed.y
	else
		x, y = first_ground()
	end
	return x + 0.5, y + content.get("entity", TYPE).body.size[2] / 2
end

function player.create()
	storage.player = entity.spawn(TYPE, player.home())
end

return player
