-- Can be picked up by hand, for its `core:drops`.
local ground = require("ground")

local Loose = {}

Loose["island:gather"] = function(self: Self, event: { user: number, cancelled: boolean? })
	event.cancelled = ground.clear(event.user, self.x, self.y)
end

return Loose
