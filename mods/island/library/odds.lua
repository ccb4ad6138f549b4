-- Things that happen now and then.
local odds = {}

-- As `random_tick_interval` in game.json.
local RANDOM_TICK_SECONDS = 15

-- Whether something that happens every `seconds` on average does so in the `elapsed` ones, or in one random tick.
function odds.every(seconds: number, elapsed: number?): boolean
	return math.random() * seconds < (elapsed or RANDOM_TICK_SECONDS)
end

return odds
