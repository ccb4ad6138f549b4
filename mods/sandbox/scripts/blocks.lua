-- Breaking and placing, as the rules of the game have them.
local drops = require("@core/drops")
local material = require("material")
local pickups = require("pickups")
local support = require("support")

local blocks = {}

export type Breaking = { z: number?, by: number?, cause: string?, harvest: boolean?, quiet: boolean? }
export type Placing = { z: number?, by: number? }

-- What its `core:drops` gives, or else the block itself.
function blocks.drops(block: string): { pickups.Stack }
	return drops.of("block", block) or { { item = block, count = 1 } }
end

-- Asks the block and the listeners, and then empties the cell. Gives the drops, or nil if the block stays.
function blocks.remove(x: number, y: number, options: Breaking): { pickups.Stack }?
	local z = options.z or 1
	local block = world.get(x, y, z)
	if not material.is_tangible(block) or material.of(block).unbreakable then
		return nil
	end
	local event = { x = x, y = y, z = z, block = block, by = options.by, cause = options.cause, drops = {} }
	if options.harvest ~= false then
		event.drops = blocks.drops(block)
	end
	event = events.emit("sandbox:break", event)
	if not event.cancelled then
		event = world.send(x, y, "sandbox:break", event, z)
	end
	if event.cancelled then
		return nil
	end
	world.set(x, y, "air", z)
	if not options.quiet then
		material.play(block, "destroy", x + 0.5, y + 0.5)
		particles.burst(x + 0.5, y + 0.5, { item = block, count = 14, radius = 0.45, vy = 2 })
	end
	return event.drops
end

-- Breaks a block and drops what it leaves. False if it stays.
function blocks.destroy(x: number, y: number, options: Breaking?): boolean
	x, y = math.floor(x), math.floor(y)
	local left = blocks.remove(x, y, options or {})
	pickups.scatter(left or {}, x + 0.5, y + 0.5)
	return left ~= nil
end

local function has_room(x: number, y: number, z: number, block: string): boolean
	local there = world.get(x, y, z)
	local is_free = not material.is_tangible(there)
		or (there ~= block and content.has_tag("block", there, "sandbox:weed"))
	return is_free and world.contains(x, y) and (z == 0 or not world.would_trap(x, y, block))
end

-- Places a block if there is room and support for it and no listener objects.
function blocks.place(x: number, y: number, block: string, options: Placing?): boolean
	local given: Placing = options or {}
	local z = given.z or 1
	x, y = math.floor(x), math.floor(y)
	local tall = material.settings(block, "sandbox:tall")
	local height = if tall then tall.height else 1
	for part = 0, height - 1 do
		if not has_room(x, y + part, z, block) then
			return false
		end
	end
	local definition = material.definition(block)
	if z == 0 and (tall or definition.shape ~= "solid") or definition.fragile and world.level(x, y) > 0 then
		return false
	end
	if not (support.adjoins(x, y, z) and support.holds(x, y, z, block)) then
		return false
	end
	if events.emit("sandbox:place", { x = x, y = y, z = z, block = block, by = given.by }).cancelled then
		return false
	end
	for part = 0, height - 1 do
		world.set(x, y + part, block, z)
		if part > 0 then
			world.set_variant(x, y + part, part, z)
		end
	end
	material.play(block, "place", x + 0.5, y + 0.5)
	return true
end

return blocks
