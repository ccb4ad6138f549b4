-- Rolls drop pools.
local chance = require("@core/chance")

local drops = {}

export type Stack = { item: string, count: number, data: any }

local function stack_of(item: string, count: number): Stack
	return { item = item, count = count }
end

-- The stacks that one roll of a pool gives. A count may be more than fits in a slot.
function drops.roll(id: string): { Stack }
	local pool = content.get("core:drop_pool", id) or error(`no drop pool is called \`{id}\``, 2)
	local stacks: { Stack } = {}
	local function add(item: string?, amount: chance.Count)
		local count = if item then chance.count(amount) else 0
		if item and count > 0 then
			table.insert(stacks, stack_of(item, count))
		end
	end
	for item, count in sorted_pairs(pool.always) do
		add(item, count)
	end
	for _ = 1, chance.count(pool.rolls) do
		local entry = chance.pick(pool.entries)
		if entry then
			add(entry.item, entry.count)
		end
	end
	return stacks
end

-- What a block or an entity leaves by its `core:drops`, or nil if it lacks that behaviour.
function drops.of(kind: "block" | "entity", id: string): { Stack }?
	local settings = content.get(kind, id).behaviours["core:drops"]
	if not settings then
		return nil
	end
	local pool: string?, item: string? = settings.pool, settings.item
	local stacks = if pool then drops.roll(pool) else {}
	if item then
		table.insert(stacks, stack_of(item, 1))
	end
	return stacks
end

return drops
