-- One timer at a time for a behaviour that works out of sight. The behaviour needs `alarm = 0` in its `state`.
local alarm = {}

export type Ring = { due: number }

-- Has `message` sent to a block or an entity after some seconds, unless its alarm is already set.
function alarm.set(owner: any, seconds: number, message: string)
	local state, now = owner.state, world.tick()
	-- An alarm in the past was missed, as when its behaviour was suspended.
	if state.alarm == 0 or state.alarm < now then
		local ticks = math.max(1, math.round(seconds * 60))
		state.alarm = now + ticks
		timer.after(ticks / 60, message, { due = state.alarm }, owner)
	end
end

-- Whether a message is the owner's alarm, and not one left by a block that stood there before. If so, it is unset.
function alarm.rang(owner: any, event: Ring): boolean
	local is_own = event.due == owner.state.alarm
	if is_own then
		owner.state.alarm = 0
	end
	return is_own
end

return alarm
