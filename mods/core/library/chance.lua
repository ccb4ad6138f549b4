-- Random choices, from the stream of the pack that requires this.
local chance = {}

export type Count = number | { number }

-- A count as JSON gives it: a number, or any whole number of `[least, most]`.
function chance.count(count: Count): number
	if type(count) == "number" then
		return count
	end
	return math.random(math.min(count[1], count[2]), math.max(count[1], count[2]))
end

function chance.between(least: number, most: number): number
	return least + math.random() * (most - least)
end

-- -1 or 1.
function chance.side(): number
	return math.random(0, 1) * 2 - 1
end

-- One value of a list or a map, in proportion to its `weight`. Nil if none has any.
function chance.pick(choices: { [any]: any }): any
	local total, chosen = 0, nil
	for _, choice in sorted_pairs(choices) do
		total += choice.weight
		if math.random() * total < choice.weight then
			chosen = choice
		end
	end
	return chosen
end

return chance
