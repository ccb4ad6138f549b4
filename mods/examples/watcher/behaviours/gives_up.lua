-- Leaves, with no drops, once the player has been dead or far away for a while.
local sandbox = require("@sandbox")

local GivesUp = {
	settings = { range = 48, seconds = 2 },
	state = { alone = 0 },
	interval = 0.5,
}

function GivesUp:on_tick(event: { dt: number })
	local prey = sandbox.prey()
	local has_prey = prey ~= nil and entity.gap(self.id, prey) <= self.settings.range
	self.state.alone = if has_prey then 0 else self.state.alone + event.dt
	if self.state.alone >= self.settings.seconds then
		sandbox.notify(`{content.get("entity", entity.type(self.id)).name} has lost interest`)
		entity.remove(self.id)
	end
end

return GivesUp
