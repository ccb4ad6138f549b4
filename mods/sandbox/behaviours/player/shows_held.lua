-- Draws the held item in the hand, and lets a held torch shine.
local material = require("material")
local player = require("player")

local ShowsHeld = { order = 20 }

-- Where the hand is, and how the item is turned, through a swing and in other poses.
local SWING = { { -0.1, 0.5, 1.4 }, { 0.35, 0.35, 0.4 }, { 0.5, -0.05, -0.6 }, { 0.3, -0.3, -1.3 } }
local AIM, REST = { 0.55, 0, -2.36 }, { 0.08, -0.33, -0.3 }
local SWING_TICKS = 17

function ShowsHeld:pose(): { number }
	local animated = entity.state(self.id, "sandbox:animated")
	if animated.gesture == "swing" then
		return SWING[(world.tick() - animated.began) % SWING_TICKS * #SWING // SWING_TICKS + 1]
	end
	return if animated.gesture == "aim" then AIM else REST
end

function ShowsHeld:on_tick()
	local stack = player.active() and player.held()
	local light = stack and material.definition(stack.item).light
	local shines = light ~= nil and light.emits > 0
	entity.set_look(self.id, { light = shines and light.emits - 1, light_color = shines and light.color })
	if not stack then
		overlay.remove("held")
		return
	end
	local pose = self:pose()
	local is_tool = content.get("item", stack.item).stack == 1
	local size = if is_tool or shines then 0.875 else 0.5
	overlay.set("held", {
		item = stack.item,
		entity = self.id,
		x = pose[1] + (if is_tool then 0 else 0.3),
		y = pose[2] + entity.look(self.id).offset.y,
		width = size,
		height = size,
		rotation = if is_tool then pose[3] else 0,
		pivot = if is_tool and pose ~= AIM then { 0.2, 0.2 } else { 0.5, if is_tool then 0.5 else 0.25 },
		flips_with_entity = true,
		lit = true,
	})
end

return ShowsHeld
