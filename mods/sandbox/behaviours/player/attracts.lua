-- Spawns creatures just out of sight, by the loaded `sandbox:spawn` rules.
local chance = require("@core/chance")
local sky = require("sky")

local Attracts = {
	settings = { nearest = 24, furthest = 44, chance = 0.6 },
	interval = 1,
}

-- How many cells above and below the player a cave is looked for.
local CAVE_SPAN = 18

function Attracts:allows(rule: any, place: string, x: number, y: number): boolean
	local light = world.light(x, y)
	local own_x, own_y = entity.position(self.id)
	return (rule.place == "any" or rule.place == place)
		and (content.option("sandbox:monsters") or not content.has_tag("entity", rule.entity, "sandbox:monster"))
		and light >= rule.light[1]
		and light <= rule.light[2]
		and (rule.biomes == nil or rule.biomes[world.biome(x, y)] == true)
		and #entity.find(own_x, own_y, self.settings.furthest * 2, { type = rule.entity }) < rule.limit
end

function Attracts:on_tick()
	local settings = self.settings
	if math.random() >= settings.chance then
		return
	end
	local own_x, own_y = entity.position(self.id)
	local x = math.floor(own_x + chance.side() * chance.between(settings.nearest, settings.furthest))
	local y = world.height(x, math.clamp(own_y + chance.between(-CAVE_SPAN, CAVE_SPAN), 0, sky.top()))
	if math.abs(y - own_y) > settings.furthest or world.is_solid(x, y) or world.level(x, y) > 0 then
		return
	end
	local place = if y == sky.surface(x) then "surface" else "cave"
	local rules = {}
	for _, id in content.list("sandbox:spawn") do
		local rule = content.get("sandbox:spawn", id)
		if self:allows(rule, place, x, y) then
			table.insert(rules, rule)
		end
	end
	local rule = chance.pick(rules)
	if not rule then
		return
	end
	local body = content.get("entity", rule.entity).body
	local at = { type = rule.entity, x = x + 0.5, y = y + (if body then body.size[2] / 2 else 0.5) }
	if entity.fits(at.type, at.x, at.y) and not events.emit("sandbox:spawn", at).cancelled then
		entity.spawn(at.type, at.x, at.y)
	end
end

return Attracts
