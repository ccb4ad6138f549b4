-- Takes damage from the `sandbox:harmful` block that it is in.
local material = require("material")

local Vulnerable = { interval = 0.25 }

function Vulnerable:on_tick(event: { dt: number })
	local block = entity.medium(self.id) or world.get(entity.position(self.id))
	local harm = material.settings(block, "sandbox:harmful")
	if harm then
		entity.send(self.id, "core:damage", { amount = harm.per_second * event.dt, kind = harm.kind, ongoing = true })
	end
end

return Vulnerable
