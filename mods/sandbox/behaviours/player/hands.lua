-- Turns the two mouse buttons into `sandbox:attack` and `sandbox:use`, and offers each to whatever may want it.
-- A handler that acts sets `event.cancelled`, and may set `event.seconds` until the hands are free again.
local blocks = require("blocks")
local clock = require("clock")
local player = require("player")
local sight = require("sight")
local stats = require("@core/stats")

local Hands = {
	settings = { reach = 5.5, seconds = 0.15 },
	state = { free_at = 0, repeats = false },
}

export type Aim = {
	user: number,
	stack: any,
	x: number,
	y: number,
	z: number,
	in_reach: boolean,
	repeated: boolean,
	cancelled: boolean?,
	seconds: number?,
	gesture: string?,
}

function Hands:aim(repeated: boolean): Aim
	local x, y = input.pointer()
	local from_x, from_y = entity.position(self.id)
	local distance = math.sqrt((x // 1 + 0.5 - from_x) ^ 2 + (y // 1 + 0.5 - from_y) ^ 2)
	return {
		user = self.id,
		stack = (player.held()),
		x = x,
		y = y,
		z = if input.held("sandbox:back_wall") then 0 else 1,
		in_reach = distance <= stats.get(self.id, "reach", self.settings.reach),
		repeated = repeated,
	}
end

local function to_held(message: string, aim: Aim): Aim
	return if aim.stack and not aim.cancelled then item.send(aim.stack.item, message, aim) else aim
end

function Hands:finish(aim: Aim)
	if aim.cancelled then
		local seconds = aim.seconds or self.settings.seconds
		self.state.free_at = clock.after(seconds)
		entity.send(self.id, "sandbox:gesture", { animation = aim.gesture or "swing", towards = aim.x })
	end
end

function Hands:attack(repeated: boolean)
	local aim = to_held("sandbox:attack", self:aim(repeated))
	self:finish(if aim.cancelled then aim else entity.send(self.id, "sandbox:attack", aim))
end

function Hands:use(repeated: boolean)
	local aim = self:aim(repeated)
	if aim.in_reach and not repeated then
		for _, id in entity.pick(aim.x, aim.y) do
			if
				id ~= self.id
				and not aim.cancelled
				and entity.exists(id)
				and sight.reaches_point(self.id, aim.x, aim.y)
			then
				aim = entity.send(id, "sandbox:use", aim)
			end
		end
		if not aim.cancelled and sight.reaches_block(self.id, aim.x, aim.y, aim.z) then
			aim = world.send(aim.x, aim.y, "sandbox:use", aim, aim.z)
		end
		-- Holding the button on after opening a door must not build in the doorway.
		self.state.repeats = not aim.cancelled
	end
	aim = to_held("sandbox:use", aim)
	local block = aim.stack and content.get("block", aim.stack.item) and aim.stack.item
	if
		block
		and aim.in_reach
		and not aim.cancelled
		and blocks.place(aim.x, aim.y, block, { z = aim.z, by = self.id })
	then
		player.consume()
		aim.cancelled, aim.seconds = true, 0.05
	end
	self:finish(aim)
end

Hands["sandbox:action"] = function(self: Self, event: { action: string, pressed: boolean })
	if event.pressed and event.action == "sandbox:use" then
		self.state.repeats = true
	end
	if not event.pressed or not clock.passed(self.state.free_at) then
		return
	elseif event.action == "sandbox:attack" then
		self:attack(false)
	elseif event.action == "sandbox:use" then
		self:use(false)
	end
end

function Hands:on_tick()
	if not player.active() then
		overlay.remove("aim")
		return
	end
	local reach = stats.get(self.id, "reach", self.settings.reach)
	local color = if input.held("sandbox:back_wall") then "#ffd166b0" else "#ffffff80"
	overlay.set("aim", { pointer = true, cell = true, entity = self.id, reach = reach, color = color })
	if not clock.passed(self.state.free_at) then
		return
	elseif input.held("sandbox:attack") then
		self:attack(true)
	elseif input.held("sandbox:use") and self.state.repeats then
		self:use(true)
	end
end

return Hands
