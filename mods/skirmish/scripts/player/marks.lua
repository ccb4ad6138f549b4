-- What is drawn over the world: frames, bars, rally flags and the marks of orders.
local stats = require("@core/stats")
local teams = require("teams")

local marks = { GOOD = "#70f070", BAD = "#ff5848", NEUTRAL = "#ffd860" }

local FLASH_SECONDS = 4

function marks.flash_health(id: number)
	if not entity.state(id, "core:health") then
		return
	end
	local health, most = stats.health(id)
	local share: number = health / most
	local width, height = entity.size(id)
	overlay.set(`health/{id}`, {
		entity = id,
		y = height * 0.9 + 0.25,
		width = math.max(0.8, width * 0.9),
		height = 0.16,
		value = share,
		color = if share > 0.6 then marks.GOOD elseif share > 0.3 then marks.NEUTRAL else marks.BAD,
		seconds = FLASH_SECONDS,
	})
end

function marks.frame(id: number)
	local team = entity.team(id)
	local width, height = entity.size(id)
	overlay.set(`selected/{id}`, {
		shape = "frame",
		entity = id,
		width = width * 1.3 + 0.1,
		height = height * 1.2,
		y = -0.1,
		thickness = 0.0625,
		color = if team == teams.PLAYER then marks.GOOD elseif team == 0 then marks.NEUTRAL else marks.BAD,
		under = true,
	})
end

function marks.rally(id: number, x: number, y: number)
	overlay.set(
		`rally/line/{id}`,
		{ shape = "line", entity = id, to = { x = x, y = y }, color = "#ffffff70", thickness = 0.0625, under = true }
	)
	overlay.set(`rally/flag/{id}`, { x = x + 0.2, y = y + 0.4, sprite = "skirmish:flag" })
end

function marks.order(x: number, y: number, is_hostile: boolean)
	local color = if is_hostile then marks.BAD else marks.GOOD
	overlay.set("order", { shape = "ring", x = x, y = y, width = 0.9, height = 0.6, color = color, seconds = 0.5 })
end

return marks
