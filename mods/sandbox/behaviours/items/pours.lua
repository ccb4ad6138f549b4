-- Fills an empty cell with a liquid.
local pickups = require("pickups")
local player = require("player")

local Pours = {
	settings = {
		liquid = { type = "string", id_of = "block", required = true },
		leaves = { type = "string", id_of = "item", default = "sandbox:bucket" },
	},
}

Pours["sandbox:use"] = function(self: Self, aim: any)
	local x, y, liquid = math.floor(aim.x), math.floor(aim.y), self.settings.liquid
	if not aim.in_reach or aim.repeated or not world.contains(x, y) or world.get(x, y) ~= "air" then
		return
	elseif events.emit("sandbox:place", { x = x, y = y, z = 1, block = liquid, by = aim.user }).cancelled then
		return
	end
	world.set(x, y, liquid)
	if not player.is_creative() then
		player.consume()
		pickups.give(aim.user, { item = self.settings.leaves })
	end
	sound.play("sandbox:splash", x, y)
	aim.cancelled = true
end

return Pours
