-- Day and night.
local clock = {}

local DUSK, DAWN = 20, 5

function clock.is_night(): boolean
	local hour = world.hour()
	return hour >= DUSK or hour < DAWN
end

-- How many days some seconds are.
function clock.days(seconds: number): number
	return seconds / content.get("game", "island:game").sky.day_length
end

-- The hour, to ten minutes, as in "07:30".
function clock.text(): string
	local hour = world.hour()
	return string.format("%02d:%d0", hour // 1, hour % 1 * 6 // 1)
end

return clock
