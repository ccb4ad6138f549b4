-- Counts every species now and then, and keeps the latest counts.
local cells = require("@island/cells")

local census = {}

export type Kind = "entity" | "block"

census.SECONDS = 15
census.SAMPLES = 100

local TAGS = { entity = "island:animal", block = "island:plant" }

function census.species(kind: Kind): { string }
	return content.list(kind, TAGS[kind])
end

function census.count(kind: Kind, id: string): number
	local width, height = cells.size()
	if kind == "entity" then
		return #entity.in_rect(0, 0, width, height, { type = id })
	end
	return world.count_blocks(0, 0, width - 1, height - 1, id)
end

-- The counts of one species, oldest first.
function census.history(kind: Kind, id: string): { number }
	return storage.census and storage.census[`{kind} {id}`] or {}
end

function census.take()
	local histories = {}
	for kind in TAGS do
		for _, id in census.species(kind) do
			local history = census.history(kind, id)
			table.insert(history, census.count(kind, id))
			if #history > census.SAMPLES then
				table.remove(history, 1)
			end
			histories[`{kind} {id}`] = history
		end
	end
	storage.census = histories
end

return census
