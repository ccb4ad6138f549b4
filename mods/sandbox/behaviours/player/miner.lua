-- Digs the block under the pointer, a tick at a time.
local blocks = require("blocks")
local hud = require("hud")
local items = require("@core/items")
local material = require("material")
local player = require("player")
local stats = require("@core/stats")
local wear = require("wear")

local Miner = {
	settings = {
		-- How many times longer it takes to dig a block that the tool is too weak to harvest.
		weak_tool = 2.5,
		seconds_between = 0.08,
	},
	state = { target = "", progress = 0, last_tick = 0 },
}

local CRACK_FRAMES = 5
local TICKS_BETWEEN_CHIPS = 15

-- How many seconds a block takes with what is held, and whether it then drops.
function Miner:effort(stuff: material.Material, stack: any): (number, boolean)
	local tool = stack and items.settings(stack.item, "sandbox:tool")
	local suits = tool ~= nil and tool.kind == stuff.tool
	local harvests = stuff.tier <= (if suits then tool.tier else 0)
	local speed = stats.get(self.id, "mining", if suits then tool.speed else 1)
	return stuff.seconds / speed * (if harvests then 1 else self.settings.weak_tool), harvests
end

function Miner:finish(x: number, y: number, aim: any, harvests: boolean)
	local block = world.get(x, y, aim.z)
	if player.is_creative() then
		harvests = inventory.count(self.id, block, "main") == 0
	end
	local broke = blocks.destroy(x, y, { z = aim.z, by = self.id, cause = "dig", harvest = harvests })
	local held: { item: string }? = aim.stack
	if broke and material.of(block).seconds > 0 and held and items.settings(held.item, "sandbox:tool") then
		wear.held()
	end
	self.state.progress = 0
	aim.seconds = self.settings.seconds_between
	overlay.remove("cracks")
end

Miner["sandbox:attack"] = function(self: Self, aim: any)
	local state, x, y = self.state, math.floor(aim.x), math.floor(aim.y)
	local block = if aim.in_reach then world.get(x, y, aim.z) else "air"
	local is_covered = aim.z == 0 and aim.in_reach and world.is_solid(x, y)
	if not material.is_tangible(block) or material.of(block).unbreakable or is_covered then
		return
	end
	aim.cancelled, aim.seconds = true, 1 / 60

	local seconds, harvests = self:effort(material.of(block), aim.stack)
	local target = `{x} {y} {aim.z} {block}`
	if target ~= state.target or world.tick() > state.last_tick + 1 then
		state.target, state.progress = target, 0
		if not harvests and not player.is_creative() then
			hud.notify(`{items.name(block)} needs a better {material.of(block).tool or "tool"}`)
		end
	end
	state.last_tick = world.tick()
	state.progress += if player.is_creative() or seconds <= 0 then 1 else 1 / 60 / seconds
	if state.progress >= 1 - 1e-9 then
		self:finish(x, y, aim, harvests)
		return
	end

	local frame = math.floor(math.max(0, state.progress) * CRACK_FRAMES)
	overlay.set(
		"cracks",
		{ sprite = "sandbox:cracks", frame = frame, x = x + 0.5, y = y + 0.5, lit = true, seconds = 0.3 }
	)
	if world.tick() % TICKS_BETWEEN_CHIPS == 0 then
		material.play(block, "dig", x + 0.5, y + 0.5)
		particles.burst(x + 0.5, y + 0.5, { item = block, count = 4, vy = 2, collide = false, seconds = 0.4 })
	end
end

return Miner
