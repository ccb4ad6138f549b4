-- Turns into another block when used, along with those like it above and below: a door opens and shuts.
local Toggles = {
	settings = {
		into = { type = "string", id_of = "block", required = true },
		sound = { type = "string", id_of = "sound", default = "sandbox:door" },
	},
}

Toggles["sandbox:use"] = function(self: Self, aim: any)
	local x, z, into = self.x, self.z, self.settings.into
	local block, bottom, top = world.get(x, self.y, z), self.y, self.y
	while world.get(x, bottom - 1, z) == block do
		bottom -= 1
	end
	while world.get(x, top + 1, z) == block do
		top += 1
	end
	aim.cancelled = true
	for y = bottom, top do
		if world.would_trap(x, y, into) then
			return
		end
	end
	for y = bottom, top do
		world.swap(x, y, into, z)
	end
	sound.play(self.settings.sound, x + 0.5, bottom + 1)
end

return Toggles
