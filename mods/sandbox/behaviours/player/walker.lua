-- Moves the player by the keys: running, jumping, swimming, climbing and dropping through platforms.
local clock = require("clock")
local player = require("player")
local stats = require("@core/stats")

local Walker = {
	settings = {
		speed = 7.5,
		acceleration = 60,
		air_acceleration = 38,
		jump_speed = 17.2,
		-- What is left of the upward speed when the key is let go early.
		short_jump = 0.45,
		-- Seconds for which a jump still works after leaving an edge, or is remembered before landing.
		grace = 0.1,
		climb_speed = 5.5,
		swim_speed = 6,
		fly_speed = 15,
		fall_speed = 42,
	},
	state = { footing_until = 0, jump_until = 0, rising = false, climbing = false, flying = false },
}

local function approach(value: number, goal: number, step: number): number
	return value + math.clamp(goal - value, -step, step)
end

local function axis(less: boolean, more: boolean): number
	return (if more then 1 else 0) - (if less then 1 else 0)
end

-- How well the feet hold: ice gives little.
function Walker:grip(): number
	local x, y = entity.position(self.id)
	local _, height = entity.size(self.id)
	local floor = content.get("block", world.get(x, y - height / 2 - 0.5))
	return math.clamp(floor and floor.friction or 1, 0.1, 1)
end

function Walker:jump(): number
	local state = self.state
	state.footing_until, state.jump_until, state.rising, state.climbing = 0, 0, true, false
	sound.play("sandbox:jump", entity.position(self.id))
	return stats.get(self.id, "jump", self.settings.jump_speed)
end

Walker["sandbox:action"] = function(self: Self, event: { action: string, pressed: boolean })
	if event.pressed and event.action == "sandbox:jump" then
		self.state.jump_until = clock.after(self.settings.grace)
	elseif event.pressed and event.action == "sandbox:fly" then
		self.state.flying = not self.state.flying
	end
end

function Walker:on_tick(event: { dt: number })
	local id, state, settings = self.id, self.state, self.settings
	local is_alive = player.active() ~= nil
	local function held(action: string): boolean
		return is_alive and input.held(action)
	end
	local jump, up, down = held("sandbox:jump"), held("sandbox:up"), held("sandbox:down")
	local across = axis(held("sandbox:left"), held("sandbox:right"))
	local vx, vy = entity.velocity(id)
	local _, depth, at_ladder = entity.medium(id)
	local on_ground = entity.on_ground(id)

	state.flying = state.flying and player.is_creative()
	state.rising = state.rising and vy > 0
	state.climbing = at_ladder and not state.rising and (up or down or (state.climbing and not on_ground))
	if on_ground or state.climbing or (depth > 0 and depth < 0.6) then
		state.footing_until = clock.after(settings.grace)
	end

	local speed = stats.get(id, "speed", if state.flying then settings.fly_speed else settings.speed)
	local acceleration = if on_ground then settings.acceleration * self:grip() else settings.air_acceleration
	vx = approach(vx, across * speed * (1 - depth * 0.35), acceleration * event.dt)

	local wants_jump = not clock.passed(state.jump_until) or (jump and depth > 0 and not state.rising)
	if state.flying then
		vy = approach(vy, axis(down, up or jump) * speed, settings.acceleration * event.dt)
	elseif wants_jump and not clock.passed(state.footing_until) then
		vy = self:jump()
	elseif state.climbing then
		vy = axis(down, up) * settings.climb_speed
	elseif depth > 0 and not state.rising and (jump or up or down) then
		vy = approach(vy, axis(down, up or jump) * settings.swim_speed, settings.acceleration * event.dt)
	elseif state.rising and not jump then
		vy, state.rising = vy * settings.short_jump, false
	end

	entity.set_velocity(id, vx, math.max(vy, -settings.fall_speed))
	entity.set_motion(id, { climb = state.climbing, drop = down, gravity = if state.flying then 0 else 1 })
end

return Walker
