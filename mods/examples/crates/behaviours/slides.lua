-- Belongs to a cell, and glides there when that changes. The rules read the cell, so they never wait for the picture.
local Slides = { settings = { speed = 7 }, state = { x = 0, y = 0 } }

function Slides:on_init()
	local x, y = entity.position(self.id)
	self.state.x, self.state.y = math.floor(x), math.floor(y)
end

Slides["crates:move"] = function(self: Self, event: { x: number, y: number, at_once: boolean? })
	-- Finish the last glide first, or quick steps would cut a corner and meet its wall.
	local from: any = if event.at_once then event else self.state
	entity.set_position(self.id, from.x + 0.5, from.y + 0.5)
	self.state.x, self.state.y = event.x, event.y
end

function Slides:on_tick(event: { dt: number })
	local x, y = entity.position(self.id)
	local speed = self.settings.speed
	local vx = math.clamp((self.state.x + 0.5 - x) / event.dt, -speed, speed)
	local vy = math.clamp((self.state.y + 0.5 - y) / event.dt, -speed, speed)
	entity.set_velocity(self.id, vx, vy)
end

return Slides
