-- A blast spreads from its centre. It weakens with distance, and by the resistance of each block that it breaks.
local blocks = require("blocks")
local combat = require("combat")
local material = require("material")
local pickups = require("pickups")

local explosion = {}

export type Options = { damage: number?, source: number?, yield: number? }
type Step = { dx: number, dy: number, inner: number, length: number }

local MOST_POWER = 32
-- How much of a block's resistance the blast loses in breaking it.
local ABSORBED = 0.25

local known_steps: { [number]: { Step } } = {}

-- The cells within a radius, nearest first. Each has the index of the cell through which the blast reaches it.
local function steps_within(radius: number): { Step }
	if known_steps[radius] then
		return known_steps[radius]
	end
	local steps, index = { { dx = 0, dy = 0, inner = 0, length = 0 } }, { ["0,0"] = 1 }
	for ring = 1, radius do
		for dx = -ring, ring do
			for dy = -ring, ring, if math.abs(dx) == ring then 1 else 2 * ring do
				local inner_x, inner_y = dx - math.round(dx / ring), dy - math.round(dy / ring)
				local distance = math.sqrt(dx * dx + dy * dy)
				if distance <= radius then
					local length = distance - math.sqrt(inner_x * inner_x + inner_y * inner_y)
					table.insert(steps, { dx = dx, dy = dy, inner = index[`{inner_x},{inner_y}`], length = length })
					index[`{dx},{dy}`] = #steps
				end
			end
		end
	end
	known_steps[radius] = steps
	return steps
end

local function break_blocks(x: number, y: number, power: number, options: Options)
	local strengths, rubble = { [0] = power }, {}
	for index, step in steps_within(math.ceil(power)) do
		local strength = strengths[step.inner] - step.length
		local block = if strength > 0 then world.get(x + step.dx, y + step.dy) else "air"
		if material.is_tangible(block) then
			local resistance = material.of(block).resistance
			local harvest = math.random() < (options.yield or 0.5)
			local left = strength > resistance
				and blocks.remove(x + step.dx, y + step.dy, { cause = "blast", harvest = harvest, quiet = true })
			strength = if left then strength - resistance * ABSORBED else 0
			for _, stack in left or {} do
				-- One heap of each item, however many blocks gave it.
				if stack.data then
					pickups.drop(stack, x + 0.5, y + 0.5)
				else
					rubble[stack.item] = (rubble[stack.item] or 0) + (stack.count or 1)
				end
			end
		end
		strengths[index] = strength
	end
	for item, count in sorted_pairs(rubble) do
		pickups.drop({ item = item, count = count }, x + 0.5, y + 0.5)
	end
end

local function hurt_bodies(x: number, y: number, power: number, options: Options)
	for _, id in entity.near(x, y, power) do
		if combat.can_hurt(nil, id) then
			local at_x, at_y = entity.position(id)
			local share = 1 - math.sqrt((at_x - x) ^ 2 + (at_y - y) ^ 2) / power
			if not world.raycast(x, y, at_x, at_y) then
				local amount = math.ceil((options.damage or power * 3) * share)
				combat.hit(
					id,
					{ amount = amount, kind = "blast", source = options.source, knockback = 16 * share, from_x = x }
				)
			end
		end
	end
end

-- `power` is how far it reaches through air, in cells. `yield` is the share of broken blocks that drop.
function explosion.at(x: number, y: number, power: number, options: Options?)
	local event = events.emit("sandbox:explode", { x = x, y = y, power = power })
	if event.cancelled or event.power <= 0 then
		return
	end
	power = math.min(event.power, MOST_POWER)
	break_blocks(math.floor(x), math.floor(y), power, options or {})
	hurt_bodies(x, y, power, options or {})
	sound.play("sandbox:explosion", x, y)
	camera.shake(0.3, 0.35)
	overlay.set(
		`blast {x // 1} {y // 1}`,
		{ sprite = "sandbox:explosion", x = x, y = y, width = power, height = power, seconds = 0.5 }
	)
	particles.burst(x, y, { color = "#ffb040", count = 24, speed = 18, glow = true, seconds = 0.5 })
	particles.burst(
		x,
		y,
		{ color = "#55505c", count = 12, radius = power / 3, gravity = -3, size = 0.3, seconds = 1.2 }
	)
end

return explosion
