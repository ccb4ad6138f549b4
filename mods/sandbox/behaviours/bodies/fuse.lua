-- Explodes after a while. `sandbox:hasten` makes that sooner.
local explosion = require("explosion")

local Fuse = { settings = { seconds = 3, power = 7, damage = 24, yield = 0.5 } }

function Fuse:on_init()
	timer.after(self.settings.seconds, "sandbox:detonate", {}, self)
end

Fuse["sandbox:hasten"] = function(self: Self, event: { seconds: number })
	timer.after(event.seconds, "sandbox:detonate", {}, self)
end

Fuse["sandbox:detonate"] = function(self: Self)
	local x, y = entity.position(self.id)
	entity.remove(self.id)
	explosion.at(x, y, self.settings.power, { damage = self.settings.damage, yield = self.settings.yield })
end

return Fuse
