-- Places a block other than itself, as seeds place a crop.
local blocks = require("blocks")
local player = require("player")

local Places = { settings = { block = { type = "string", id_of = "block", required = true } } }

type Aim = { user: number, x: number, y: number, in_reach: boolean, cancelled: boolean? }

Places["sandbox:use"] = function(self: Self, aim: Aim)
	-- Pointing at the ground means the cell on top of it.
	local y = if aim.in_reach and world.is_solid(aim.x, aim.y) then aim.y + 1 else aim.y
	if aim.in_reach and blocks.place(aim.x, y, self.settings.block, { by = aim.user }) then
		player.consume()
		aim.cancelled = true
	end
end

return Places
