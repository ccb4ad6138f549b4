-- Moments are counted in ticks, which can be saved and compared exactly.
local clock = {}

clock.TICKS_PER_SECOND = 60

function clock.after(seconds: number): number
	return world.tick() + math.round(seconds * clock.TICKS_PER_SECOND)
end

function clock.passed(moment: number): boolean
	return world.tick() >= moment
end

return clock
