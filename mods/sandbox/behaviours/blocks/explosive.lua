-- Turns into an entity with a fuse when it is used, caught in a blast, or sent `sandbox:ignite`.
local chance = require("@core/chance")

local Explosive = { settings = { entity = { type = "string", id_of = "entity", default = "sandbox:lit_tnt" } } }

function Explosive:light(): number
	world.set(self.x, self.y, "air", self.z)
	return entity.spawn(self.settings.entity, self.x + 0.5, self.y + 0.5)
end

Explosive["sandbox:ignite"] = function(self: Self, event: any)
	event.cancelled = true
	sound.play("sandbox:fuse", self.x + 0.5, self.y + 0.5)
	entity.set_velocity(self:light(), 0, 4)
end

Explosive["sandbox:use"] = function(self: Self, aim: any)
	-- With more of it in hand, the player is building.
	if not aim.stack or aim.stack.item ~= world.get(self.x, self.y, self.z) then
		self["sandbox:ignite"](self, aim)
	end
end

Explosive["sandbox:break"] = function(self: Self, event: any)
	if event.cause == "blast" then
		event.drops = {}
		entity.send(self:light(), "sandbox:hasten", { seconds = chance.between(0.15, 0.9) })
	end
end

return Explosive
