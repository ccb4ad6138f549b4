-- Sounds and notices, as far as the player should know of them.
local teams = require("teams")

local effects = {}

function effects.sound(name: string?, x: number, y: number)
	if name and (storage.watching or world.sees(teams.PLAYER, x, y)) then
		sound.play(name, x, y)
	end
end

function effects.notify(team: number, text: string, chime: string?)
	if team == teams.PLAYER then
		storage.notice = { text = text, tick = world.tick() }
		sound.play(chime or "skirmish:refuse")
	end
end

function effects.lacking(resource: string): string
	return `Not enough {content.get("skirmish:resource", resource).name:lower()}`
end

return effects
