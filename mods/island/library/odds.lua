-- Things that happen now and then.
local odds = {}

local cached_interval: number? = nil

local function random_tick_interval(): number
	local interval = cached_interval or content.get("game", "island:game").random_tick_interval
	cached_interval = interval
	return interval
end

-- Whether something that happens every `seconds` on average does so in the `elapsed` ones, or in one random tick.
function odds.every(seconds: number, elapsed: number?): boolean
	return math.random() * seconds < (elapsed or random_tick_interval())
end

return odds
