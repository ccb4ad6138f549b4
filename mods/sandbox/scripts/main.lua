local blocks = require("blocks")
local combat = require("combat")
local crafting = require("crafting")
local drops = require("@core/drops")
local explosion = require("explosion")
local hud = require("hud")
local pickups = require("pickups")
local player = require("player")
local screen = require("screen")
local tooltip = require("tooltip")
local wear = require("wear")

events.on("world_loaded", function()
	if not entity.exists(player.id()) then
		player.create()
	end
	camera.follow(player.id())
	hud.open()
	screen.restore()
end, -10)

events.on("action", function(event)
	if player.active() then
		entity.send(player.id(), "sandbox:action", event)
	end
end)

events.on("sandbox:screen_changed", crafting.refresh)

events.on("core:died", function(event)
	if entity.exists(event.entity) then
		pickups.scatter(drops.of("entity", entity.type(event.entity)) or {}, event.x, event.y)
	end
end)

-- What `require("@sandbox")` gives to other packs.
return {
	player = player.id,
	prey = player.prey,
	held = player.held,
	consume = player.consume,
	wear = wear.held,
	is_creative = player.is_creative,
	set_creative = player.set_creative,
	give = pickups.give,
	drop = pickups.drop,
	break_block = blocks.destroy,
	place_block = blocks.place,
	explode = explosion.at,
	hit = combat.hit,
	shoot = combat.shoot,
	open = screen.open,
	close = screen.close,
	tooltip = tooltip.of,
	notify = hud.notify,
}
