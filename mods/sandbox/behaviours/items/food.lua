-- Offers itself to its user as `sandbox:eat`, and is used up if a handler sets `eaten`.
local hud = require("hud")
local player = require("player")

local Food = {
	settings = {
		nourishment = 4,
		seconds = 0.6,
		always = { type = "boolean", default = false, description = "Whether one who is not hungry takes it too." },
	},
	order = 10,
}

Food["sandbox:use"] = function(self: Self, aim: any)
	local meal = { item = self.item, nourishment = self.settings.nourishment, eaten = self.settings.always }
	if entity.send(aim.user, "sandbox:eat", meal).eaten then
		local x, y = entity.position(aim.user)
		player.consume()
		sound.play("sandbox:eat", x, y)
		particles.burst(x, y + 0.4, { item = self.item, count = 6, speed = 2 })
		item.send(self.item, "sandbox:eaten", { user = aim.user })
		aim.cancelled, aim.seconds = true, self.settings.seconds
	elseif not aim.repeated then
		hud.notify("You are not hungry")
	end
end

Food["sandbox:describe"] = function(self: Self, event: { lines: { string } })
	if self.settings.nourishment > 0 then
		table.insert(event.lines, `Restores {self.settings.nourishment}`)
	end
end

return Food
