-- Finds what pipes and cables lead to. A network is the blocks with one tag that touch each other.
local network = {}

export type Cell = { x: number, y: number }

-- The most cells that a search follows, nearest first.
local MOST_CELLS = 1024

-- Only a cache: it is empty after a load, and whenever a network has changed.
local known: { [string]: { Cell } } = {}

local function key(cell: Cell): string
	return `{cell.x} {cell.y}`
end

local function has_tag(cell: Cell, tag: string): boolean
	return content.has_tag("block", world.get(cell.x, cell.y), tag)
end

function network.sides(cell: Cell): { Cell }
	local x, y = cell.x, cell.y
	return { { x = x - 1, y = y }, { x = x + 1, y = y }, { x = x, y = y + 1 }, { x = x, y = y - 1 } }
end

local function search(start: Cell, through: string, wanted: string): { Cell }
	local found, queue, seen = {}, { start }, { [key(start)] = true }
	local index = 1
	while queue[index] do
		for _, cell in network.sides(queue[index]) do
			if not seen[key(cell)] then
				seen[key(cell)] = true
				if has_tag(cell, wanted) then
					table.insert(found, cell)
				end
				if #queue < MOST_CELLS and has_tag(cell, through) then
					table.insert(queue, cell)
				end
			end
		end
		index += 1
	end
	return found
end

-- The blocks tagged `wanted` that can be reached from a cell by way of those tagged `through`, nearest first.
function network.reach(start: Cell, through: string, wanted: string): { Cell }
	local name = `{key(start)} {through} {wanted}`
	known[name] = known[name] or search(start, through, wanted)
	return known[name]
end

function network.forget()
	known = {}
end

return network
