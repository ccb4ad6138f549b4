-- Offers definitions as the values of the game's options, by their short names where those are not taken.
local choices = {}

-- The names in order, and the id of each.
function choices.of(kind: string): ({ string }, { [string]: string })
	local list = table.clone(content.list(kind))
	table.sort(list, function(a: string, b: string)
		local difference = content.get(kind, a).rank - content.get(kind, b).rank
		return difference < 0 or (difference == 0 and a < b)
	end)
	local names, ids = {}, {}
	for index, id in list do
		local short = id:match(":(.*)") :: string
		names[index] = if ids[short] then id else short
		ids[names[index]] = id
	end
	return names, ids
end

function choices.chosen(kind: string, option: string): string?
	local _, ids = choices.of(kind)
	return ids[content.option(option)]
end

return choices
