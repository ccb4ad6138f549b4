-- Grows through its variants while it has light, and gives its harvest once ripe.
local drops = require("@core/drops")

local Crop = {
	settings = {
		stages = 4,
		chance = 0.35,
		light = 9,
		harvest = { type = "string", id_of = "core:drop_pool", required = true },
	},
}

function Crop:is_ripe(): boolean
	return world.variant(self.x, self.y) >= self.settings.stages - 1
end

function Crop:on_random_tick()
	if world.light(self.x, self.y) >= self.settings.light and math.random() < self.settings.chance then
		world.send(self.x, self.y, "sandbox:grow")
	end
end

Crop["sandbox:grow"] = function(self: Self, event: { grew: boolean? })
	if not self:is_ripe() then
		world.set_variant(self.x, self.y, world.variant(self.x, self.y) + 1)
		event.grew = true
	end
end

Crop["sandbox:break"] = function(self: Self, event: { drops: any })
	if self:is_ripe() then
		event.drops = drops.roll(self.settings.harvest)
	end
end

return Crop
