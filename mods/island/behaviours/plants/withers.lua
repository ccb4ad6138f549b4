-- Goes sooner or later, and leaves its cell to others.
local odds = require("@island/odds")
local plants = require("@island/plants")

local Withers = {
	settings = {
		seconds = { type = "number", minimum = 30, default = 4500, description = "How long it lasts, on average." },
		seedling_seconds = { type = "number", minimum = 30, default = 120, description = "The same for a seedling." },
	},
	-- Last, so that the others still find the block there.
	order = 10,
}

function Withers:on_random_tick()
	local settings = self.settings
	if odds.every(if plants.is_seedling(self.x, self.y) then settings.seedling_seconds else settings.seconds) then
		world.set(self.x, self.y, "air")
	end
end

return Withers
