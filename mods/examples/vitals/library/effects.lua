-- `require("@vitals/effects")`: gives, reads and ends status effects. It leaves alone what lacks `vitals:affected`.
local effects = {}

export type Dose = { effect: string, seconds: number?, source: number?, applied: boolean? }
export type Stack = { effect: string, ends: number, source: number? }
export type Summary = { stacks: number, seconds: number }

-- Adds a stack, for the effect's own time unless `seconds` is given. False if the target is immune or gone.
function effects.apply(id: number, effect: string, options: { seconds: number?, source: number? }?): boolean
	local dose = { effect = effect, seconds = options and options.seconds, source = options and options.source }
	return entity.exists(id) and entity.send(id, "vitals:apply", dose).applied == true
end

-- Ends every stack of an effect.
function effects.cure(id: number, effect: string)
	entity.send(id, "vitals:cure", { effect = effect })
end

-- For each effect on an entity, its stacks and the seconds until the last ends.
function effects.on(id: number): { [string]: Summary }
	local all: { [string]: Summary } = {}
	local state = entity.state(id, "vitals:affected")
	for _, stack in if state then state.stacks else {} do
		local seconds = (stack.ends - world.tick()) / 60
		if seconds > 0 then
			local sum = all[stack.effect] or { stacks = 0, seconds = 0 }
			all[stack.effect] = { stacks = sum.stacks + 1, seconds = math.max(sum.seconds, seconds) }
		end
	end
	return all
end

function effects.stacks(id: number, effect: string): number
	local summary = effects.on(id)[effect]
	return if summary then summary.stacks else 0
end

-- An effect's definition, or nil if its pack has gone.
function effects.get(effect: string): any
	return content.get("vitals:effect", effect)
end

return effects
