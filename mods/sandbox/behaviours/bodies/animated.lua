-- Plays the animation that suits how a body moves, unless a `sandbox:gesture` is under way.
local clock = require("clock")

local Animated = {
	settings = { gesture_seconds = 0.27 },
	state = { gesture = "", began = 0, ends = 0 },
	interval = 0.05,
	order = 10,
}

Animated["sandbox:gesture"] = function(self: Self, event: { animation: string, towards: number?, seconds: number? })
	local state = self.state
	if state.gesture ~= event.animation then
		state.gesture, state.began = event.animation, world.tick()
		entity.animate(self.id, event.animation, true)
	end
	state.ends = clock.after(event.seconds or self.settings.gesture_seconds)
	if event.towards then
		entity.set_look(self.id, { flip = event.towards < entity.position(self.id) })
	end
end

function Animated:on_tick()
	local id = self.id
	if not clock.passed(self.state.ends) then
		return
	end
	self.state.gesture = ""
	local vx, vy = entity.velocity(id)
	local is_moving = math.abs(vx) > 0.4
	if is_moving then
		entity.set_look(id, { flip = vx < 0 })
	end
	if entity.on_ground(id) then
		entity.animate(id, if is_moving then "walk" else "idle")
	elseif entity.motion(id).climb then
		entity.animate(id, "climb", vy == 0)
	elseif entity.medium(id) then
		entity.animate(id, "swim")
	else
		entity.animate(id, if vy > 0 then "jump" else "fall")
	end
end

return Animated
