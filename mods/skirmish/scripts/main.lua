local controls = require("player.controls")
local hud = require("player.hud")
local match = require("match")
local opponent = require("opponent.mind")
local plots = require("plots")
local selection = require("player.selection")
local teams = require("teams")

local HUD_TICKS, JUDGE_TICKS = 10, 30

events.on("world_created", match.start)
events.on("world_loaded", hud.open)

events.on("action", function(event: { action: string, pressed: boolean })
	if event.pressed then
		controls.press(event.action)
	else
		controls.release(event.action)
	end
end)

events.on("tick", function(event: { dt: number })
	controls.tick(event.dt)
	if world.tick() % HUD_TICKS == 0 then
		hud.refresh()
	end
	if not storage.ending then
		opponent.tick()
		if world.tick() % JUDGE_TICKS == 0 then
			match.judge()
		end
	end
end)

events.on("skirmish:built", function(event: { site: number, entity: number })
	selection.replace(event.site, event.entity)
end)

events.on("skirmish:ended", function(event: { winner: number })
	sound.play(if event.winner == teams.PLAYER then "skirmish:victory" else "skirmish:defeat")
	hud.show_ending()
end)

return {
	team = teams.get,
	spawn = teams.spawn,
	earn = teams.earn,
	pay = teams.pay,
	found = plots.found,
	set_strength = match.set_strength,
	selection = selection.get,
	select = selection.set,
	ending = function(): { winner: number, tick: number }?
		return storage.ending
	end,
}
